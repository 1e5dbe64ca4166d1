package burnin

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"kocka/cart"
	"kocka/vm"
	"kocka/vm/isa"
)

var arithmetic = func() (ops []isa.Op) {
	for op := range isa.NumOps {
		if op.Info().Class == isa.ClassArithmetic {
			ops = append(ops, op)
		}
	}
	return ops
}()

// drawFault picks any fault of a part, each as likely as another.
func drawFault(random *rand.Rand, part vm.Part) vm.Defect {
	d, bits := vm.Defect{Part: part}, 16
	switch part {
	case vm.PartRAM:
		d.Addr, bits = isa.DataStart+isa.Addr(random.IntN(int(isa.PortsStart-isa.DataStart))), 8
	case vm.PartAddr, vm.PartVideo:
		bits = 15
	case vm.PartReg:
		d.Reg = isa.Reg(1 + random.IntN(isa.NumRegs-1))
	case vm.PartALU:
		d.Op = arithmetic[random.IntN(len(arithmetic))]
	case vm.PartAudio:
		d.Voice = uint8(random.IntN(isa.NumVoices))
		return d
	}
	d.Bit, d.High = uint8(random.IntN(bits)), random.IntN(2) == 1
	return d
}

// isHarmless reports whether a fault cannot change any result: its bit is stuck at the only value that it ever has.
func isHarmless(tetris *cart.Cartridge, d vm.Defect) bool {
	switch {
	case d.Part == vm.PartALU && (d.Op == isa.Slt || d.Op == isa.Sltu):
		return d.Bit > 0 && !d.High
	case d.Part == vm.PartRAM && d.Addr < tetris.ConstEnd():
		return (tetris.Const[d.Addr-isa.DataStart]>>d.Bit&1 == 1) == d.High
	}
	return false
}

// rightVerdict returns the line that names a fault.
func rightVerdict(d vm.Defect) string {
	switch d.Part {
	case vm.PartRAM:
		return fmt.Sprintf("FAIL ram 0x%04X bit %d", uint16(d.Addr), d.Bit)
	case vm.PartAddr:
		return fmt.Sprintf("FAIL addr line %d", d.Bit)
	case vm.PartReg:
		return fmt.Sprintf("FAIL reg r%d bit %d", uint8(d.Reg), d.Bit)
	case vm.PartALU:
		return fmt.Sprintf("FAIL alu %v bit %d", d.Op, d.Bit)
	case vm.PartVideo:
		return fmt.Sprintf("FAIL video bit %d", d.Bit)
	}
	return fmt.Sprintf("FAIL audio voice %d", d.Voice)
}

// Outcome is what the self-test made of a fault.
type Outcome string

// The outcomes. To be named rightly, a fault needs its part, its place and its bit.
const (
	NamedRightly Outcome = "named rightly"
	NamedWrongly Outcome = "named wrongly"
	Crashed      Outcome = "crashed"
	Hung         Outcome = "hung"
	Missed       Outcome = "missed"
)

func (r *run) outcome(d vm.Defect) Outcome {
	switch verdict := r.verdict(); {
	case !r.Ended():
		return Hung
	case r.passed():
		return Missed
	case !r.halted(1) || !strings.HasPrefix(verdict, "FAIL"):
		return Crashed
	case verdict == rightVerdict(d):
		return NamedRightly
	}
	return NamedWrongly
}
