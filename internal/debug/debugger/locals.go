package debugger

import (
	"context"
	"slices"

	"kocka/cart"
	"kocka/inspect"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

// A func takes several instructions for one assignment, and a watchpoint reports
// them as one access: with the value before the first, and that after the last.

// unfinished is an access of which the first instructions have run.
type unfinished struct {
	at     timeline.Position
	old    int64
	before []byte
}

// isFuncLocal reports whether a watchpoint is on a local of a func.
func (p *Point) isFuncLocal() bool { return p.owner != nil }

// sitesOfLocal returns the instructions that may take part in an access of a func's local.
func (s *Session) sitesOfLocal(p *Point) []isa.CodeAddr {
	local, proc := p.place.Local, p.owner
	declaration := local.First
	for !local.Param && declaration > proc.Body && (declaration == local.First || !s.Debug.Lines[declaration-1].Starts) {
		declaration--
	}
	// The first value may be left in place by the return of a call.
	fromCall := declaration < local.First && s.Instr(local.First-1).Op == isa.Call
	writes := p.Ways&vm.Write != 0
	return s.Find(func(addr isa.CodeAddr, in *isa.Instr) bool {
		switch {
		case addr >= declaration && addr < local.First, inGap(proc, local, addr), fromCall && in.Op == isa.Ret:
			return writes
		case proc.Available(*local, addr):
			return s.accessOfLocal(in, local, proc)&p.Ways != 0
		}
		return false
	})
}

func inGap(proc *cart.Proc, local *cart.Local, addr isa.CodeAddr) bool {
	return slices.ContainsFunc(proc.Func.Gaps, func(gap cart.Gap) bool { return gap.Has(addr) && gap.Home == local.Homes[0] })
}

// accessOfLocal returns what an instruction of a func's body does to a local's homes.
func (s *Session) accessOfLocal(in *isa.Instr, local *cart.Local, proc *cart.Proc) (ways vm.Access) {
	frame := 2*proc.Saved.Len() + proc.Func.FrameSize
	for _, home := range local.Homes[:s.Debug.Type(local.Type).Words()] {
		switch {
		case in.Op == isa.Call:
		case !home.OnStack():
			ways |= registerAccess(in, home.Reg)
		case in.Mem != isa.Mem{Base: isa.SP, Offset: uint16(frame + home.Offset)}:
		case in.Op == isa.St:
			ways |= vm.Write
		default:
			ways |= vm.Read
		}
	}
	return ways
}

// touchOfLocal is touchOf for a func's local.
func (s *Session) touchOfLocal(t touch) (_ touch, touched bool) {
	p, m := t.point, s.Machine
	local, call := p.place.Local, s.Globals.Innermost()
	if _, isSite := slices.BinarySearch(p.sites, m.PC); !isSite {
		return t, false
	}
	if s.Instr(m.PC).Op == isa.Ret {
		caller, found := call.Caller()
		if !found || caller.PC != local.First-1 {
			return t, false
		}
		call, t.Site = caller, caller.PC
	}
	t.Way, t.First, t.depth = vm.Write, t.Site < local.First, call.Depth
	if t.First {
		return t, true
	}
	v, _ := call.LocalAt(local) // the innermost call has every register
	t.Old = v.Raw()
	if inGap(p.owner, local, m.PC) {
		s.resume(&t)
	} else {
		t.Way = min(vm.Write, s.accessOfLocal(&s.Code[m.PC-1], local, p.owner)&p.Ways)
	}
	return t, true
}

// completesLocal reports whether a local has a whole value after a touch, and notes that value.
func (s *Session) completesLocal(t *touch) bool {
	local, call := t.point.place.Local, s.Globals.Innermost()
	switch {
	case t.Way == vm.Read:
		t.New = t.Old
		return true
	case call.Depth != t.depth, t.First && !t.point.owner.Available(*local, call.PC):
		return false
	case inGap(t.point.owner, local, call.PC):
		s.postpone(t)
		return false
	}
	v, _ := call.LocalAt(local) // as in touchOfLocal
	t.New = v.Raw()
	return true
}

func (s *Session) postpone(t *touch) {
	if s.traps.unfinished == nil {
		s.traps.unfinished = map[*Point]unfinished{}
	}
	s.traps.unfinished[t.point] = unfinished{t.At, t.Old, t.before}
}

// resume joins a touch to the access that was postponed, if there is one.
func (s *Session) resume(t *touch) {
	if begun, found := s.traps.unfinished[t.point]; found {
		t.At, t.Old, t.before = begun.at, begun.old, begun.before
		delete(s.traps.unfinished, t.point)
	}
}

// hasOtherHalf reports whether the instruction at addr loads or stores one word of a 32-bit
// part of a place, and its formula does the other word after it (step 1) or before it (step -1).
func (s *Session) hasOtherHalf(addr isa.CodeAddr, step int, place inspect.Value, touched vm.Span) bool {
	const farthest = 4
	in, proc := s.Instr(addr), s.Debug.ProcAt(addr)
	if proc == nil || proc.Func == nil || in.Op != isa.Ld && in.Op != isa.St || touched.Addr < place.Addr {
		return false
	}
	part, other := place.PartAt(touched.Addr), in.Mem
	switch {
	case !part.IsNumber() || part.Type.Size != 4:
		return false
	case touched.Addr == part.Addr:
		other.Offset += 2
	default:
		other.Offset -= 2
	}
	for range farthest {
		next := isa.CodeAddr(int(addr) + step)
		if line, found := s.Debug.LineAt(max(addr, next)); !found || line.Starts {
			break
		} else if partner := s.Instr(next); partner.Op == in.Op && partner.Mem == other {
			return true
		}
		addr = next
	}
	return false
}

// ownSite returns the instruction at PC or, inside run-time support, the call that led there, with its level.
func (s *Session) ownSite() (site isa.CodeAddr, level int) {
	if !inspect.InSupport(s.Cartridge, s.Machine.PC) {
		return s.Machine.PC, 0
	}
	trace := s.Machine.Backtrace()
	for level+1 < len(trace) && inspect.InSupport(s.Cartridge, trace[level]) {
		level++
	}
	return trace[level], level
}

// undoFaultingLine goes to the start of a func's line that has faulted, if there is one.
// By then the line had read its variables, so it must run again to see a change.
func (s *Session) undoFaultingLine() bool {
	site, level := s.ownSite()
	proc := s.Debug.ProcAt(site)
	if s.Machine.Phase != vm.HasFaulted || s.Timeline.Now() == s.first || proc == nil || proc.Func == nil || level == 0 && s.StartsStatement(site) {
		return false
	}
	s.searchBack(context.Background(), &Motion{direction: Backward, depth: s.depth() - level, byStatement: true})
	s.finish(Stop{})
	return true
}

// returned returns what a routine has just left for its caller.
func (s *Session) returned(callee *cart.Proc) []inspect.Value {
	call := s.Globals.Innermost()
	switch {
	case s.Instr(call.PC-1).Op != isa.Call:
		return nil
	case callee != nil && callee.Func != nil:
		return call.Results(callee.Func.Results)
	case callee != nil && len(callee.Results) > 0:
		return call.Results(callee.Results)
	}
	result, _ := call.Register(isa.FirstArg) // the innermost call has them all
	result.Name = isa.FirstArg.String()
	return []inspect.Value{result}
}
