package asm

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"kocka/cart"
	"kocka/internal/text/plain"
	"kocka/vm/isa"
)

// Listing returns each instruction of a valid cartridge, with its address and
// its encoding, beside the line that it came from; and then what lies where in
// memory. It is safe to show in a terminal.
func Listing(c *cart.Cartridge) string {
	var out strings.Builder
	lines := map[int][]string{}
	for i, in := range c.Code {
		addr := isa.CodeAddr(i + 1)
		if proc := c.Debug.ProcAt(addr); proc != nil && proc.First == addr {
			fmt.Fprintf(&out, "\n%s:\n", plain.Line(proc.Name))
		}
		row := fmt.Sprintf("%5d  %016X  %s", addr, in.Encode(), in)
		if line, known := c.Debug.LineAt(addr); known && line.Starts {
			if lines[line.File] == nil {
				lines[line.File] = strings.Split(c.Debug.Files[line.File].Text, "\n")
			}
			if text := lines[line.File]; line.Line <= len(text) {
				row = fmt.Sprintf("%-56s ; %.200s: %.200s", row, c.Debug.Where(line.Pos), strings.TrimSpace(text[line.Line-1]))
			}
		}
		out.WriteString(plain.Line(row) + "\n")
	}
	if c.Debug != nil {
		listMemory(&out, c.Debug)
	}
	return strings.TrimPrefix(out.String(), "\n")
}

func listMemory(out *strings.Builder, debug *cart.Debug) {
	symbols := slices.DeleteFunc(slices.Clone(debug.Symbols), func(s cart.Symbol) bool { return !s.InMemory() })
	slices.SortStableFunc(symbols, func(x, y cart.Symbol) int { return cmp.Compare(x.Value, y.Value) })
	for i, s := range symbols {
		if i == 0 {
			out.WriteString("\naddress  bytes\n")
		}
		kind := map[cart.SymbolKind]string{cart.SymbolData: "data", cart.SymbolVar: "var", cart.SymbolSave: "save"}[s.Kind]
		row := fmt.Sprintf(" 0x%04X  %5d  %s %s: %.200s", s.Value, debug.Type(s.Type).Size, kind, s.Name, debug.TypeName(s.Type))
		out.WriteString(plain.Line(row) + "\n")
	}
}
