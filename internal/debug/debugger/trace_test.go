package debugger

import (
	"math/rand/v2"
	"sync"
	"testing"

	"kocka/cart"
	"kocka/internal/toolchain/project"
	"kocka/test/harness"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

// The tests compare the debugger with a trace: a bare console, stepped one
// instruction at a time, with no timeline, traps or snapshots.

// moment is the console before one instruction, and what that instruction then did.
type moment struct {
	at    timeline.Position
	pc    isa.CodeAddr
	depth int
	// caller is the index of the moment that made the innermost call.
	caller int
	regs   [isa.NumRegs]uint16
	// read and written come from the instruction's operands; old and new are the written bytes.
	read, written vm.Span
	old, new      []byte
}

type trace struct {
	recording *timeline.Recording
	// moments ends with where the run did.
	moments []moment
}

// effort scales a campaign up for `make prove`.
func effort(n int) int {
	if harness.Proving() {
		return 30 * n
	}
	return n
}

func loaded(t testing.TB, name string) *cart.Cartridge {
	t.Helper()
	result, err := project.Cartridge(name, project.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return result.Cartridge
}

func accessOf(m *vm.Machine) (read, written vm.Span) {
	in := m.Cartridge().Code[m.PC-1]
	span := func(addr uint16, size int) vm.Span { return vm.Span{Addr: isa.Addr(addr), Len: size} }
	value := func(v isa.Value) uint16 { return m.Regs[v.Reg] + v.Const }
	operand, sp := m.Regs[in.Mem.Base]+m.Regs[in.Mem.Index]+in.Mem.Offset, m.Regs[isa.SP]
	size := 1
	if in.Op == isa.Ld || in.Op == isa.St {
		size = 2
	}
	switch in.Op {
	case isa.Ld, isa.Ldb, isa.Ldsb:
		read = span(operand, size)
	case isa.St, isa.Stb:
		written = span(operand, size)
	case isa.Push:
		written = span(sp-uint16(2*in.Regs.Len()), 2*in.Regs.Len())
	case isa.Pop:
		read = span(sp, 2*in.Regs.Len())
	case isa.Copy:
		read, written = span(value(in.Y), int(value(in.N))), span(value(in.X), int(value(in.N)))
	case isa.Fill, isa.LoadPart:
		written = span(value(in.X), int(value(in.N)))
	case isa.Load:
		written = span(value(in.X), len(m.Cartridge().Assets[value(in.Y)]))
	}
	return read, written
}

const toTheEnd = 0

// traced runs a cartridge for some frames, or to its end, with random buttons that never pause a game.
func traced(t testing.TB, c *cart.Cartridge, boot vm.Boot, frames uint64) *trace {
	t.Helper()
	m, err := vm.New(c, boot)
	if err != nil {
		t.Fatal(err)
	}
	tr := &trace{recording: &timeline.Recording{Cartridge: c, Boot: boot}}
	tr.moments = make([]moment, 0, 6000*frames)
	var latest [isa.MaxCallDepth + 1]int // the last moment at each depth
	random, pads := rand.New(rand.NewPCG(boot.Seed, 1)), vm.Pads{}
	for {
		if m.Phase == vm.BetweenFrames && m.Frame%3 == 0 {
			pads = vm.Pads{isa.Buttons(random.Uint32()&random.Uint32()) & (isa.BtnL - 1)}
			tr.recording.Inputs = append(tr.recording.Inputs, timeline.Input{Frame: m.Frame, Pads: pads})
		}
		m.StartFrame(pads)
		if m.Phase == vm.InFrame && m.Left <= 0 {
			m.Step(pads)
			continue
		}
		now := moment{at: timeline.PositionOf(&m.Core), pc: m.PC, depth: int(m.Depth), regs: m.Regs, caller: latest[max(1, m.Depth)-1]}
		latest[m.Depth] = len(tr.moments)
		if m.Ended() || frames != toTheEnd && m.Frame >= frames {
			tr.moments, tr.recording.End = append(tr.moments, now), now.at
			return tr
		}
		now.read, now.written = accessOf(m)
		bytes := m.Mem[now.written.Addr:][:now.written.Len]
		now.old = append(now.old, bytes...)
		m.Step(pads)
		now.new = append(now.new, bytes...)
		tr.moments = append(tr.moments, now)
	}
}

// session opens the traced run, at its start.
func (tr *trace) session(t testing.TB) *Session {
	t.Helper()
	line, err := timeline.Open(tr.recording)
	if err != nil {
		t.Fatal(err)
	}
	return New(line)
}

func move(t testing.TB, s *Session, pace Pace, direction Direction) Stop {
	t.Helper()
	motion, err := s.Plan(pace, direction)
	if err != nil {
		t.Fatal(err)
	}
	return s.Move(t.Context(), motion)
}

var (
	tetrisOnce  sync.Once
	tetrisTrace *trace
)

// eachTrace runs a test on a game of Tetris, and on a cartridge of hard cases, also
// at clocks so slow that frames end anywhere, or have no cycles at all.
func eachTrace(t *testing.T, test func(*testing.T, *trace, *rand.Rand)) {
	tetrisOnce.Do(func() { tetrisTrace = traced(t, loaded(t, "tetris"), vm.Boot{Arg: "marathon", Seed: 7}, 300) })
	awkward := loaded(t, "testdata/awkward.kasm")
	for name, tr := range map[string]*trace{
		"tetris":          tetrisTrace,
		"to a halt":       traced(t, awkward, vm.Boot{Arg: "halt"}, toTheEnd),
		"to a fault":      traced(t, awkward, vm.Boot{Seed: 1, Clock: 6000}, toTheEnd),
		"empty frames":    traced(t, awkward, vm.Boot{Seed: 2, Clock: 420, Arg: "halt"}, toTheEnd),
		"a cycle a frame": traced(t, awkward, vm.Boot{Seed: 3, Clock: 60}, toTheEnd),
	} {
		t.Run(name, func(t *testing.T) { test(t, tr, rand.New(rand.NewPCG(5, 5))) })
	}
}
