// Package report words a console's fault for people. What it returns is safe for a terminal.
package report

import (
	"fmt"
	"strings"

	"kocka/cart"
	"kocka/internal/text/plain"
	"kocka/vm"
	"kocka/vm/isa"
)

// maxCalls is how many lines of backtrace are shown from either end of a deep one.
const maxCalls = 10

// Fault returns the fault's place and cause, then its source line, then the
// backtrace, with no last newline.
func Fault(c *cart.Cartridge, fault *vm.Fault) string {
	site := fault.Backtrace[0]
	lines := []string{Place(c, site) + ": fault: " + fault.Error(), "    " + Statement(c, site)}
	if line, ok := c.Debug.LineAt(site); ok && line.Origin != line.Pos {
		lines = append(lines, fmt.Sprintf("  in a macro, at %s: %s", plain.Line(c.Debug.Where(line.Origin)), source(c, line.Origin)))
	}
	return strings.Join(append(lines, Backtrace(c, fault.Backtrace)...), "\n")
}

// Backtrace returns a line for each address, innermost first.
func Backtrace(c *cart.Cartridge, trace []isa.CodeAddr) []string {
	var lines []string
	for i, addr := range trace {
		if hidden := len(trace) - 2*maxCalls; hidden > 1 && i >= maxCalls && i < maxCalls+hidden {
			if i == maxCalls {
				lines = append(lines, fmt.Sprintf("  ... %d more calls", hidden))
			}
			continue
		}
		line := "  at " + Place(c, addr)
		if proc := c.Debug.ProcAt(addr); proc != nil {
			line = fmt.Sprintf("  at %s (%s)", plain.Line(proc.Name), Place(c, addr))
		}
		lines = append(lines, line)
	}
	return lines
}

// Place returns the "file:line" of an instruction, or its address in a stripped cartridge.
func Place(c *cart.Cartridge, addr isa.CodeAddr) string {
	if line, ok := c.Debug.LineAt(addr); ok {
		return plain.Line(c.Debug.Where(line.Pos))
	}
	return fmt.Sprintf("instruction %d", addr)
}

// Statement returns the source line of an instruction, or its disassembly in a stripped cartridge.
func Statement(c *cart.Cartridge, addr isa.CodeAddr) string {
	if line, ok := c.Debug.LineAt(addr); ok {
		return source(c, line.Pos)
	}
	return c.Code[addr-1].String()
}

func source(c *cart.Cartridge, pos cart.Pos) string {
	return plain.Line(fmt.Sprintf("%.200s", strings.TrimSpace(c.Debug.SourceLine(pos))))
}
