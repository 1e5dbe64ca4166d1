package burnin

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"kocka/test/harness"
	"kocka/vm"
	"kocka/vm/isa"
)

var tetris = harness.Builtin("tetris")

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 4)) }

func noise(random *rand.Rand, size int) []byte {
	data := make([]byte, size)
	for i := range data {
		data[i] = byte(random.Uint32())
	}
	return data
}

func powerOn(t *testing.T, boot vm.Boot) *run {
	t.Helper()
	r := &run{Machine: tetris.PowerOn(t, boot).Machine}
	r.Output = &r.output
	return r
}

func selfTest(t *testing.T, boot vm.Boot) *run {
	t.Helper()
	r, err := runSelfTest(tetris.Cartridge(t), boot)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func defects(t *testing.T, specs ...string) (list []vm.Defect) {
	t.Helper()
	for _, spec := range specs {
		d, err := vm.ParseDefect(spec)
		if err != nil {
			t.Fatal(err)
		}
		list = append(list, d)
	}
	return list
}

func expectNamed(t *testing.T, clock int, d vm.Defect) {
	t.Helper()
	r := selfTest(t, vm.Boot{Clock: clock, Defects: []vm.Defect{d}})
	if r.outcome(d) != NamedRightly {
		t.Errorf("%v at %d Hz: %s, want %s", d, clock, r.verdict(), rightVerdict(d))
	}
	if text := r.output.String(); strings.Count(text, "FAIL") > 1 || strings.Contains(text, "PASS") {
		t.Errorf("%v: a verdict comes before the last line of %q", d, text)
	}
}

func TestAHealthyConsolePassesInTime(t *testing.T) {
	r := selfTest(t, vm.Boot{})
	if !r.passed() || r.Frame > 10*isa.FramesPerSecond {
		t.Fatalf("%s after %d frames", r.verdict(), r.Frame)
	}
	for part := range vm.NumParts {
		if !slices.ContainsFunc(r.lines(), func(line string) bool { return strings.HasPrefix(line, part.String()+" ") }) {
			t.Errorf("%v has no line in %q", part, r.lines())
		}
	}
}

func TestNoTrialShowsAtTheUsualClock(t *testing.T) {
	r := powerOn(t, vm.Boot{Arg: "selftest"})
	// All of video memory but the text and the well, and the tiles of the test card.
	scenery := func() string {
		return string(r.Mem[isa.Tiles:isa.Tiles+192*isa.TileSize]) + string(r.Mem[isa.MapBack:isa.MapFront]) + string(r.Mem[isa.Sprites:isa.StackBottom])
	}
	r.hold(0, 1)
	for first := scenery(); !r.Ended() && r.Frame < 600; r.hold(0, 1) {
		if scenery() != first || !r.shows("SELF-TEST") {
			t.Fatalf("frame %d ends with a trial on the screen", r.Frame)
		}
	}
}

func TestEveryFaultOutsideMemoryIsNamed(t *testing.T) {
	t.Parallel()
	all, random := map[vm.Defect]bool{}, seeded(0)
	const everyFault = 15*2 + 15*16*2 + 19*16*2 + 15*2 + isa.NumVoices
	for len(all) < everyFault {
		d := drawFault(random, vm.PartAddr+vm.Part(random.IntN(int(vm.NumParts-vm.PartAddr))))
		if !all[d] && !isHarmless(tetris.Cartridge(t), d) {
			expectNamed(t, 0, d)
		}
		all[d] = true
	}
}

func TestABadBitIsNamedAtEveryBorderOfMemory(t *testing.T) {
	t.Parallel()
	const undo = isa.PortsStart - 8
	borders := []isa.Addr{
		isa.DataStart + 1, tetris.Cartridge(t).ConstEnd(), tetris.Cartridge(t).ConstEnd() + 2048, isa.Tiles, isa.MapFront, isa.Palette,
		isa.StackBottom, isa.StackTop - 2, isa.Save, undo, isa.PortsStart - 1,
	}
	for i, border := range borders {
		for _, addr := range []isa.Addr{border - 1, border} {
			for _, high := range []bool{false, true} {
				if d := (vm.Defect{Addr: addr, Bit: uint8(i % 8), High: high}); !isHarmless(tetris.Cartridge(t), d) {
					expectNamed(t, 0, d)
				}
			}
		}
	}
}

func TestABadBitOfConstantDataIsNamed(t *testing.T) {
	t.Parallel()
	step := 997
	if harness.Proving() {
		step = 5
	}
	for bit := 0; bit < 8*len(tetris.Cartridge(t).Const); bit += step {
		addr := isa.DataStart + isa.Addr(bit/8)
		expectNamed(t, 0, vm.Defect{Addr: addr, Bit: uint8(bit % 8), High: tetris.Cartridge(t).Const[bit/8]>>(bit%8)&1 == 0})
	}
}

func TestFaultsAreNamedOnSlowConsoles(t *testing.T) {
	t.Parallel()
	for _, d := range defects(t, "reg:15:1:1", "alu:add:0:0", "addr:0:1", "ram:0xF001:7:1", "ram:0xFEFE:0:0", "video:9:0", "audio:3") {
		for _, clock := range []int{170, 6000} {
			expectNamed(t, clock, d)
		}
	}
}

func TestAFaultThatBeginsMidwayIsNamed(t *testing.T) {
	t.Parallel()
	random := seeded(1)
	for i := range 60 {
		d := drawFault(random, vm.Part(i%int(vm.NumParts)))
		d.From = uint64(5 + random.IntN(250))
		if d.Part == vm.PartRAM {
			d.Addr = tetris.Cartridge(t).ConstEnd() + d.Addr%(isa.StackBottom-tetris.Cartridge(t).ConstEnd()) // the test itself stands on the rest
		}
		if !isHarmless(tetris.Cartridge(t), d) {
			expectNamed(t, 0, d)
		}
	}
}

func TestOfSeveralFaultsTheFirstInTheTestsOrderIsNamed(t *testing.T) {
	flipped := func(addr, bit int) string {
		return fmt.Sprintf("ram:%d:%d:%d", addr, bit, ^tetris.Cartridge(t).Const[addr-int(isa.DataStart)]>>bit&1)
	}
	for want, specs := range map[string][]string{
		"FAIL reg r1 bit 0":     {"reg:1:0:1", "reg:2:1:1", "reg:3:15:1", "reg:15:15:0", "alu:xor:0:1", "addr:8:1"},
		"FAIL alu add bit 2":    {"alu:add:2:1", "alu:xor:2:0", "alu:and:2:0", "ram:0xEFFF:0:1"},
		"FAIL addr line 3":      {"addr:3:0", "addr:9:1", "ram:0x7FFF:0:1"},
		"FAIL ram 0x9000 bit 1": {"ram:0x9000:1:1", "ram:0x9000:3:1", "video:0:0"},
		"FAIL ram constants":    {flipped(0x100, 0), flipped(0x200, 2)},
		"FAIL video bit 4":      {"video:4:1", "video:11:0", "audio:0"},
	} {
		if r := selfTest(t, vm.Boot{Defects: defects(t, specs...)}); r.verdict() != want || !r.halted(1) {
			t.Errorf("%v: %s, want %s", specs, r.verdict(), want)
		}
	}
}
