package syntax

import "kocka/vm/isa"

// longestList is more values than any data or asset can take, as each is at least a byte.
const longestList = 4 * isa.MemorySize

// MaxFuncNodes limits the lines of all funcs together, as a formula takes far more memory to compile than an instruction.
// It is room for several nodes for each instruction of a full cartridge.
const MaxFuncNodes = 300_000

// FuncNodes returns what a statement's own lines count toward [MaxFuncNodes].
func (s *Stmt) FuncNodes() int { return int(s.Size) + 2 }

// TooManyFuncNodes is the error for passing [MaxFuncNodes].
const TooManyFuncNodes = "the funcs are longer than the limit of 300,000 nodes"

// tally counts what is sure to go into the cartridge, so that a file far past
// a limit is refused before its whole tree has been built.
type tally struct{ instructions, variables, funcNodes int }

func (p *parser) refuseExcess(s *Stmt) {
	if len(p.Errors) == maxErrors {
		p.giveUp(s.Span, "there are too many errors")
		return
	}
	if s.Formulas {
		p.tally.funcNodes += s.FuncNodes()
	}
	if p.tally.funcNodes > MaxFuncNodes {
		p.giveUp(s.Span, TooManyFuncNodes)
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

func (p *parser) refuseLongList(list []*Expr) {
	if len(list) > longestList {
		p.fail(p.since(list[0].Span), "this line has more values than memory or an asset can hold")
	}
}
