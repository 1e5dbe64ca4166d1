package debugger

import (
	"context"
	"encoding/binary"
	"errors"
	"slices"

	"kocka/inspect"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

var errInterrupted = errors.New("interrupted")

// Who returns the last write to the place that an expression names, or nil if
// there was none: for a local, none in its call. With onChange it passes the
// instructions that wrote the value that was there. The session stays where it is.
func (s *Session) Who(ctx context.Context, scope inspect.Scope, expression string, onChange bool) (*Access, error) {
	place, err := scope.EvaluatePlace(expression)
	if err != nil {
		return nil, err
	}
	p := s.watcher(scope, place, vm.Write)
	p.OnChange = onChange
	now, stop, undoLog := s.Timeline.Now(), s.stop, s.Timeline.UndoLog()
	defer func() {
		s.seek(now)
		s.stop = stop
	}()
	motion := &Motion{direction: Backward, depth: noDepth}
	if p.place.Place == inspect.InRegister {
		s.narrowToCall(p, scope, motion)
	}
	// A write from outside to memory is known without a search, and avoids searching what came before it.
	outside := len(undoLog) - 1
	for outside >= 0 && !(p.place.Place == inspect.InMemory && spanOf(undoLog[outside]).Overlaps(p.place.Span())) {
		outside--
	}
	if outside >= 0 {
		motion.bound = undoLog[outside].At
	}

	s.arm([]*Point{p}, false)
	found := s.backward(ctx, motion, func() {})
	s.disarm()
	if found.Reason == Interrupted {
		return nil, errInterrupted
	}
	since := s.Timeline.Now()
	if p.place.Place == inspect.InRegister {
		for i := len(undoLog) - 1; i >= 0 && (since.Before(undoLog[i].At) || found.Reason == AtStart); i-- {
			if a := s.outsideToRegister(p, scope.Depth, i); a != nil {
				return a, nil
			}
		}
	}
	switch {
	case found.Hits != nil && found.Hits[0].Access.Way == vm.Write: // and not the restart that began a local's call
		return found.Hits[0].Access, nil
	case outside >= 0:
		return s.outsideToMemory(p, outside), nil
	}
	return nil, nil
}

// narrowToCall makes a register's watchpoint pass what inner calls do to it and
// then undo, and ends the search for a local where its call began.
func (s *Session) narrowToCall(p *Point, scope inspect.Scope, motion *Motion) {
	reg := p.place.Reg
	if p.place.Local == nil && scope.Level == 0 {
		return
	}
	own, base := p.sites, s.baseDepth()
	endsLocal := func(in *isa.Instr) bool { return p.place.Local != nil && in.Op == isa.Restart }
	p.sites = s.Find(func(addr isa.CodeAddr, in *isa.Instr) bool {
		proc := s.Debug.ProcAt(addr)
		return endsLocal(in) || in.Writes().Has(reg) && (proc == nil || proc == scope.Proc || !proc.Saved.Has(reg))
	})
	p.applies = func() bool {
		if s.baseDepth() != base {
			return false
		} else if endsLocal(&s.Code[s.Machine.PC-1]) {
			return true
		} else if calls := s.Backtrace(); calls[0].Depth > scope.Depth {
			v, err := calls[min(calls[0].Depth-scope.Depth, len(calls)-1)].Register(reg)
			return err == nil && v.Addr == 0 && reg != isa.SP
		}
		return slices.Contains(own, s.Machine.PC)
	}
	if p.place.Local != nil && scope.Level < len(s.Backtrace())-1 {
		motion.depth = base + scope.Depth - 1
	}
}

func spanOf(w timeline.Write) vm.Span { return vm.Span{Addr: w.Addr, Len: len(w.Data)} }

func (s *Session) outsideToMemory(p *Point, index int) *Access {
	w := s.Timeline.Log().Writes[index]
	s.Timeline.Seek(w.At)
	// Later writes at the same position did not touch the place.
	after := p.place.Bytes()
	before, undo := slices.Clone(after), s.Timeline.UndoLog()[index]
	for i, b := range undo.Data {
		if offset := int(w.Addr) + i - int(p.place.Addr); offset >= 0 && offset < len(before) {
			before[offset] = b
		}
	}
	a := &Access{Way: vm.Write, Name: p.Subject, At: w.At}
	s.describe(a, p.place, spanOf(w), before, after)
	return a
}

// outsideToRegister returns nil unless a write went to the register of the call at this depth, or to where it was saved.
func (s *Session) outsideToRegister(p *Point, depth, index int) *Access {
	w := s.Timeline.Log().Writes[index]
	s.Timeline.Seek(w.At)
	calls, undo := s.Backtrace(), s.Timeline.UndoLog()[index]
	v, err := calls[max(0, min(calls[0].Depth-depth, len(calls)-1))].Register(p.place.Reg)
	a := &Access{Way: vm.Write, Name: p.Subject, At: w.At}
	switch {
	case err == nil && v.Addr == 0 && w.Reg == v.Reg:
		a.Old, a.New = wordAs(p.place, undo.Value), wordAs(p.place, w.Value)
	case err == nil && v.Addr == w.Addr && len(w.Data) == 2:
		a.Old, a.New = wordAs(p.place, binary.LittleEndian.Uint16(undo.Data)), wordAs(p.place, binary.LittleEndian.Uint16(w.Data))
	default:
		return nil
	}
	return a
}
