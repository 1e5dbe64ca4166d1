package engines

import (
	"fmt"
	"io"
	"runtime"
	"runtime/pprof"
	"testing"

	"kocka/cart"
	"kocka/test/randcart"
	"kocka/vm"
	"kocka/vm/isa"
)

// A stored state or a debugger can start a console at any instruction, with any registers and calls.
func TestEveryInstructionCanBeEnteredInAnyState(t *testing.T) {
	depths := []uint16{0, 1, 2, isa.MaxCallDepth - 1, isa.MaxCallDepth}
	for seed := range effort(24, 1000) {
		random := seeded(seed)
		c := randcart.Structured(random, 60)
		p := newPair(t, fmt.Sprint("seed ", seed), c, vm.Boot{})
		p.both(func(m *vm.Machine) { m.StartFrame(vm.Pads{}) })
		core := p.interpreted.Core
		for pc := range c.Code {
			core.PC, core.Depth = isa.CodeAddr(pc+1), depths[random.IntN(len(depths))]
			for r := isa.FirstArg; r <= isa.SP; r++ {
				core.Regs[r] = randcart.Word(random)
			}
			if random.IntN(2) == 0 {
				core.Regs[isa.SP] = uint16(isa.StackTop) - uint16(random.IntN(32))
			}
			for level := range core.Depth {
				core.Calls[level] = vm.Call{Site: isa.CodeAddr(random.IntN(len(c.Code) + 3)), SP: core.Regs[isa.SP]}
			}
			p.both(func(m *vm.Machine) { m.Core = core })
			p.run(func(m *vm.Machine) vm.Stop { return m.RunUntil(vm.Pads{}, 300) })
		}
		if p.translated.NativeCycles() == 0 {
			t.Errorf("%s: nothing ran translated", p.name)
		}
	}
}

// The profiler and the collector both interrupt the code, while it uses all of its stack.
func TestTheDeepestCallsSurviveInterruptions(t *testing.T) {
	const depth, rounds, dive, bottom = 1, 2, 5, 9
	c := &cart.Cartridge{Entry: 1, Code: []isa.Instr{
		{Op: isa.Mov, Reg: depth, X: isa.K(isa.MaxCallDepth - 1)},
		{Op: isa.Call, X: isa.K(dive)},
		{Op: isa.Add, Reg: rounds, X: isa.R(rounds), Y: isa.K(1)},
		{Op: isa.Jmp, X: isa.K(1)},

		{Op: isa.Sub, Reg: depth, X: isa.R(depth), Y: isa.K(1)},
		{Op: isa.Beq, Reg: depth, Target: bottom},
		{Op: isa.Call, X: isa.K(dive)},
		{Op: isa.Ret},

		{Op: isa.Fill, X: isa.K(0x1000), Y: isa.R(rounds), N: isa.K(0x4000)},
		{Op: isa.Ret},
	}}
	p := newPair(t, "the dive", c, vm.Boot{Clock: isa.MaxClock / 10})
	if runtime.GOOS != "js" && pprof.StartCPUProfile(io.Discard) == nil { // it fails if the whole test is being profiled
		defer pprof.StopCPUProfile()
	}
	for range effort(8, 400) {
		collected := make(chan struct{})
		go func() {
			runtime.GC()
			close(collected)
		}()
		if stop := p.run(func(m *vm.Machine) vm.Stop { return m.RunFrame(vm.Pads{}) }); stop != vm.FrameEnded {
			t.Fatalf("it stopped with %v", stop)
		}
		<-collected
	}
	if m := p.translated; m.NativeCycles() < m.Cycles*9/10 {
		t.Errorf("only %d of %d cycles ran translated", m.NativeCycles(), m.Cycles)
	}
}
