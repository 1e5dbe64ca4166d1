package syntax

import "kocka/vm/isa"

// longestList is more values than any data or asset can take, as each is at least a byte.
const longestList = 4 * isa.MemorySize

// tally counts what is sure to go into the cartridge, so that a file far past
// a limit is refused before its whole tree has been built.
type tally struct{ instructions, variables int }

func (p *parser) refuseExcess(s *Stmt) {
	if len(p.Errors) == maxErrors {
		p.giveUp(s.Span, "there are too many errors")
		return
	}
	for _, block := range p.open {
		if block.Kind == When || block.Kind == Repeat || block.Kind == Macro || block.Kind == Test || block.Kind == Data || block.Kind == Asset {
			return
		}
	}
	if s.Kind == Var {
		p.tally.variables += len(s.Decls)
	} else if s.Kind == Op && isa.IsFirstMnemonic(s.Word.Text) && !p.Macros[s.Word.Text] {
		p.tally.instructions++
	}
	// Nearer the limits, the later stages give the exact place.
	if p.tally.instructions > 2*isa.MaxInstructions {
		p.giveUp(s.Span, "the code is longer than the limit of %d instructions", isa.MaxInstructions)
	} else if p.tally.variables > 2*isa.DataSize {
		p.giveUp(s.Span, "there are more variables than the limit of %d bytes can hold", isa.DataSize)
	}
}
