package debugger

import (
	"context"
	"iter"
	"math"

	"kocka/inspect"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

// firstWrites says when each byte of the variables was first written. That
// holds for the whole history, so it answers in either direction.
type firstWrites struct {
	start isa.Addr
	// cycles holds, for each byte, the cycle count from which it has been written.
	cycles []uint64
	// known is how far the history has been looked at, and outside counts the writes from outside up to there.
	known   timeline.Position
	outside int
}

const never = math.MaxUint64

func (w *firstWrites) within(span vm.Span) []uint64 {
	first := min(max(int(span.Addr)-int(w.start), 0), len(w.cycles))
	return w.cycles[first:max(first, min(int(span.Addr)+span.Len-int(w.start), len(w.cycles)))]
}

// note reports whether any byte of the span was unwritten until then.
func (w *firstWrites) note(span vm.Span, cycles uint64) (first bool) {
	bytes := w.within(span)
	for i := range bytes {
		if bytes[i] >= cycles {
			bytes[i], first = cycles, true
		}
	}
	return first
}

// notePools takes the count and the marks of each pool in a value as written, since a pool starts empty by design.
func (w *firstWrites) notePools(v inspect.Value) {
	if v.IsPool() {
		w.note(v.Count().Span(), 0)
		for i := range v.Type.Len {
			w.note(v.Live(i).Span(), 0)
			record, _ := v.Index(i) // it is in the pool
			w.notePools(record)
		}
	} else if !v.IsNumber() {
		for _, part := range v.Parts() {
			w.notePools(part)
		}
	}
}

// noteLibrary takes the library's variables as written, since it is made to start from zeros.
func (w *firstWrites) noteLibrary(p *Program) {
	for _, v := range p.Globals.Variables() {
		if p.IsLibraryVariable(v.Name) {
			w.note(v.Span(), 0)
		}
	}
}

func (w *firstWrites) unwrittenAt(cycles uint64) iter.Seq[vm.Span] {
	return func(yield func(vm.Span) bool) {
		for start, end := 0, 0; start < len(w.cycles); start = end + 1 {
			for end = start; end < len(w.cycles) && w.cycles[end] > cycles; {
				end++
			}
			if end > start && !yield(vm.Span{Addr: w.start + isa.Addr(start), Len: end - start}) {
				return
			}
		}
	}
}

func (w *firstWrites) knowUpTo(p timeline.Position) {
	if w.known.Before(p) {
		w.known = p
	}
}

// forgetFrom drops what happened after a new future began. It accepts a nil receiver.
func (w *firstWrites) forgetFrom(now timeline.Position, outsideWrites int) {
	if w == nil || w.known.Before(now) {
		return
	}
	for i, cycles := range w.cycles {
		if cycles > now.Cycles {
			w.cycles[i] = never
		}
	}
	w.known, w.outside = now, min(w.outside, outsideWrites)
}

// learnWrites brings firstWrites up to the present moment, and reports whether it was left to finish.
func (s *Session) learnWrites(ctx context.Context) bool {
	now := s.Timeline.Now()
	defer s.seek(now)
	if s.written == nil {
		s.seek(s.first)
		s.written = &firstWrites{start: s.ConstEnd(), cycles: make([]uint64, s.VarSize), known: s.first}
		// A saved state does not say what had been written, but a byte that is not zero must have been.
		for i, b := range s.Machine.Mem[s.ConstEnd():][:s.VarSize] {
			if b == 0 {
				s.written.cycles[i] = never
			}
		}
		for _, v := range s.Globals.Variables() {
			s.written.notePools(v)
		}
		s.written.noteLibrary(s.Program)
	}
	if !s.written.known.Before(now) {
		return true
	}
	s.seek(s.written.known)
	s.arm(nil, true)
	defer s.disarm()
	return s.forward(ctx, &Motion{depth: noDepth, bound: now}, s.heldInput).Reason != Interrupted
}

// noteWrite takes in what the next instruction will write.
func (s *Session) noteWrite() {
	s.noteOutsideWrites()
	if _, written := s.Machine.NextAccess(); !s.written.note(written, s.Machine.Cycles+1) {
		s.traps.needless++
		if s.traps.needless > maxNeedless {
			s.armMemory()
		}
	}
}

// noteOutsideWrites is called at the first trap after them, which is as soon as they can matter.
func (s *Session) noteOutsideWrites() {
	for made := s.Timeline.UndoLog(); s.written.outside < len(made); s.written.outside++ {
		w := made[s.written.outside]
		cycles := w.At.Cycles
		if w.At.Phase == vm.BetweenFrames {
			cycles = s.Machine.Cycles
		}
		s.written.note(spanOf(w), cycles)
	}
}

// unwrittenRead returns the read that the next instruction will make, if it is of an unwritten
// variable. A copy counts only if none of its bytes is written, as structs are copied half filled.
func (s *Session) unwrittenRead() *Access {
	s.noteOutsideWrites()
	m := s.Machine
	read, _ := m.NextAccess()
	bytes, first := s.written.within(read), -1
	for i, cycles := range bytes {
		if cycles > m.Cycles && first < 0 {
			first = i
		} else if cycles <= m.Cycles && s.Instr(m.PC).Op == isa.Copy {
			return nil
		}
	}
	if first < 0 {
		return nil
	}
	if path := s.Globals.Path(read.Addr); path != nil && s.hasOtherHalf(m.PC, -1, path[0], read) {
		return nil
	}
	site, _ := s.ownSite()
	return &Access{Way: vm.Read, Name: s.Globals.AddrName(max(read.Addr, s.written.start) + isa.Addr(first)), Site: site, At: s.Timeline.Now()}
}
