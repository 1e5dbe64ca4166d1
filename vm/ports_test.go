package vm

import (
	"strings"
	"testing"

	"kocka/cart"
	"kocka/vm/isa"
)

func at(addr isa.Addr) isa.Mem { return isa.Mem{Offset: uint16(addr)} }

func load(reg isa.Reg, addr isa.Addr) isa.Instr {
	return isa.Instr{Op: isa.Ld, Reg: reg, Mem: at(addr)}
}

func store(addr isa.Addr, word uint16) isa.Instr {
	return isa.Instr{Op: isa.St, Mem: at(addr), X: isa.K(word)}
}

func fill(size uint16) isa.Instr { return isa.Instr{Op: isa.Fill, X: isa.K(0x200), N: isa.K(size)} }

var (
	wait   = isa.Instr{Op: isa.Wait}
	repeat = isa.Instr{Op: isa.Jmp, X: isa.K(1)}
)

func running(t testing.TB, boot Boot, code ...isa.Instr) *Machine {
	t.Helper()
	return powerOn(t, &cart.Cartridge{Entry: 1, Code: code}, boot)
}

func TestWhatPortsRead(t *testing.T) {
	for _, test := range []struct {
		name string
		boot Boot
		code []isa.Instr
		want uint16
	}{
		{"FRAME", Boot{}, []isa.Instr{wait, wait, load(1, isa.Frame)}, 2},
		{"CYCLES_LO", Boot{}, []isa.Instr{fill(23), wait, load(1, isa.CyclesLo)}, 4},
		{"CYCLES_HI", Boot{}, []isa.Instr{load(1, isa.VideoSum), load(1, isa.VideoSum), load(1, isa.CyclesHi)}, 200_000 >> 16},
		{"AUDIO_SUM's cost", Boot{}, []isa.Instr{load(1, isa.AudioSum), load(1, isa.CyclesLo)}, 5000},
		{"FRAME_CYCLES", Boot{}, []isa.Instr{fill(800), wait, fill(8 * 63), load(1, isa.FrameCycles)}, 4},
		// SplitMix64's second result from this seed is 3203168211198807973.
		{"RANDOM", Boot{Seed: 1234567}, []isa.Instr{load(1, isa.Random), load(1, isa.Random)}, 3203168211198807973 >> 48},
		{"BOOT_ARG", Boot{Arg: "abc"}, []isa.Instr{load(1, isa.BootArg+1)}, 'b' | 'c'<<8},
		{"SAVE", Boot{Save: []byte{1, 2}}, []isa.Instr{load(1, isa.Save)}, 0x201},
		{"a byte store", Boot{}, []isa.Instr{store(isa.BackX, 0x1234), {Op: isa.Stb, Mem: at(isa.BackX), X: isa.K(0x5678)}, load(1, isa.BackX)}, 0x1278},
		{"a byte load", Boot{}, []isa.Instr{store(isa.BackX, 0x12F4), {Op: isa.Ldsb, Reg: 1, Mem: at(isa.BackX)}}, 0xFFF4},
		{"the envelope", Boot{}, []isa.Instr{store(isa.VoiceDecay+48, 1000), store(isa.VoiceTrigger+48, 1), wait, wait, load(1, isa.VoiceTrigger+48)}, 63535},
		{"a slide", Boot{}, []isa.Instr{store(isa.VoicePitch, 30), store(isa.VoiceSlide, 0xFFEC), store(isa.VoiceTrigger, 1), wait, wait, load(1, isa.VoicePitch)}, 0},
	} {
		m := running(t, test.boot, append(test.code, isa.Instr{Op: isa.Halt, X: isa.R(1)})...)
		for m.RunFrame(Pads{}) == FrameEnded {
		}
		if m.Phase != HasHalted || m.Status != test.want {
			t.Errorf("%s: got %#x and fault %v, want %#x", test.name, m.Status, m.Fault(), test.want)
		}
	}
}

func TestFrameCyclesSaturates(t *testing.T) {
	m := running(t, Boot{}, load(1, isa.FrameCycles), repeat)
	for range 6 {
		m.RunFrame(Pads{})
	}
	if m.Regs[1] != 0xFFFF {
		t.Errorf("FRAME_CYCLES is %d", m.Regs[1])
	}
}

func TestASlowFrameLosesNoPress(t *testing.T) {
	m := running(t, Boot{Clock: 600}, fill(8*25), load(1, isa.Pad2Pressed), load(2, isa.Pad2), wait, load(3, isa.Pad2Pressed), wait)
	for _, held := range []isa.Buttons{isa.BtnA, isa.BtnB, isa.BtnUp, isa.BtnUp | isa.BtnX | 0xF000} {
		m.RunFrame(Pads{0, held})
	}
	if got, want := [3]uint16(m.Regs[1:]), [3]uint16{uint16(isa.BtnA | isa.BtnB | isa.BtnUp), uint16(isa.BtnUp), uint16(isa.BtnX)}; got != want {
		t.Errorf("read %x, want %x", got, want)
	}
}

func TestCyclesInFrames(t *testing.T) {
	for _, test := range []struct {
		name   string
		clock  int
		code   []isa.Instr
		frames int
		want   uint64
	}{
		{"a full frame", 0, []isa.Instr{repeat}, 1, 200_000},
		{"a clock that 60 does not divide", 1001, []isa.Instr{repeat}, 120, 2002},
		{"wait loses what is left", 0, []isa.Instr{wait, repeat}, 3, 5},
		{"an overdraft", 600, []isa.Instr{fill(8 * 34), repeat}, 3, 35},
		{"an overdraft paid back", 600, []isa.Instr{fill(8 * 34), {Op: isa.Jmp, X: isa.K(2)}}, 4, 40},
	} {
		m := running(t, Boot{Clock: test.clock}, test.code...)
		for range test.frames {
			m.RunFrame(Pads{})
		}
		if m.Cycles != test.want || m.Frame != uint64(test.frames) {
			t.Errorf("%s: %d cycles in %d frames, want %d", test.name, m.Cycles, m.Frame, test.want)
		}
	}
}

func TestFaultWording(t *testing.T) {
	for want, in := range map[string]isa.Instr{
		"bad port: PAD1 cannot be written":                                  store(isa.Pad1, 1),
		"bad port: OUT_NUM cannot be read":                                  load(1, isa.OutNum),
		"bad port: read of 2 bytes at 0xFF21, where there is no port":       load(1, isa.BackX+1),
		"bad port: write of 2 bytes at 0xFEFF runs into the ports":          store(0xFEFF, 1),
		"bad port: write of 2 bytes at 0xFF20 runs into the ports":          {Op: isa.Fill, X: isa.K(uint16(isa.BackX)), N: isa.K(2)},
		"bad address: read of 2 bytes at 0xFFFF wraps past 0xFFFF":          load(1, 0xFFFF),
		"bad address: write of 2 bytes at 0x0004; nothing lies below":       store(4, 1),
		"write to constant data: write of 2 bytes at 0xFFE0":                store(isa.BootArg, 1),
		"outside the code: call to code address 0; the code is 1-1":         {Op: isa.Call},
		"outside the code: the program ran past its last instruction":       {Op: isa.Nop},
		"bad asset: there is no asset 0; the cartridge has 0":               {Op: isa.Load, X: isa.K(0x200)},
		"call stack overflow: calls are nested more than 256 deep":          {Op: isa.Call, X: isa.K(1)},
		"data stack underflow: pop r5 with sp at 0xF000; the stack is 0xE5": {Op: isa.Pop, Regs: 1 << 5},
	} {
		m := running(t, Boot{}, in)
		if m.RunFrame(Pads{}) != Faulted || !strings.HasPrefix(m.Fault().Error(), want) {
			t.Errorf("%v gave %v, want %s", in, m.Fault(), want)
		}
	}
}

func TestTheLongestProgramRunsOffItsEnd(t *testing.T) {
	m := running(t, Boot{}, make([]isa.Instr, isa.MaxInstructions)...)
	m.RunFrame(Pads{})
	if m.Cause != OutsideCode || m.Cycles != isa.MaxInstructions || m.Fault().Backtrace[0] != isa.MaxInstructions {
		t.Errorf("%v after %d cycles", m.Fault(), m.Cycles)
	}
}

func TestBrkStopsOnlyWhenAsked(t *testing.T) {
	m := running(t, Boot{}, isa.Instr{Op: isa.Brk}, wait, repeat)
	if stop := m.RunFrame(Pads{}); stop != FrameEnded {
		t.Errorf("got %v", stop)
	}
	m.StopAtBrk = true
	if stop := m.RunFrame(Pads{}); stop != Brk || m.PC != 2 {
		t.Errorf("got %v at %d", stop, m.PC)
	}
}
