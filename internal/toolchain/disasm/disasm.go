// Package disasm turns a cartridge back into source.
package disasm

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"kocka/cart"
	"kocka/internal/toolchain/syntax"
	"kocka/internal/toolchain/words"
	"kocka/vm/isa"
)

// Source returns assembly that builds to the same code, data and assets as a valid cartridge.
func Source(c *cart.Cartridge) string {
	d := &disassembler{Cartridge: c, taken: map[string]bool{"main": true}, builtins: map[uint16]string{}}
	for _, name := range isa.Names {
		d.taken[name.Name] = true
		if name.Value >= int64(isa.Tiles) && name.Revision() <= c.Revision {
			d.builtins[uint16(name.Value)] = name.Name
		}
	}
	d.nameMemory()
	d.nameAssets()
	d.nameCode()
	if c.Title != "" {
		d.printf("title %s\n", strconv.Quote(c.Title))
	}
	if c.ID != "" {
		d.printf("id %q\n", c.ID)
	}
	if c.Revision != isa.Revision1 {
		d.printf("revision %d\n", c.Revision.Number())
	}
	for bit, name := range c.Buttons {
		if name != "" {
			d.printf("button %s %s\n", isa.ButtonNames[bit], strconv.Quote(name))
		}
	}
	d.variables()
	d.code()
	d.constantData()
	d.assets()
	return strings.TrimPrefix(d.out.String(), "\n")
}

type disassembler struct {
	*cart.Cartridge
	out strings.Builder
	// taken holds the global names in use.
	taken    map[string]bool
	builtins map[uint16]string

	// labels and owners are by code address. An owner is the global label in force.
	labels, owners []string
	// parts lie in order of address.
	parts      []memoryPart
	assetNames []string
}

func (d *disassembler) printf(format string, args ...any) { fmt.Fprintf(&d.out, format, args...) }

// symbols returns the debug information's symbols of some kinds.
func (d *disassembler) symbols(kinds ...cart.SymbolKind) []cart.Symbol {
	if d.Debug == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(d.Debug.Symbols), func(s cart.Symbol) bool { return !slices.Contains(kinds, s.Kind) })
}

// longestName keeps the output within the limit on a source.
const longestName = 32

// unique returns a global name that nothing else has: the wanted one, if it can be.
func (d *disassembler) unique(wanted, fallback string) string {
	name := strings.ReplaceAll(wanted, ".", "_")
	if !syntax.IsName(name) || len(name) > longestName || d.taken[name] || words.Find(name, words.Types) != nil || strings.EqualFold(name, "end") {
		name = fallback
	}
	for d.taken[name] {
		name += "_"
	}
	d.taken[name] = true
	return name
}

func isLocalLabel(name string) bool { return strings.HasPrefix(name, ".") }

// codeTarget returns the code address that an instruction names, or 0.
func codeTarget(in isa.Instr) isa.CodeAddr {
	if in.Op.Info().Class == isa.ClassJump {
		return isa.CodeAddr(in.X.Const)
	}
	return in.Target
}

// nameCode gives a global label to whatever is called or named, and a local one
// to what is only branched to.
func (d *disassembler) nameCode() {
	d.labels, d.owners = make([]string, len(d.Code)+2), make([]string, len(d.Code)+2)
	d.labels[d.Entry] = "main"
	localNames := map[int64]string{}
	for _, s := range d.symbols(cart.SymbolCode) {
		if _, local, isLocal := strings.Cut(s.Name, "."); isLocal && syntax.IsName(local) && len(local) <= longestName {
			localNames[s.Value] = "." + local
		} else if d.labels[s.Value] == "" && int(s.Value) <= len(d.Code) {
			d.labels[s.Value] = d.unique(s.Name, fmt.Sprint("code_", s.Value))
		}
	}
	targets := make([]bool, len(d.labels))
	for _, in := range d.Code {
		if target := codeTarget(in); d.HasCode(target) {
			targets[target] = true
			if d.labels[target] == "" && (in.Op == isa.Call || in.Op == isa.Restart) {
				d.labels[target] = d.unique("", fmt.Sprint("code_", target))
			}
		}
	}
	owner, locals := "", map[string]bool{}
	for addr := 1; addr <= len(d.Code); addr++ {
		name, wanted := localNames[int64(addr)]
		switch {
		case d.labels[addr] == "" && (addr == 1 || !targets[addr] && !d.Code[addr-2].Op.FallsThrough()):
			// Only a pointer can lead here.
			d.labels[addr] = d.unique("", fmt.Sprint("code_", addr))
		case d.labels[addr] == "" && (wanted || targets[addr]):
			if name == "" {
				name = fmt.Sprint(".at_", addr)
			}
			for locals[name] {
				name = fmt.Sprint(name, "_", addr)
			}
			d.labels[addr], locals[name] = name, true
		}
		if label := d.labels[addr]; label != "" && !isLocalLabel(label) {
			owner, locals = label, map[string]bool{}
		}
		d.owners[addr] = owner
	}
}

func (d *disassembler) code() {
	for i, in := range d.Code {
		addr := isa.CodeAddr(i + 1)
		if label := d.labels[addr]; isLocalLabel(label) {
			d.printf("%s:\n", label)
		} else if label != "" {
			d.printf("\n%s:\n", label)
		}
		info := in.Op.Info()
		var operands []string
		for _, operand := range info.Operands {
			if short := info.Class == isa.ClassArithmetic && operand == isa.OperandX && in.X == isa.R(in.Reg); !short {
				operands = append(operands, d.operand(addr, in, operand))
			}
		}
		d.printf("%s\n", strings.TrimRight(fmt.Sprintf("    %-4s %s", info.Name, strings.Join(operands, ", ")), " "))
	}
}

func (d *disassembler) operand(addr isa.CodeAddr, in isa.Instr, operand isa.Operand) string {
	class := in.Op.Info().Class
	v := map[isa.Operand]isa.Value{isa.OperandX: in.X, isa.OperandY: in.Y, isa.OperandN: in.N}[operand]
	switch {
	case operand == isa.OperandMem:
		return d.memoryOperand(in)
	case operand == isa.OperandTarget || class == isa.ClassJump && v.IsConst:
		return d.codeName(addr, codeTarget(in))
	case !v.IsConst:
		return in.OperandText(operand)
	case in.Op == isa.Stb && int16(v.Const) >= math.MinInt8 && int16(v.Const) <= math.MaxUint8:
		return fmt.Sprint(int16(v.Const))
	case in.Op == isa.Stb:
		return fmt.Sprintf("bits(0x%04X)", v.Const)
	case in.Op.ComparesSigned():
		return fmt.Sprint(int16(v.Const))
	case operand == isa.OperandY && (in.Op == isa.Load || in.Op == isa.LoadPart) && int(v.Const) < len(d.Assets):
		return d.assetNames[v.Const]
	case class == isa.ClassBlock && operand == isa.OperandX || in.Op == isa.Copy && operand == isa.OperandY:
		return d.addressName(v.Const)
	case in.Op == isa.And || in.Op == isa.Or || in.Op == isa.Xor || in.Op == isa.Bany || in.Op == isa.Bnone:
		return fmt.Sprintf("0x%02X", v.Const)
	}
	return plainNumber(v.Const)
}

func plainNumber(word uint16) string {
	if small := int16(word); small > -0x100 && small < 0x1000 {
		return fmt.Sprint(small)
	}
	return fmt.Sprintf("0x%04X", word)
}

func (d *disassembler) codeName(from, target isa.CodeAddr) string {
	switch {
	case !d.HasCode(target):
		return fmt.Sprint(target)
	case isLocalLabel(d.labels[target]) && d.owners[target] != d.owners[from]:
		return d.owners[target] + d.labels[target]
	}
	return d.labels[target]
}

func (d *disassembler) memoryOperand(in isa.Instr) string {
	m := in.Mem
	if m.Base == isa.Zero && m.Index == isa.Zero {
		return "[" + d.typedFor(in, d.addressName(m.Offset)) + "]"
	}
	sum := m.Base.String()
	if m.Index != isa.Zero {
		sum += " + " + m.Index.String()
	}
	switch offset := int16(m.Offset); {
	case offset == 0:
	case offset < 0 && offset > -0x20 && d.builtins[m.Offset] == "":
		sum += fmt.Sprint(" - ", -offset)
	case m.Offset < uint16(isa.DataStart):
		sum += fmt.Sprint(" + ", offset)
	default:
		sum = d.addressName(m.Offset) + " + " + sum
	}
	return "[" + d.typedFor(in, sum) + "]"
}

// typedFor keeps a word's load or store among bytes from drawing a warning.
func (d *disassembler) typedFor(in isa.Instr, address string) string {
	part := d.partAt(in.Mem.Offset)
	if (in.Op == isa.Ld || in.Op == isa.St) && part != nil && part.unit == 1 && (part.size == 1 || in.Mem.Base|in.Mem.Index != isa.Zero) {
		return "word(" + address + ")"
	}
	return address
}
