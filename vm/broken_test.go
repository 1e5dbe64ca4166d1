package vm

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"kocka/cart"
	"kocka/test/randcart"
	"kocka/vm/isa"
)

// brokenModel is a broken console as the manual words it: its cells hold what
// was written, and a defect acts whenever one is read.
type brokenModel struct {
	*model
	defects []Defect
	frame   uint64
	cells   [isa.MemorySize]byte
}

func (b *brokenModel) forced(word int, matches func(Defect) bool) int {
	for _, d := range b.defects {
		if d.From <= b.frame && matches(d) {
			word = word&^(1<<d.Bit) | asBit(d.High)<<d.Bit
		}
	}
	return word
}

func (b *brokenModel) cellOf(addr int) int {
	return b.forced(addr, func(d Defect) bool { return d.Part == PartAddr && addr < 0x8000 })
}

func (b *brokenModel) read(addr int) byte {
	cell := b.cellOf(addr)
	return byte(b.forced(int(b.cells[cell]), func(d Defect) bool { return d.Part == PartRAM && int(d.Addr) == cell }))
}

func (b *brokenModel) readRegs() {
	for r := range b.regs {
		b.regs[r] = uint16(b.forced(int(b.regs[r]), func(d Defect) bool { return d.Part == PartReg && int(d.Reg) == r }))
	}
}

// step hands the healthy model what the instruction reads, and takes from it what it wrote.
func (b *brokenModel) step(read, written Span) {
	for addr := int(read.Addr); addr < read.end(); addr++ {
		b.mem[addr] = b.read(addr)
	}
	in := b.cart.Code[b.pc-1]
	b.readRegs()
	b.model.step()
	b.set(in.Reg, b.forced(int(b.regs[in.Reg]), func(d Defect) bool { return d.Part == PartALU && d.Op == in.Op }))
	for addr := int(written.Addr); addr < written.end() && b.cause == 0; addr++ {
		b.cells[b.cellOf(addr)] = b.mem[addr]
	}
}

// busyCartridge works on a few addresses and registers, so that random defects meet what it does.
func busyCartridge(random *rand.Rand) *cart.Cartridge {
	c := randcart.Lively(random, 200)
	for i := range c.Code {
		switch in := &c.Code[i]; {
		case in.Mem.Offset >= uint16(isa.PortsStart):
			*in = isa.Instr{Op: isa.Copy, X: isa.K(uint16(0x200 + random.IntN(16))), Y: isa.K(0x100), N: isa.K(uint16(random.IntN(0x140)))}
		case in.Op == isa.And && in.Y.Const == 0x3FFF:
			in.Y.Const = 0x400F
		}
	}
	return c
}

func randomDefect(random *rand.Rand, part Part) Defect {
	d := Defect{Part: part, Bit: uint8(random.IntN(15)), High: random.IntN(2) == 0, From: uint64(random.IntN(3))}
	switch part {
	case PartRAM:
		d.Addr, d.Bit = []isa.Addr{0x100, 0x200, 0x4200, isa.StackTop - 4}[random.IntN(4)]+isa.Addr(random.IntN(4)), d.Bit%8
	case PartReg:
		d.Reg = isa.Reg(1 + random.IntN(15))
	case PartALU:
		d.Op = isa.Add + isa.Op(random.IntN(int(isa.Sltu-isa.Add)+1))
	}
	return d
}

func TestBrokenProcessorsAndMemoryAgainstTheModel(t *testing.T) {
	for _, parts := range [][]Part{
		{PartRAM}, {PartAddr}, {PartReg}, {PartALU}, {PartAddr, PartAddr, PartAddr}, {PartRAM, PartRAM, PartAddr, PartReg, PartALU},
	} {
		t.Run(fmt.Sprint(parts), func(t *testing.T) {
			const runs = 20
			changed := 0
			for seed := range runs {
				random := seeded(seed)
				c := busyCartridge(random)
				var defects []Defect
				for len(defects) < len(parts) {
					d := randomDefect(random, parts[len(defects)])
					if !slices.ContainsFunc(defects, func(other Defect) bool { return other.Part == d.Part && other.Bit == d.Bit }) {
						defects = append(defects, d)
					}
				}
				changed += asBit(compareWithModel(t, c, defects))
			}
			if changed < runs/5 {
				t.Errorf("the defects mattered in only %d runs", changed)
			}
		})
	}
}

// compareWithModel runs a few frames, and reports whether the defects made a difference.
func compareWithModel(t *testing.T, c *cart.Cartridge, defects []Defect) (changed bool) {
	healthy := powerOn(t, c, Boot{})
	run, stepped := powerOn(t, c, Boot{Defects: defects}), powerOn(t, c, Boot{Defects: defects})
	want := &brokenModel{model: newModel(healthy), defects: defects, cells: healthy.Mem}
	for ; want.frame < 4 && !run.Ended(); want.frame++ {
		healthy.RunFrame(Pads{})
		run.RunFrame(Pads{})
		for stop := Stepped; stop == Stepped; stop = stepped.Step(Pads{}) {
			stepped.StartFrame(Pads{})
			want.step(stepped.NextAccess())
		}
		want.readRegs()
		if run.State != stepped.State {
			t.Fatalf("%v: running and stepping differ in frame %d", defects, want.frame)
		}
		if run.Regs != want.regs || run.Cause != want.cause || int(run.PC) != want.pc {
			t.Fatalf("%v: frame %d: %v at %d with %x, want %v at %d with %x", defects, want.frame, run.Cause, run.PC, run.Regs, want.cause, want.pc, want.regs)
		}
		for addr := int(isa.DataStart); addr < int(isa.PortsStart); addr++ {
			if run.Mem[addr] != want.read(addr) {
				t.Fatalf("%v: frame %d: %#x reads %#x, want %#x", defects, want.frame, addr, run.Mem[addr], want.read(addr))
			}
		}
		changed = changed || run.State != healthy.State
	}
	return changed
}

func broken(t *testing.T, specs ...string) (boot Boot) {
	t.Helper()
	for _, spec := range specs {
		d, err := ParseDefect(spec)
		if err != nil {
			t.Fatal(err)
		}
		boot.Defects = append(boot.Defects, d)
	}
	return boot
}

func TestAStuckColourBitShowsInEveryPixel(t *testing.T) {
	for bit := range 15 {
		for value := range 2 {
			m := running(t, broken(t, fmt.Sprintf("video:%d:%d", bit, value)), isa.Instr{Op: isa.Wait})
			for i := range m.Mem[isa.Tiles:isa.StackBottom] {
				m.Mem[int(isa.Tiles)+i] = byte(scramble(uint64(i) * randomStep))
			}
			var picture Picture
			m.Draw(&picture)
			for y := bit; y < isa.ScreenHeight; y += 45 {
				for x, got := range picture[y] {
					if want := modelPixel(&m.State, x, y)&^(1<<bit) | Color(value<<bit); got != want {
						t.Fatalf("bit %d at %d: pixel %d,%d is %#x, want %#x", bit, value, x, y, got, want)
					}
				}
			}
			if m.Peek(isa.VideoSum) != sumOf(&picture) {
				t.Errorf("bit %d at %d: VIDEO_SUM is not the broken picture's", bit, value)
			}
		}
	}
}

func TestADeadVoiceSoundsLikeOneThatWasNeverTriggered(t *testing.T) {
	chord := func(boot Boot, without int) (*Machine, *Samples) {
		m, samples := running(t, boot, isa.Instr{Op: isa.Wait}), new(Samples)
		for voice := range isa.NumVoices {
			m.writePort(voicePort(voice, isa.VoicePitch), uint16(60+4*voice)<<8)
			m.writePort(voicePort(voice, isa.VoiceVolume), 200)
			m.writePort(voicePort(voice, isa.VoiceTrigger), flag(voice != without))
		}
		m.Sound(samples)
		return m, samples
	}
	_, whole := chord(Boot{}, -1)
	for voice := range isa.NumVoices {
		m, got := chord(broken(t, fmt.Sprint("audio:", voice)), -1)
		if _, want := chord(Boot{}, voice); *got != *want || *got == *whole || m.Peek(isa.AudioSum) != sumOf(want) {
			t.Errorf("voice %d: the sound or its sum is not that of the other three", voice)
		}
	}
}

func TestALateDefectHealsWhenAnEarlierStateComesBack(t *testing.T) {
	m := running(t, broken(t, "reg:1:4:1@2"), isa.Instr{Op: isa.Mov, Reg: 1}, isa.Instr{Op: isa.Wait}, isa.Instr{Op: isa.Jmp, X: isa.K(1)})
	start := m.State
	for range 2 {
		m.State = start
		for frame, want := range []uint16{0, 0, 16, 16} {
			m.RunFrame(Pads{})
			if m.Regs[1] != want {
				t.Errorf("frame %d left r1 = %d, want %d", frame, m.Regs[1], want)
			}
		}
	}
}

func TestWritesFromOutsideMeetTheDefectsToo(t *testing.T) {
	m := running(t, broken(t, "ram:0x9000:0:0", "addr:3:1", "reg:2:15:1"), isa.Instr{Op: isa.Wait})
	m.Poke(0x9000, []byte{0xFF})
	m.Poke(0x200, []byte{7})
	m.SetReg(2, 1)
	if m.Mem[0x9000] != 0xFE || m.Mem[0x208] != 7 || m.Regs[2] != 0x8001 {
		t.Errorf("the byte is %#x, the alias %d and the register %#x", m.Mem[0x9000], m.Mem[0x208], m.Regs[2])
	}
}

func TestDefectSpecs(t *testing.T) {
	for spec, want := range map[string]string{
		"ram:256:7:1": "ram:0x0100:7:1", "RAM:0xfeff:0:0@010": "ram:0xFEFF:0:0@10", "addr:14:0": "addr:14:0",
		"reg:15:15:1": "reg:15:15:1", "reg:r5:0:1": "reg:5:0:1", "reg:sp:0:1": "reg:15:0:1",
		"alu:MULHU:3:0@0": "alu:mulhu:3:0", "video:14:1": "video:14:1", "audio:3@60": "audio:3@60",
	} {
		if d, err := ParseDefect(spec); err != nil || d.String() != want || d.Validate() != nil {
			t.Errorf("%s reads as %v and %v, want %s", spec, d, err, want)
		}
	}
	for spec, want := range map[string]string{
		"": "no such part", "rom:1:1": "no such part", "ram": "the address is missing",
		"ram:0xFF:0:0": "from 0x0100 to 0xFEFF", "ram:0xFF00:0:0": "from 0x0100 to 0xFEFF", "ram:0x200:8:0": "from 0 to 7",
		"addr:15:0": `the line is "15"`, "reg:0:0:0": "from 1 to 15", "reg:16:0:0": "from 1 to 15", "reg:1:16:0": "from 0 to 15",
		"reg:1:0:2": "the stuck value", "alu:mov:0:0": `"mov" is not an arithmetic instruction: add sub mul`, "video:15:0": "from 0 to 14",
		"audio:4": "from 0 to 3", "audio:1:1": "too many fields", "audio:1@": "the frame", "audio:1@-1": "the frame", "audio:1@2@3": "the frame",
	} {
		if _, err := ParseDefect(spec); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), DefectForms) {
			t.Errorf("%q gives %v, want %q and the forms", spec, err, want)
		}
	}
}

func FuzzParseDefect(f *testing.F) {
	for _, spec := range []string{"ram:0x200:3:1@5", "addr:1:0", "reg:sp:1:1", "alu:mul:0:1", "video:2:0", "audio:1"} {
		f.Add(spec)
	}
	f.Fuzz(func(t *testing.T, spec string) {
		if d, err := ParseDefect(spec); err == nil {
			if again, err := ParseDefect(d.String()); again != d || err != nil {
				t.Errorf("%q is %v, which reads as %v and %v", spec, d, again, err)
			}
		}
	})
}
