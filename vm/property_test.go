package vm

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"kocka/cart"
	"kocka/test/randcart"
	"kocka/vm/isa"
)

func powerOn(t testing.TB, c *cart.Cartridge, boot Boot) *Machine {
	t.Helper()
	m, err := New(c, boot)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 16)) }

func padsAt(frame uint64) Pads { return Pads{isa.Buttons(frame / 3 * 2654435761), isa.Buttons(frame)} }

func TestEveryInstructionAgainstTheModel(t *testing.T) {
	var (
		ran     [isa.NumOps]int
		faulted [numCauses]int
	)
	for seed := range 400 {
		random := seeded(seed)
		c := randcart.Wild(random, 60)
		m := powerOn(t, c, Boot{Arg: "an argument"})
		for i := range m.Mem[0x110:isa.PortsStart] {
			m.Mem[0x110+i] = byte(i*7 + i>>8)
		}
		fresh := m.State
		for range 60 {
			m.State, m.PC = fresh, isa.CodeAddr(1+random.IntN(len(c.Code)))
			for r := 1; r < isa.NumRegs; r++ {
				if r != int(isa.SP) || random.IntN(4) == 0 {
					m.Regs[r] = randcart.Word(random)
				}
			}
			want, got := newModel(m), new(bytes.Buffer)
			m.Output = got
			for steps := 1 + random.IntN(600); steps > 0 && want.cause == 0 && !want.halted && !want.waited && want.cycles < 100_000; steps-- {
				site := want.pc
				want.step()
				if want.cause == 0 {
					ran[c.Code[site-1].Op]++
				}
			}
			if want.lost {
				continue
			}
			faulted[want.cause]++
			m.RunUntil(Pads{}, want.cycles+uint64(asBit(want.cause != 0)))
			switch {
			case m.Cause != want.cause || int(m.PC) != want.pc || m.Cycles != want.cycles:
				t.Fatalf("seed %d: %v at %d after %d cycles, want %v at %d after %d", seed, m.Cause, m.PC, m.Cycles, want.cause, want.pc, want.cycles)
			case m.Regs != want.regs || m.Mem != want.mem || !slices.Equal(m.Calls[:m.Depth], want.calls):
				t.Fatalf("seed %d: the state differs at %d: registers %x, want %x", seed, m.PC, m.Regs, want.regs)
			case (m.Phase == HasHalted) != want.halted || want.halted && m.Status != want.status || (m.Frame == 1) != want.waited:
				t.Fatalf("seed %d: phase %d, status %d, frame %d", seed, m.Phase, m.Status, m.Frame)
			case got.String() != want.output.String():
				t.Fatalf("seed %d: printed %q, want %q", seed, got, want.output.String())
			case want.cause != 0 && m.Fault().Backtrace[0] != isa.CodeAddr(min(want.pc, len(c.Code))):
				t.Fatalf("seed %d: the backtrace is %v", seed, m.Fault().Backtrace)
			}
		}
	}
	for op, count := range ran {
		if count < 10 {
			t.Errorf("%v ran only %d times", isa.Op(op), count)
		}
	}
	for cause, count := range faulted {
		if count == 0 && Cause(cause) != BadTexture { // the drawing device has its own tests
			t.Errorf("no run ended in %v", Cause(cause))
		}
	}
}

var clocks = []int{60, 61, 127, 600, 6001, 60_000, isa.DefaultClock}

func TestSteppingEqualsRunning(t *testing.T) {
	for seed := range 100 {
		c, boot := randcart.Lively(seeded(seed), 150), Boot{Seed: uint64(seed), Clock: clocks[seed%len(clocks)]}
		run, stepped := powerOn(t, c, boot), powerOn(t, c, boot)
		for frame := range uint64(100) {
			if stop := run.RunFrame(padsAt(frame)); stop != FrameEnded {
				t.Fatalf("seed %d: %v: %v", seed, stop, run.Fault())
			}
			for stepped.Step(padsAt(frame)) == Stepped {
			}
			if run.State != stepped.State {
				t.Fatalf("seed %d: the states differ after frame %d", seed, frame)
			}
		}
	}
}

func TestARunCutAndResumedEqualsAnUncutOne(t *testing.T) {
	const frames = 60
	for seed := range 100 {
		random := seeded(seed)
		c, boot := randcart.Lively(random, 150), Boot{Seed: uint64(seed), Clock: clocks[seed%len(clocks)]}
		uncut, first, second := powerOn(t, c, boot), powerOn(t, c, boot), powerOn(t, c, boot)
		runTo := func(m *Machine, frame uint64) {
			for m.Frame < frame {
				m.RunFrame(padsAt(m.Frame))
			}
		}
		runTo(uncut, frames)
		runTo(first, uint64(random.IntN(frames)))
		if seed%2 == 0 {
			first.RunUntil(padsAt(first.Frame), first.Cycles+uint64(random.IntN(50)))
		}
		stored, _ := first.AppendBinary(nil)
		if err := second.UnmarshalBinary(stored); err != nil {
			t.Fatal(err)
		}
		runTo(second, frames)
		if second.State != uncut.State || second.Checksum() != uncut.Checksum() {
			t.Fatalf("seed %d: the resumed run differs", seed)
		}
	}
}

// A run with traps stops at just the instructions that a plain trace picks out, and is otherwise the same run.
func TestTrapsAgreeWithATrace(t *testing.T) {
	stops := map[Stop]int{}
	for seed := range 100 {
		random := seeded(seed)
		c := randcart.Lively(random, 150)
		trapped, traced := powerOn(t, c, Boot{}), powerOn(t, c, Boot{})
		breakpoint, access := isa.CodeAddr(1+random.IntN(len(c.Code))), Access(1+random.IntN(3))
		span := Span{[]isa.Addr{0x200, 0x201, 0x2000, isa.StackTop - 1, isa.Pad1}[seed%5], 1 + random.IntN(3)}
		trapped.SetBreakpoint(breakpoint+1, true)
		trapped.SetBreakpoint(breakpoint, true)
		trapped.SetBreakpoint(breakpoint+1, false)
		trapped.Watch(span, access)
		for traced.Frame < 10 {
			traced.StartFrame(Pads{})
			read, written := traced.NextAccess()
			if traced.PC == breakpoint || access&Read != 0 && read.Overlaps(span) || access&Write != 0 && written.Overlaps(span) {
				stop := FrameEnded
				for stop == FrameEnded && trapped.Frame <= traced.Frame {
					stop = trapped.RunFrame(Pads{})
				}
				stops[stop]++
				if trapped.State != traced.State || (stop == Breakpoint) != (traced.PC == breakpoint) {
					t.Fatalf("seed %d: %v at cycle %d, want a stop at %d", seed, stop, trapped.Cycles, traced.Cycles)
				}
				trapped.Step(Pads{})
			}
			traced.Step(Pads{})
		}
	}
	if stops[Breakpoint] == 0 || stops[Watchpoint] == 0 {
		t.Errorf("the stops were %v", stops)
	}
}

func TestAFrameAllocatesNothing(t *testing.T) {
	c := randcart.Lively(seeded(1), 300)
	c.Code = append(c.Code, load(1, isa.VideoSum), load(1, isa.AudioSum), isa.Instr{Op: isa.Jmp, X: isa.K(uint16(c.Entry))})
	c.Code[len(c.Code)-4] = isa.Instr{Op: isa.Nop}
	m, output := powerOn(t, c, Boot{}), bytes.NewBuffer(make([]byte, 0, 1<<20))
	m.Output = output
	var (
		picture Picture
		samples Samples
	)
	allocations := testing.AllocsPerRun(20, func() {
		m.RunFrame(padsAt(m.Frame))
		m.Draw(&picture)
		m.Sound(&samples)
	})
	if allocations != 0 || m.Ended() || output.Len() == 0 {
		t.Errorf("%v allocations a frame; ended %v; printed %d bytes", allocations, m.Ended(), output.Len())
	}
}

// FuzzLoadAndRun takes a cartridge's body, and gives it a true header so that mutations get past the checksum.
func FuzzLoadAndRun(f *testing.F) {
	for seed := range 4 {
		for _, c := range []*cart.Cartridge{randcart.Wild(seeded(seed), 12), randcart.Lively(seeded(seed), 12)} {
			file, err := cart.Encode(c)
			if err != nil {
				f.Fatal(err)
			}
			f.Add(file[randcart.HeaderSize:], uint16(seed))
		}
	}
	f.Fuzz(func(t *testing.T, body []byte, pad uint16) {
		c, err := cart.Decode(randcart.WithHeader(body))
		if err != nil {
			return
		}
		boot, pads := Boot{Clock: 60_000}, Pads{isa.Buttons(pad)}
		run, stepped := powerOn(t, c, boot), powerOn(t, c, boot)
		for range 3 {
			run.RunFrame(pads)
			for stepped.Step(pads) == Stepped {
			}
		}
		if run.State != stepped.State {
			t.Error("running and stepping differ")
		}
		if fault := run.Fault(); fault != nil && fault.Error() == "" {
			t.Error("the fault has no words")
		}
		run.Draw(new(Picture))
		run.Sound(new(Samples))
	})
}
