package debugger

import (
	"context"
	"fmt"
	"slices"

	"kocka/cart"
	"kocka/inspect"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

const (
	// Every write is looked at as far back as exactFrames, or about exactCycles if that is less. Before
	// that, only a write that changed the place is, since the snapshots show where to look for it.
	exactFrames = 30 * isa.FramesPerSecond
	exactCycles = 20_000_000
	// replayFrames is how long a run from power-on goes on once it has seen the value.
	replayFrames = 180 * isa.FramesPerSecond
	// maxCopies bounds a trail, as a value may be copied to and fro in every frame.
	maxCopies = 256
)

// Origin is a write, told by the line of the cartridge's own code that led to it.
type Origin struct {
	At timeline.Position
	// Site is that line's instruction, or 0 for a write from outside the console.
	Site isa.CodeAddr
	// Through is the library's routine that the line called, if it did not write by itself.
	Through string
	// Change gives the old and the new value, if a number was asked about.
	Change string
	// Replayed is set if the write is older than the history, and was found in a new
	// run from power-on. At is then a position of that run.
	Replayed bool
}

// target is a span of memory or, if that is empty, a pixel of the canvas.
type target struct {
	span vm.Span
	x, y int
	// number is the span's type, if it holds one number.
	number *cart.Type
}

func (t target) valueIn(m *vm.Machine) string {
	if t.span.Len == 0 {
		return string(rune(m.Canvas.At(t.x, t.y)))
	}
	return string(m.Mem[t.span.Addr:][:t.span.Len])
}

// Trail returns how some memory came by its value: the last write to it and, while
// a write only passed the value on, the write before. The session stays where it is.
func (s *Session) Trail(ctx context.Context, span vm.Span) ([]Origin, error) {
	span.Len = min(span.Len, isa.MemorySize-int(span.Addr))
	return s.trail(ctx, target{span: span}, maxCopies)
}

// ValueTrail is like [Session.Trail], for the place that an expression names.
func (s *Session) ValueTrail(ctx context.Context, scope inspect.Scope, expression string) ([]Origin, error) {
	place, err := scope.EvaluatePlace(expression)
	switch {
	case err != nil:
		return nil, err
	case place.Homes() == nil && place.IsNumber():
		return s.trail(ctx, target{span: place.Span(), number: &place.Type}, maxCopies)
	case place.Homes() == nil:
		return s.Trail(ctx, place.Span())
	}
	defer s.keepPlace()()
	write, err := s.whoWrote(ctx, scope, place, false, timeline.Position{})
	if write == nil {
		return nil, err
	}
	origin := s.originOf(write)
	origin.Change = write.Change()
	return []Origin{origin}, nil
}

// PixelTrail is like [Session.Trail], for what put a pixel of the picture there.
func (s *Session) PixelTrail(ctx context.Context, pixel vm.Pixel) ([]Origin, error) {
	switch pixel.Layer {
	case vm.InBackdrop:
		return s.Trail(ctx, pixel.ColorWord)
	case vm.InCanvas:
		return s.trail(ctx, target{x: pixel.Bounds.Min.X, y: pixel.Bounds.Min.Y}, 0)
	}
	return s.Trail(ctx, pixel.Entry)
}

func (s *Session) trail(ctx context.Context, t target, copies int) ([]Origin, error) {
	defer s.keepPlace()()
	value := t.valueIn(s.Machine)
	write, err := s.lastWrite(ctx, t)
	if err != nil {
		return nil, err
	} else if write == nil {
		return s.trailBeforeHistory(ctx, t, value, copies)
	}
	origin := s.originOf(write)
	if t.number != nil {
		origin.Change = write.Change()
	}
	source, copied := s.copiedFrom(t.span)
	if !copied || write.Site == 0 || copies == 0 {
		return []Origin{origin}, nil
	}
	// What the library passes on unchanged, as after a fade, is not worth telling, and no line is told twice.
	from := target{span: source}
	isRoutine := s.InLibrary(s.Machine.PC) && from.valueIn(s.Machine) == value
	earlier, err := s.trail(ctx, from, copies-1)
	if earlier != nil && isRoutine || slices.ContainsFunc(earlier, func(other Origin) bool { return other.Site == origin.Site }) {
		return earlier, err
	}
	return append([]Origin{origin}, earlier...), err
}

// lastWrite leaves the session anywhere.
func (s *Session) lastWrite(ctx context.Context, t target) (*Access, error) {
	search := func(since timeline.Position) (*Access, error) {
		if t.span.Len == 0 {
			return s.whoDrew(ctx, t.x, t.y, false, since)
		}
		place, err := s.Globals.EvaluatePlace(fmt.Sprintf("byte[%d](%d)", t.span.Len, t.span.Addr))
		if t.number != nil {
			place, err = s.Globals.At(int64(t.span.Addr), *t.number)
		}
		if err != nil {
			return nil, err
		}
		return s.whoWrote(ctx, s.Globals, place, false, since)
	}
	value, frame := t.valueIn(s.Machine), s.Machine.Frame
	meanCycles := 1 + s.Machine.Cycles/(frame+1)
	until := s.Timeline.SnapshotBefore(timeline.FrameStart(frame - min(frame, exactFrames, exactCycles/meanCycles)))
	if write, err := search(until); write != nil || err != nil {
		return write, err
	}
	for start := s.Timeline.Start(); start.Before(until); {
		before := s.Timeline.SnapshotBefore(until)
		s.Timeline.Seek(before)
		// A write that changed nothing is most likely in the first frames, which set things up.
		if t.valueIn(s.Machine) != value || before == start {
			s.seek(until)
			return search(before)
		}
		until = before
	}
	return nil, nil
}

// trailBeforeHistory serves a history that begins with a reload or a saved state. It plays the
// cartridge from power-on, and looks at the last time that the place came by the same value.
func (s *Session) trailBeforeHistory(ctx context.Context, t target, value string, copies int) ([]Origin, error) {
	start := s.Timeline.Start()
	if start == (timeline.Position{}) {
		return nil, nil
	}
	// A saved state may be days old, and without its inputs a longer run shows no more.
	last := start.Frame
	if len(s.Earlier) == 0 {
		last = min(last, replayFrames)
	}
	replay, err := timeline.Open(&timeline.Recording{
		Cartridge: s.Cartridge, Boot: s.Machine.Boot(), Log: timeline.Log{Inputs: s.Earlier}, End: timeline.FrameStart(last + 1),
	})
	if err != nil {
		return nil, err
	}
	var since timeline.Position
	found, held := false, false
	for m := replay.Machine; m.Frame <= last && !m.Ended() && !(found && m.Frame > replayFrames); {
		if ctx.Err() != nil {
			return nil, errInterrupted
		}
		replay.RunFrame(vm.Pads{})
		holds := t.valueIn(m) == value
		if holds && !held {
			since, found = replay.Now(), true
		}
		held = holds
	}
	if !found {
		return nil, nil
	}
	replay.Seek(since)
	trail, err := New(replay).trail(ctx, t, copies)
	for i := range trail {
		trail[i].Replayed = true
	}
	return trail, err
}

// originOf leaves the session just before the write.
func (s *Session) originOf(write *Access) Origin {
	origin := Origin{At: write.At}
	s.seek(write.At)
	if write.Site == 0 {
		return origin
	}
	calls, level := s.Machine.Backtrace(), s.OwnLevel()
	origin.Site = calls[level]
	if level > 0 && !inspect.InSupport(s.Cartridge, calls[level-1]) {
		if proc := s.Debug.ProcAt(calls[level-1]); proc != nil {
			origin.Through = proc.Name
		}
	}
	return origin
}

// copiedFrom returns the variable memory that the next instruction passes on to a span, if it does.
func (s *Session) copiedFrom(span vm.Span) (source vm.Span, copied bool) {
	m := s.Machine
	read, written := m.NextAccess()
	if s.Instr(m.PC).Op == isa.Copy && read.Addr >= s.ConstEnd() && span.Overlaps(written) {
		first := max(span.Addr, written.Addr)
		end := min(int(span.Addr)+span.Len, int(written.Addr)+written.Len)
		return vm.Span{Addr: read.Addr + first - written.Addr, Len: end - int(first)}, true
	}
	// The library's fades mix each colour anew from a copy of the palettes.
	if proc := s.Debug.ProcAt(m.PC); proc != nil && proc.Name == "palette_tint" && s.InLibrary(m.PC) && written.Addr >= isa.Palette && written.Addr < isa.StackBottom {
		kept, found := s.Debug.Symbol("_palette_kept")
		return vm.Span{Addr: isa.Addr(kept.Value) + written.Addr - isa.Palette, Len: written.Len}, found
	}
	return vm.Span{}, false
}

// Visit goes to the start of the line that a write of this history came from.
func (s *Session) Visit(ctx context.Context, origin Origin) Stop {
	s.seek(origin.At)
	if origin.Site != 0 && (s.Machine.PC != origin.Site || !s.StartsStatement(origin.Site)) {
		s.selected = s.OwnLevel()
		motion, _ := s.Plan(Next, Backward) // only Finish can fail
		s.searchBack(ctx, motion)
		// The line may have begun before the history did.
		line, _ := s.Debug.LineAt(origin.Site)
		if here, _ := s.Debug.LineAt(s.Machine.PC); here.Pos != line.Pos {
			s.seek(origin.At)
		}
	}
	stop := s.finish(Stop{})
	s.selected = s.OwnLevel()
	return stop
}
