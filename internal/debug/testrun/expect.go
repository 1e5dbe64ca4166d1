package testrun

import (
	"fmt"

	"kocka/asm"
	"kocka/cart"
	"kocka/vm/isa"
)

// comparisons gives the words and the meaning of each branch.
var comparisons = map[isa.Op]struct {
	phrase string
	holds  func(a, x uint16) bool
}{
	isa.Beq:   {"be ==", func(a, x uint16) bool { return a == x }},
	isa.Bne:   {"be !=", func(a, x uint16) bool { return a != x }},
	isa.Blt:   {"be <", func(a, x uint16) bool { return int16(a) < int16(x) }},
	isa.Ble:   {"be <=", func(a, x uint16) bool { return int16(a) <= int16(x) }},
	isa.Bgt:   {"be >", func(a, x uint16) bool { return int16(a) > int16(x) }},
	isa.Bge:   {"be >=", func(a, x uint16) bool { return int16(a) >= int16(x) }},
	isa.Bltu:  {"be u<", func(a, x uint16) bool { return a < x }},
	isa.Bleu:  {"be u<=", func(a, x uint16) bool { return a <= x }},
	isa.Bgtu:  {"be u>", func(a, x uint16) bool { return a > x }},
	isa.Bgeu:  {"be u>=", func(a, x uint16) bool { return a >= x }},
	isa.Bany:  {"have one of the bits of", func(a, x uint16) bool { return a&x != 0 }},
	isa.Bnone: {"have none of the bits of", func(a, x uint16) bool { return a&x == 0 }},
}

// expect fails with the first comparison that does not hold in each row.
func (r *Runner) expect(directive *asm.Directive, trace []isa.CodeAddr) (failure string) {
	var misses []string
	for _, row := range directive.Cond {
		miss, err := r.firstMiss(row)
		if err != nil {
			return r.failure(trace, err.Error())
		} else if miss == "" {
			return ""
		}
		misses = append(misses, miss)
	}
	return r.failure(trace, "expect failed", misses...)
}

func (r *Runner) firstMiss(row []asm.Comparison) (string, error) {
	for _, c := range row {
		left, err := r.evaluate(c.Left)
		if err != nil {
			return "", err
		}
		right, err := r.evaluate(c.Right)
		if err != nil {
			return "", err
		}
		if comparison := comparisons[c.Branch]; !comparison.holds(left, right) {
			return fmt.Sprintf("%s is %s, but should %s %s", c.Left.Source, show(left), comparison.phrase, show(right)), nil
		}
	}
	return "", nil
}

// show gives a word in each way that its reader may think of it.
func show(word uint16) string {
	switch {
	case int16(word) < 0:
		return fmt.Sprintf("%d (0x%04X, or %d)", word, word, int16(word))
	case word > 0xFF:
		return fmt.Sprintf("%d (0x%04X)", word, word)
	}
	return fmt.Sprint(word)
}

func (r *Runner) evaluate(operand asm.Operand) (uint16, error) {
	sum := r.m.Regs[operand.Sum.Base] + r.m.Regs[operand.Sum.Index] + operand.Sum.Offset
	addr := isa.Addr(sum)
	if operand.Op == isa.Mov {
		return sum, nil
	}
	v, err := r.globals.At(int64(addr), r.cartridge().Debug.Type(loaded[operand.Op]))
	if port := isa.PortAt(addr); err != nil || addr >= isa.PortsStart && addr < isa.BootArg && (port == nil || port.Direction&isa.Readable == 0) {
		return 0, fmt.Errorf("cannot read 0x%04X, where there is neither memory nor a port to read", sum)
	}
	return uint16(v.Int()), nil
}

// loaded gives the type that each load reads.
var loaded = map[isa.Op]cart.TypeID{isa.Ld: cart.Word, isa.Ldb: cart.Byte, isa.Ldsb: cart.SByte}
