package debugger

import (
	"context"
	"errors"
	"fmt"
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
	return s.whoWrote(ctx, scope, place, onChange, timeline.Position{})
}

// whoWrote looks no further back than since.
func (s *Session) whoWrote(ctx context.Context, scope inspect.Scope, place inspect.Value, onChange bool, since timeline.Position) (*Access, error) {
	p := s.watcher(scope, place, vm.Write)
	p.OnChange = onChange
	undoLog := s.Timeline.UndoLog()
	defer s.returnTo(s.Timeline.Now(), s.stop)
	motion := &Motion{direction: Backward, depth: noDepth, bound: since}
	if p.place.Homes() != nil {
		s.narrowToCall(p, scope, motion)
	}
	// A write from outside to memory is known without a search, and avoids searching what came before it.
	outside := len(undoLog) - 1
	for outside >= 0 && !(p.place.Place == inspect.InMemory && spanOf(undoLog[outside]).Overlaps(p.place.Span())) {
		outside--
	}
	if outside >= 0 && undoLog[outside].At.Before(since) {
		outside = -1
	} else if outside >= 0 {
		motion.bound = undoLog[outside].At
	}

	found := s.searchBack(ctx, motion, p)
	if found.Reason == Interrupted {
		return nil, errInterrupted
	}
	reached := s.Timeline.Now()
	if p.place.Homes() != nil {
		for i := len(undoLog) - 1; i >= 0 && (reached.Before(undoLog[i].At) || found.Reason == AtStart); i-- {
			if a := s.outsideToHomes(p, scope.Depth, i); a != nil {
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

// WhoDrew is like [Session.Who], for a pixel of the canvas.
func (s *Session) WhoDrew(ctx context.Context, x, y int, onChange bool) (*Access, error) {
	return s.whoDrew(ctx, x, y, onChange, timeline.Position{})
}

func (s *Session) whoDrew(ctx context.Context, x, y int, onChange bool, since timeline.Position) (*Access, error) {
	m := s.Machine
	var points []*Point
	for port := isa.DrawClear; isa.IsDrawPort(port); port += 2 {
		place, err := s.Globals.EvaluatePlace(fmt.Sprintf("[%d]", port))
		if err != nil {
			return nil, err
		}
		p := s.watcher(s.Globals, place, vm.Write)
		p.applies = func() bool {
			color, drawn := m.NextDraws(x, y)
			return drawn && !(onChange && color == m.Canvas.At(x, y))
		}
		points = append(points, p)
	}
	defer s.returnTo(s.Timeline.Now(), s.stop)
	found := s.searchBack(ctx, &Motion{direction: Backward, depth: noDepth, bound: since}, points...)
	if found.Reason == Interrupted {
		return nil, errInterrupted
	} else if found.Hits == nil {
		return nil, nil
	}
	a := found.Hits[0].Access
	s.seek(a.At)
	color, _ := m.NextDraws(x, y)
	a.Name, a.Old, a.New = fmt.Sprintf("pixel %d, %d", x, y), int64(m.Canvas.At(x, y)), int64(color)
	return a, nil
}

// returnTo puts the session back as it was before a search.
func (s *Session) returnTo(at timeline.Position, stop Stop) {
	s.seek(at)
	s.stop = stop
}

// narrowToCall makes a register's watchpoint pass what inner calls do to it and
// then undo, and ends the search for a local where its call began.
func (s *Session) narrowToCall(p *Point, scope inspect.Scope, motion *Motion) {
	reg := p.place.Reg
	if p.place.Local == nil && scope.Level == 0 {
		return
	}
	own, base := p.sites, s.baseDepth()
	if p.place.Local != nil && scope.Level < len(s.Backtrace())-1 {
		motion.depth = base + scope.Depth - 1
	}
	if p.isFuncLocal() {
		p.applies = func() bool {
			if s.Instr(s.Machine.PC).Op == isa.Ret {
				return s.depth()-1 == base+scope.Depth
			}
			return s.depth() == base+scope.Depth
		}
		return
	}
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
	a := &Access{Way: vm.Write, Name: p.Subject, At: w.At, number: p.place}
	s.describe(a, p.place, spanOf(w), before, after)
	return a
}

// outsideToHomes returns nil unless a write went to the register or the local of the call at this depth.
func (s *Session) outsideToHomes(p *Point, depth, index int) *Access {
	w := s.Timeline.Log().Writes[index]
	s.Timeline.Seek(w.At)
	calls := s.Backtrace()
	call := calls[max(0, min(calls[0].Depth-depth, len(calls)-1))]
	v, err := call.Register(p.place.Reg)
	found := err == nil
	if p.isFuncLocal() {
		v, found = call.LocalAt(p.place.Local)
	}
	wordOf := func(w timeline.Write) int {
		return slices.IndexFunc(v.Homes(), func(home inspect.Home) bool {
			return home.Addr == 0 && w.Reg == home.Reg || home.Addr == w.Addr && len(w.Data) == 2
		})
	}
	if !found || wordOf(w) < 0 {
		return nil
	}
	// Each word of the value has a write of its own.
	old, undoLog := v.Raw(), s.Timeline.UndoLog()
	for i := index; i > index-len(v.Homes()) && i >= 0 && undoLog[i].At == w.At && wordOf(undoLog[i]) >= 0; i-- {
		word, shift := int64(undoLog[i].Value), 16*wordOf(undoLog[i])
		if data := undoLog[i].Data; len(data) == 2 {
			word = int64(data[0]) | int64(data[1])<<8
		}
		old = old&^(0xFFFF<<shift) | word<<shift
	}
	return &Access{Way: vm.Write, Name: p.Subject, At: w.At, Old: p.place.With(old).Raw(), New: p.place.With(v.Raw()).Raw(), number: p.place}
}
