package vm

import (
	"bytes"
	"encoding/binary"
	"strings"

	"kocka/vm/isa"
)

// Runs is what a cartridge has said about its runs. The order of its fields is a stored format.
type Runs struct {
	// UnderWay is set from the start of Current until it ends or is given up.
	UnderWay bool
	Current  Run
	// Finished counts the runs that have ended, and Last is the latest of them.
	Finished uint32
	Last     Run
}

// Run is a part of a game that has a result, such as a sprint or a level.
type Run struct {
	// Category says which runs can be compared.
	Category RunText
	// Seed and Arg are the boot settings that start the same run at power-on.
	Seed uint64
	Arg  RunText
	// FirstFrame is the frame in which it started, and LastFrame the one in which it ended.
	FirstFrame, LastFrame uint64

	// Figure is the result. It and the fields below are set when the run ends.
	Figure       int32
	MoreIsBetter bool
	// InFrames is set if the figure is a time.
	InFrames bool
	Assisted bool
}

// Beats reports whether the run's figure is better than another's.
func (r *Run) Beats(other *Run) bool {
	return r.Figure != other.Figure && r.Figure > other.Figure == r.MoreIsBetter
}

// RunText is a string from a cartridge. It is untrusted: escape it before it
// reaches a terminal, a page or the name of a file.
type RunText [isa.RunTextSize]byte

func (t RunText) String() string {
	text, _, _ := strings.Cut(string(t[:len(t)-1]), "\x00")
	return text
}

// EndedRun returns the last run that ended in the frame that has just been
// played, if any did. A host asks after each frame that it does not replay.
func (s *State) EndedRun() (run Run, ended bool) {
	frame := s.Frame
	if s.Phase == BetweenFrames {
		frame--
	}
	return s.Runs.Last, s.Runs.Finished > 0 && s.Runs.Last.LastFrame == frame
}

func (m *Machine) markRun(mark uint16) {
	runs := &m.Runs
	if mark&isa.RunEnds != 0 && runs.UnderWay {
		run := runs.Current
		run.LastFrame = m.Frame
		run.Figure = int32(m.Word(isa.RunFigureHi))<<16 | int32(m.Word(isa.RunFigureLo))
		run.MoreIsBetter, run.InFrames = mark&isa.RunMoreIsBetter != 0, mark&isa.RunInFrames != 0
		run.Assisted = m.Word(isa.Assisted) != 0
		runs.Last = run
		runs.Finished++
	}
	runs.UnderWay, runs.Current = mark&isa.RunStarts != 0, Run{}
	if runs.UnderWay {
		runs.Current = Run{Category: m.runText(isa.RunCategory), Seed: m.runSeed(), Arg: m.runText(isa.RunArg), FirstFrame: m.Frame}
		m.SetWord(isa.Assisted, 0)
	}
}

// runText reads the string whose address is in a port. It may be BOOT_ARG.
func (m *Machine) runText(port isa.Addr) (text RunText) {
	addr := isa.Addr(m.Word(port))
	if m.checkMemory(Span{addr, 1}, isa.Readable) != 0 {
		return text
	}
	readable := m.Mem[addr:]
	if addr < isa.PortsStart {
		readable = m.Mem[addr:isa.PortsStart]
	}
	given, _, _ := bytes.Cut(readable[:min(len(readable), len(text)-1)], []byte{0})
	copy(text[:], given)
	return text
}

func (m *Machine) runSeed() uint64 {
	addr := isa.Addr(m.Word(isa.RunSeed))
	if addr == 0 {
		return m.Random
	}
	var seed [8]byte
	for i := range seed {
		seed[i] = m.deviceByte(addr + isa.Addr(i))
	}
	return binary.LittleEndian.Uint64(seed[:])
}
