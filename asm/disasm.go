package asm

import (
	"kocka/cart"
	"kocka/internal/toolchain/disasm"
	"kocka/internal/toolchain/source"
)

// Disassemble returns source that assembles, on its own, to the same code, data
// and assets as a valid cartridge. It uses the debug information's names where
// there are any. The text is safe to show in a terminal.
func Disassemble(c *cart.Cartridge) string {
	text := disasm.Source(c)
	if c.Debug != nil && len(text)-source.EmbeddedSize([]byte(text)) > MaxSourceSize {
		return disasm.Source(c.Stripped()) // the names make it too long
	}
	return text
}
