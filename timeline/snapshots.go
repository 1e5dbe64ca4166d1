package timeline

import (
	"slices"
	"sort"
	"unsafe"

	"kocka/vm"
	"kocka/vm/isa"
)

const (
	// snapshotBudget is under half of the history's limit of 256 MiB, as the
	// garbage collector lets the heap grow to twice what is live.
	snapshotBudget = 96 << 20
	firstSpacing   = 32
	recentFrames   = 32
	pageSize       = 1024
)

// snapshots holds the states from which a timeline runs again.
type snapshots struct {
	// spaced[0] is the start. The rest lie at each multiple of spacing frames.
	spaced       []*snapshot
	spacing      uint64
	size, budget int
	// recent holds whole states at their frame's number modulo recentFrames.
	recent [recentFrames]struct {
		state *vm.Snapshot
		valid bool
	}
}

// snapshot shares with the one before it each page of memory that has not changed.
type snapshot struct {
	core vm.Core
	runs vm.Runs
	// canvas is nil if it has not been drawn on.
	canvas *vm.Canvas
	pages  [isa.MemorySize / pageSize]*[pageSize]byte
}

func (s *snapshot) position() Position { return PositionOf(&s.core) }

// sizeAfter returns the bytes that s adds to its predecessor.
func (s *snapshot) sizeAfter(previous *snapshot) int {
	size := int(unsafe.Sizeof(*s))
	if s.canvas != previous.canvas {
		size += int(unsafe.Sizeof(*s.canvas))
	}
	for i, page := range s.pages {
		if page != previous.pages[i] {
			size += pageSize
		}
	}
	return size
}

func takeSnapshot(state *vm.State, previous *snapshot) *snapshot {
	s := &snapshot{core: state.Core, runs: state.Runs, pages: previous.pages}
	if state.Canvas.Used() {
		s.canvas = previous.canvas
		if s.canvas == nil || *s.canvas != state.Canvas {
			s.canvas = new(state.Canvas)
		}
	}
	for i, page := range s.pages {
		if now := (*[pageSize]byte)(state.Mem[i*pageSize:]); page == nil || *page != *now {
			s.pages[i] = new(*now)
		}
	}
	return s
}

func (s *snapshots) init(start *vm.State) {
	s.spaced, s.spacing, s.budget = []*snapshot{takeSnapshot(start, &snapshot{})}, firstSpacing, snapshotBudget
}

func (s *snapshots) keepIfDue(state *vm.State) {
	last := s.spaced[len(s.spaced)-1]
	if state.Frame%s.spacing != 0 || state.Frame <= last.core.Frame {
		return
	}
	taken := takeSnapshot(state, last)
	s.spaced = append(s.spaced, taken)
	s.size += taken.sizeAfter(last)
	for s.size > s.budget {
		s.thin()
	}
}

// thin drops every other snapshot.
func (s *snapshots) thin() {
	s.spacing *= 2
	start := s.spaced[0]
	s.spaced = slices.DeleteFunc(s.spaced, func(kept *snapshot) bool { return kept != start && kept.core.Frame%s.spacing != 0 })
	s.size = 0
	for i, kept := range s.spaced[1:] {
		s.size += kept.sizeAfter(s.spaced[i])
	}
}

func (s *snapshots) keepRecent(state *vm.State) {
	slot := &s.recent[state.Frame%recentFrames]
	if slot.state == nil {
		slot.state = new(vm.Snapshot)
	}
	slot.state.Take(state)
	slot.valid = true
}

// spacedIndex returns the last spaced snapshot that is not after p, or the start.
func (s *snapshots) spacedIndex(p Position) int {
	return max(0, sort.Search(len(s.spaced), func(i int) bool { return p.Before(s.spaced[i].position()) })-1)
}

// latest returns the position of the last snapshot that is not after p, or the start.
func (s *snapshots) latest(p Position) Position {
	best := s.spaced[s.spacedIndex(p)].position()
	for _, slot := range &s.recent {
		if slot.valid && slot.state.Frame() > best.Frame && slot.state.Frame() <= p.Frame {
			best = FrameStart(slot.state.Frame())
		}
	}
	return best
}

// restore sets state to the snapshot at a position that latest returned.
func (s *snapshots) restore(p Position, state *vm.State) {
	if slot := s.recent[p.Frame%recentFrames]; slot.valid && FrameStart(slot.state.Frame()) == p {
		slot.state.Restore(state)
		return
	}
	from := s.spaced[s.spacedIndex(p)]
	state.Core, state.Runs = from.core, from.runs
	state.Canvas.CopyFrom(from.canvas)
	for i, page := range from.pages {
		copy(state.Mem[i*pageSize:], page[:])
	}
}

func (s *snapshots) dropAfter(p Position) {
	for last := len(s.spaced) - 1; last > 0 && p.Before(s.spaced[last].position()); last-- {
		s.size -= s.spaced[last].sizeAfter(s.spaced[last-1])
		s.spaced = slices.Delete(s.spaced, last, last+1)
	}
	for i := range s.recent {
		slot := &s.recent[i]
		slot.valid = slot.valid && slot.state.Frame() <= p.Frame
	}
}
