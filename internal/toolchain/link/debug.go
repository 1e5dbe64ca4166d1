package link

import (
	"slices"

	"kocka/cart"
	"kocka/internal/toolchain/ir"
	"kocka/vm/isa"
)

// describe returns the cartridge's debug information.
func (m *Image) describe() *cart.Debug {
	d := &cart.Debug{Types: m.Program.Types, Bindings: m.bindings(), Lines: make([]cart.Line, len(m.Code))}
	d.Symbols = slices.Grow(d.Symbols, len(m.Program.Symbols))
	for _, file := range m.Program.Files {
		d.Files = append(d.Files, cart.File{Name: file.Name, Text: file.Text, Library: file.Library})
	}
	for i, in := range m.Code {
		d.Lines[i] = cart.Line{Pos: in.At.Outermost().Pos(), Origin: in.At.Pos(), Starts: in.Starts}
	}
	for _, r := range m.Routines {
		if r.Kind == ir.Chunk {
			d.Procs = append(d.Procs, chunkProcs(r)...)
		} else if r.Frame != nil {
			d.Procs = append(d.Procs, placeFrame(r))
		} else {
			d.Procs = append(d.Procs, m.proc(r))
		}
	}
	for _, s := range m.Program.Symbols {
		value, _ := m.Value(s.Value)
		d.Symbols = append(d.Symbols, cart.Symbol{Name: s.Name, Kind: s.Kind, Value: value, Type: s.Type})
	}
	if m.Program.HasFuncs {
		d.CodeWords = m.codeWords()
	}
	return d
}

// codeWords returns where constant data holds the address of a proc or a label.
func (m *Image) codeWords() (list []isa.Addr) {
	for _, o := range m.Program.Data {
		for _, patch := range o.Patches {
			if to := patch.Value.Object; to != nil && patch.Size == 2 && (to.Kind == ir.Proc || to.Kind == ir.Label) {
				list = append(list, isa.Addr(m.addresses[o]+patch.Offset))
			}
		}
	}
	return list
}

// placeFrame returns the description of a func, moved to the func's address.
func placeFrame(r *Routine) cart.Proc {
	proc, frame := *r.Frame, *r.Frame.Func
	proc.Locals, proc.Func = slices.Clone(proc.Locals), &frame
	frame.Exits, frame.Gaps, frame.Unnamed = slices.Clone(frame.Exits), slices.Clone(frame.Gaps), slices.Clone(frame.Unnamed)
	move := func(first, last *isa.CodeAddr) { *first, *last = *first+r.First, *last+r.First }
	move(&proc.First, &proc.Last)
	proc.Body += r.First
	for i := range proc.Func.Exits {
		move(&proc.Func.Exits[i].First, &proc.Func.Exits[i].Last)
	}
	for i := range proc.Func.Gaps {
		move(&proc.Func.Gaps[i].First, &proc.Func.Gaps[i].Last)
	}
	for _, locals := range [...][]cart.Local{proc.Locals, proc.Func.Unnamed} {
		for i := range locals {
			move(&locals[i].First, &locals[i].Last)
		}
	}
	return proc
}

func (m *Image) proc(r *Routine) cart.Proc {
	proc := cart.Proc{Name: r.Name, First: r.First, Last: r.First + isa.CodeAddr(r.Size-1), Body: isa.CodeAddr(m.addresses[r.Body]), Saved: r.Saved, Results: r.ResultTypes}
	for _, home := range r.Homes {
		if home.First <= home.Last {
			proc.Locals = append(proc.Locals, cart.Local{
				Name: home.Name, Reg: home.Reg, Type: home.Type, Param: home.Param, First: home.First, Last: home.Last,
			})
		}
	}
	return proc
}

// chunkProcs describes the code from each global label to the next as a proc.
func chunkProcs(r *Routine) (procs []cart.Proc) {
	labels := slices.DeleteFunc(slices.Clone(r.Labels), func(label Label) bool { return label.Private })
	for i, label := range labels {
		end := r.Size
		if i+1 < len(labels) {
			end = labels[i+1].Index
		}
		if first := r.First + isa.CodeAddr(label.Index); end > label.Index {
			procs = append(procs, cart.Proc{Name: label.Name, First: first, Last: r.First + isa.CodeAddr(end-1), Body: first})
		}
	}
	return procs
}

// bindings gives the names of each scope a range for each run of instructions in that scope.
func (m *Image) bindings() (list []cart.Binding) {
	latest := map[*ir.Scope]int{} // where the scope's latest run is in the list
	var extend func(scope *ir.Scope, here isa.CodeAddr)
	extend = func(scope *ir.Scope, here isa.CodeAddr) {
		if scope == nil {
			return
		}
		extend(scope.Parent, here) // first, so that an inner scope comes later
		if len(scope.Bindings) == 0 {
			return
		}
		if run, found := latest[scope]; !found || list[run].Last != here-1 {
			latest[scope] = len(list)
			for _, binding := range scope.Bindings {
				binding.First = here
				list = append(list, binding)
			}
		}
		for i := range scope.Bindings {
			list[latest[scope]+i].Last = here
		}
	}
	for i, in := range m.Code {
		extend(in.Scope, isa.CodeAddr(i+1))
	}
	return list
}
