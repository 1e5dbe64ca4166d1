package engines

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"kocka/cart"
	"kocka/roms"
	"kocka/test/harness"
	"kocka/test/randcart"
	"kocka/vm"
	"kocka/vm/isa"
)

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 14)) }

// effort is like [harness.Effort]. In a browser, where the interpreter is slow, it gives less.
func effort(sample, full int) int {
	if runtime.GOOS == "js" {
		return harness.Effort(sample/4, full/2)
	}
	return harness.Effort(sample, full)
}

func TestEveryBuiltInCartridgeRunsTheSame(t *testing.T) {
	args := map[string][]string{"tetris": {"", "demo", "forever", "versus"}, "pentomino": {"", "count 3x20"}}
	for _, name := range roms.Names() {
		c := harness.Builtin(name).Cartridge(t)
		if args[name] == nil {
			args[name] = []string{""}
		}
		for _, arg := range args[name] {
			p, random := newPair(t, name+" "+arg, c, vm.Boot{Arg: arg, Seed: 7}), seeded(1)
			var pads vm.Pads
			for frame := range effort(400, 10_000) {
				if frame%7 == 0 && arg != "demo" {
					pads = vm.Pads{1 << random.IntN(14), 1 << random.IntN(14)}
				}
				p.run(func(m *vm.Machine) vm.Stop { return m.RunFrame(pads) })
			}
			if m := p.translated; m.NativeCycles() == 0 || p.interpreted.NativeCycles() != 0 {
				t.Errorf("%s: %d of %d cycles ran translated", p.name, m.NativeCycles(), m.Cycles)
			}
			p.meddle(random, effort(48, 2000), newTally())
		}
	}
}

func TestRandomCartridgesRunTheSame(t *testing.T) {
	makers := []func(*rand.Rand, int) *cart.Cartridge{randcart.Structured, randcart.Structured, randcart.Wild, randcart.Lively}
	seen := newTally()
	for seed := range effort(600, 40_000) {
		random := seeded(seed)
		c := makers[seed%len(makers)](random, []int{20, 60, 200, 200, 1500}[random.IntN(5)])
		newPair(t, fmt.Sprint("seed ", seed), c, randomBoot(random)).meddle(random, 40, seen)
	}
	t.Logf("%d of %d cycles ran translated; the stops were %v", seen.native, seen.cycles, seen.stops)
	for _, stop := range []vm.Stop{vm.FrameEnded, vm.Halted, vm.Faulted, vm.Stepped, vm.Breakpoint, vm.Watchpoint} {
		if seen.stops[stop] == 0 {
			t.Errorf("no run stopped with %v", stop)
		}
	}
	for cause := vm.BadAddress; cause <= vm.BadIndex; cause++ {
		if seen.causes[cause] == 0 {
			t.Errorf("no run ended in %v", cause)
		}
	}
	if seen.native < seen.cycles/4 {
		t.Errorf("only %d of %d cycles ran translated", seen.native, seen.cycles)
	}
}

// Each operation meets every word on one side, and on the other a constant that it may have a short cut for.
func TestArithmeticWithConstantsIsTheSameForEveryWord(t *testing.T) {
	const word, result, sum = 1, 2, 3
	constants := []uint16{0, 1, 2, 3, 7, 10, 15, 16, 17, 127, 128, 1000, 0x4000, 0x7FFF, 0x8000, 0xFF80, 0xFFFE, 0xFFFF}
	for op := isa.Add; op <= isa.Sltu; op++ {
		var code []isa.Instr
		for _, k := range constants {
			if k != 0 || op < isa.Div || op > isa.Modu {
				code = append(code, isa.Instr{Op: op, Reg: result, X: isa.R(word), Y: isa.K(k)},
					isa.Instr{Op: isa.Mul, Reg: sum, X: isa.R(sum), Y: isa.K(31)},
					isa.Instr{Op: isa.Add, Reg: sum, X: isa.R(sum), Y: isa.R(result)})
			}
		}
		code = append(code, isa.Instr{Op: isa.Add, Reg: word, X: isa.R(word), Y: isa.K(1)},
			isa.Instr{Op: isa.Bne, Reg: word, Target: 1}, isa.Instr{Op: isa.Halt})
		p := newPair(t, op.String(), &cart.Cartridge{Entry: 1, Code: code}, vm.Boot{})
		for p.run(func(m *vm.Machine) vm.Stop { return m.RunFrame(vm.Pads{}) }) != vm.Halted {
		}
	}
}

func TestTheLargestCartridgeRunsTheSameToItsEnd(t *testing.T) {
	code := slices.Repeat([]isa.Instr{{Op: isa.St, X: isa.R(1), Mem: isa.Mem{Base: 1, Offset: 0x200}}}, isa.MaxInstructions)
	p := newPair(t, "the largest", &cart.Cartridge{Entry: 1, Code: code}, vm.Boot{})
	if stop := p.run(func(m *vm.Machine) vm.Stop { return m.RunFrame(vm.Pads{}) }); stop != vm.Faulted {
		t.Errorf("it stopped with %v", stop)
	}
}

func TestATranslatedFrameAllocatesNothing(t *testing.T) {
	m := newPair(t, "tetris", harness.Builtin("tetris").Cartridge(t), vm.Boot{Arg: "demo"}).translated
	m.Output = nil
	allocations := testing.AllocsPerRun(100, func() {
		m.SetBreakpoint(m.Cartridge().Entry, m.Frame%2 == 1)
		m.RunFrame(vm.Pads{})
	})
	if allocations != 0 || m.NativeCycles() < m.Cycles*9/10 {
		t.Errorf("%v allocations a frame, and %d of %d cycles translated", allocations, m.NativeCycles(), m.Cycles)
	}
}

// FuzzEngines takes instructions of 8 bytes each, and skips those that are not valid.
func FuzzEngines(f *testing.F) {
	for seed := range 8 {
		var words []byte
		c := randcart.Structured(seeded(seed), 5)
		for _, in := range c.Code {
			words = binary.LittleEndian.AppendUint64(words, in.Encode())
		}
		f.Add(words, uint16(c.Entry-1), uint16(seed))
	}
	f.Fuzz(func(t *testing.T, words []byte, entry, seed uint16) {
		c := &cart.Cartridge{Revision: isa.NewestRevision, Const: make([]byte, 16)}
		for ; len(words) >= 8 && len(c.Code) < isa.MaxInstructions; words = words[8:] {
			if in, err := isa.Decode(binary.LittleEndian.Uint64(words)); err == nil {
				c.Code = append(c.Code, in)
			}
		}
		if len(c.Code) == 0 {
			return
		}
		c.Entry = isa.CodeAddr(1 + int(entry)%len(c.Code))
		random := seeded(int(seed))
		newPair(t, "the input", c, randomBoot(random)).meddle(random, 12, newTally())
	})
}
