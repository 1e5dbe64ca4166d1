package disasm

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"kocka/cart"
	"kocka/vm/isa"
)

// memoryPart is a stretch of constant data, of variables or of the save.
type memoryPart struct {
	name, keyword string
	start, size   int
	// unit is 2 if it is written out as words, and otherwise 1.
	unit int
	// named is set if the name comes from the debug information.
	named bool
}

// nameMemory cuts each region of memory into parts, by the symbols that lie in it.
func (d *disassembler) nameMemory() {
	symbols := d.symbols(cart.SymbolData, cart.SymbolVar, cart.SymbolSave)
	slices.SortStableFunc(symbols, func(x, y cart.Symbol) int { return cmp.Compare(x.Value, y.Value) })
	for _, region := range []memoryPart{
		{keyword: "data", start: int(isa.DataStart), size: len(d.Const)},
		{keyword: "var", start: int(d.ConstEnd()), size: d.VarSize},
		{keyword: "save", start: int(isa.Save), size: d.SaveSize},
	} {
		next, end := region.start, region.start+region.size
		add := func(name string, size, unit int) {
			if size > 0 {
				unique := d.unique(name, fmt.Sprintf("%s_%04X", region.keyword, next))
				d.parts = append(d.parts, memoryPart{unique, region.keyword, next, size, unit, name != ""})
				next += size
			}
		}
		for _, s := range symbols {
			if start, size := int(s.Value), d.Debug.Type(s.Type).Size; start >= next && start+size <= end {
				add("", start-next, 1)
				add(s.Name, size, d.unitOf(s.Type))
			}
		}
		add("", end-next, 1)
	}
}

func (d *disassembler) unitOf(id cart.TypeID) int {
	t := d.Debug.Type(id)
	for t.Kind == cart.KindArray {
		t = d.Debug.Type(t.Elem)
	}
	return 2 - t.Size%2
}

func (d *disassembler) partAt(address uint16) *memoryPart {
	index, found := slices.BinarySearchFunc(d.parts, int(address), func(part memoryPart, address int) int {
		if address >= part.start+part.size {
			return -1
		}
		return max(part.start-address, 0)
	})
	if !found || !d.parts[index].named {
		return nil
	}
	return &d.parts[index]
}

func (d *disassembler) addressName(address uint16) string {
	plus := func(name string, offset int) string {
		if offset == 0 {
			return name
		}
		return fmt.Sprint(name, " + ", offset)
	}
	if part := d.partAt(address); part != nil {
		return plus(part.name, int(address)-part.start)
	}
	if port := d.Revision.PortAt(isa.Addr(address)); port != nil {
		return plus(port.Name, int(address)-int(port.Addr))
	}
	for _, start := range []isa.Addr{isa.BootArg, isa.PortsStart, isa.Save, isa.StackBottom, isa.Palette, isa.Sprites, isa.MapFront, isa.MapBack, isa.Tiles} {
		if isa.Addr(address) >= start && start != isa.PortsStart {
			return plus(d.builtins[uint16(start)], int(address)-int(start))
		} else if isa.Addr(address) >= start {
			break
		}
	}
	return fmt.Sprintf("0x%04X", address)
}

func (part memoryPart) typeName() string { return [...]string{1: "byte", 2: "word"}[part.unit] }

func (d *disassembler) variables() {
	keyword := "data"
	for _, part := range d.parts {
		if part.keyword != keyword {
			keyword = part.keyword
			d.printf("\n")
		}
		if keyword != "data" && part.size == part.unit {
			d.printf("%s %s: %s\n", keyword, part.name, part.typeName())
		} else if keyword != "data" {
			d.printf("%s %s: %s[%d]\n", keyword, part.name, part.typeName(), part.size/part.unit)
		}
	}
}

func (d *disassembler) constantData() {
	for _, part := range d.parts {
		if part.keyword == "data" {
			d.printf("\ndata %s\n", part.name)
			d.rows(d.Const[part.start-int(isa.DataStart):][:part.size], part)
			d.printf("end\n")
		}
	}
}

func (d *disassembler) rows(data []byte, part memoryPart) {
	const rowSize = 16
	for len(data) > 0 {
		size := textLength(data)
		if size > 0 && part.unit == 1 {
			d.printf("    byte %s, 0\n", strconv.Quote(string(data[:size-1])))
			data = data[size:]
			continue
		}
		var values []string
		for size = 0; size < min(rowSize, len(data)) && (size == 0 || part.unit == 2 || textLength(data[size:]) == 0); size += part.unit {
			if part.unit == 1 {
				values = append(values, fmt.Sprintf("0x%02X", data[size]))
			} else {
				values = append(values, fmt.Sprintf("0x%04X", binary.LittleEndian.Uint16(data[size:])))
			}
		}
		d.printf("    %s %s\n", part.typeName(), strings.Join(values, ", "))
		data = data[size:]
	}
}

// textLength returns the size, with its zero, of the readable string that starts data, or 0.
func textLength(data []byte) int {
	const shortest, longest = 3, 100
	length := bytes.IndexFunc(data[:min(len(data), longest)], func(r rune) bool { return (r < ' ' || r > '~') && r != '\n' })
	if length < shortest || data[length] != 0 {
		return 0
	}
	return length + 1
}

func (d *disassembler) nameAssets() {
	wanted := map[int64]string{}
	for _, s := range d.symbols(cart.SymbolAsset) {
		wanted[s.Value] = s.Name
	}
	for i := range d.Assets {
		d.assetNames = append(d.assetNames, d.unique(wanted[int64(i)], fmt.Sprint("asset_", i)))
	}
}

// assets writes base64, which does not count toward the limit on a source.
func (d *disassembler) assets() {
	const rowSize = 72
	for i, data := range d.Assets {
		d.printf("\nasset %s = base64\n", d.assetNames[i])
		for row := range slices.Chunk(data, rowSize) {
			d.printf("    \"%s\"\n", base64.StdEncoding.EncodeToString(row))
		}
		d.printf("end\n")
	}
}
