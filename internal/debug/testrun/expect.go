package testrun

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"kocka/asm"
	"kocka/cart"
	"kocka/inspect"
	"kocka/internal/text/plain"
	"kocka/vm/isa"
)

// comparison gives the words of a branch, and the orders of its two sides for which it is taken.
type comparison struct {
	phrase   string
	orders   []int
	unsigned bool
}

var comparisons = map[isa.Op]comparison{
	isa.Beq:   {"be ==", []int{0}, false},
	isa.Bne:   {"be !=", []int{-1, 1}, false},
	isa.Blt:   {"be <", []int{-1}, false},
	isa.Ble:   {"be <=", []int{-1, 0}, false},
	isa.Bgt:   {"be >", []int{1}, false},
	isa.Bge:   {"be >=", []int{0, 1}, false},
	isa.Bltu:  {"be u<", []int{-1}, true},
	isa.Bleu:  {"be u<=", []int{-1, 0}, true},
	isa.Bgtu:  {"be u>", []int{1}, true},
	isa.Bgeu:  {"be u>=", []int{0, 1}, true},
	isa.Bany:  {phrase: "have one of the bits of"},
	isa.Bnone: {phrase: "have none of the bits of"},
}

// expect fails with the first comparison that does not hold in each row.
func (h *Host) expect(directive *asm.Directive) {
	misses := slices.Clip(h.missed)
	h.missed = nil
	for _, row := range directive.Cond {
		miss, err := h.firstMiss(row)
		if err != nil {
			h.fail(err.Error())
		}
		if miss == "" {
			return
		}
		misses = append(misses, miss)
	}
	if directive.Kind == asm.Alternative {
		h.missed = misses
	} else {
		h.fail("expect failed", misses...)
	}
}

func (h *Host) firstMiss(row []asm.Comparison) (string, error) {
	for _, c := range row {
		left, err := h.evaluate(c.Left)
		if err != nil {
			return "", err
		}
		right, err := h.evaluate(c.Right)
		if err != nil {
			return "", err
		}
		if !holds(c, left, right) {
			return fmt.Sprintf("%s is %s, but should %s %s", c.Left.Source, show(c.Left, left), comparisons[c.Branch].phrase, show(c.Right, right)), nil
		}
		h.checkSigns(c, left, right)
	}
	return "", nil
}

func isTyped(operand asm.Operand) bool { return operand.Type != nil }

// holds compares typed values by what they are, and a proc's words as its if would.
func holds(c asm.Comparison, left, right inspect.Value) bool {
	x, y, size := left.Raw(), right.Raw(), max(left.Type.Size, right.Type.Size, 2)
	mask := int64(1)<<(8*size) - 1
	order, kind := inspect.Compare(left, right), comparisons[c.Branch]
	switch {
	case c.Branch == isa.Bany || c.Branch == isa.Bnone:
		return (x&y&mask != 0) == (c.Branch == isa.Bany)
	case kind.unsigned, size == 2 && (c.Branch == isa.Beq || c.Branch == isa.Bne):
		order = cmp.Compare(x&mask, y&mask)
	case !isTyped(c.Left):
		order = cmp.Compare(int16(x), int16(y))
	}
	return slices.Contains(kind.orders, order)
}

// checkSigns warns of a comparison that holds only because a word variable of 32,768 or more counts
// as negative. Against 0 or a negative number, that is what the author means.
func (h *Host) checkSigns(c asm.Comparison, left, right inspect.Value) {
	kind := comparisons[c.Branch]
	operand, word, other := c.Left, left, right
	if int16(word.Raw()) >= 0 {
		operand, word, other = c.Right, right, left
	}
	ordered := kind.orders != nil && !kind.unsigned && c.Branch != isa.Beq && c.Branch != isa.Bne
	if !ordered || isTyped(c.Left) || int16(word.Raw()) >= 0 || int16(other.Raw()) <= 0 || word.Place != inspect.InMemory {
		return
	}
	if path := h.globals.Path(word.Addr); path == nil || path[len(path)-1].Type.Kind != cart.KindUnsigned {
		return
	}
	prefix := inspect.Where(h.program.Cartridge, h.m.PC-1) + ": warning: "
	if !slices.ContainsFunc(h.warnings, func(warning string) bool { return strings.HasPrefix(warning, prefix) }) {
		text := fmt.Sprintf("%s is %d, which this comparison reads as %d; compare with u< or u>, or declare it as an sword", operand.Source, word.Raw(), int16(word.Raw()))
		h.warnings = append(h.warnings, prefix+plain.Line(text))
	}
}

// show gives a value with its type, and a plain word in each way that its reader may think of it.
func show(operand asm.Operand, v inspect.Value) string {
	switch word := uint16(v.Raw()); {
	case isTyped(operand):
		return fmt.Sprintf("%v (%s)", v, operand.Type.Name)
	case int16(word) < 0:
		return fmt.Sprintf("%d (0x%04X, or %d)", word, word, int16(word))
	case word > 0xFF:
		return fmt.Sprintf("%d (0x%04X)", word, word)
	default:
		return fmt.Sprint(word)
	}
}

func (h *Host) evaluate(operand asm.Operand) (inspect.Value, error) {
	low, err := h.word(operand)
	if err != nil || !isTyped(operand) {
		return low, err
	}
	var high inspect.Value
	if operand.High != nil {
		high, err = h.word(*operand.High)
	}
	return inspect.Number(*operand.Type, high.Raw()<<16|int64(uint16(low.Raw()))), err
}

// loaded gives the type that each load reads.
var loaded = map[isa.Op]cart.TypeID{isa.Ld: cart.Word, isa.Ldb: cart.Byte, isa.Ldsb: cart.SByte}

func (h *Host) word(operand asm.Operand) (inspect.Value, error) {
	sum := h.m.Regs[operand.Sum.Base] + h.m.Regs[operand.Sum.Index] + operand.Sum.Offset
	addr, t := isa.Addr(sum), h.program.Cartridge.Debug.Type(loaded[operand.Op])
	if operand.Op == isa.Mov {
		return inspect.Number(t, int64(sum)), nil
	}
	v, err := h.globals.At(int64(addr), t)
	if port := isa.PortAt(addr); err != nil || addr >= isa.PortsStart && addr < isa.BootArg && (port == nil || port.Direction&isa.Readable == 0) {
		return v, fmt.Errorf("cannot read 0x%04X, where there is neither memory nor a port to read", sum)
	}
	return v, nil
}
