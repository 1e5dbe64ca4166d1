// Package report puts a fault and its backtrace into words. Package inspect is its
// public face; it stands apart so that the web player need not link the expressions.
package report

import (
	"fmt"
	"strings"

	"kocka/cart"
	"kocka/internal/text/plain"
	"kocka/vm"
	"kocka/vm/isa"
)

// maxCalls is how many calls are shown from each end of a deep backtrace.
const maxCalls = 10

// Fault returns a fault's place and cause, its source line and its
// backtrace. Like every report, it is safe for a terminal and has no last newline.
func Fault(c *cart.Cartridge, fault *vm.Fault) string {
	trace := fault.Backtrace
	for len(trace) > 1 && InSupport(c, trace[0]) {
		trace = trace[1:]
	}
	return Problem(c, trace[0], "fault: "+fault.Error()) + "\n" + Backtrace(c, trace)
}

// Problem returns a problem at an instruction, after its place and above its source line.
func Problem(c *cart.Cartridge, addr isa.CodeAddr, problem string) string {
	text := Where(c, addr) + ": " + plain.Line(problem) + "\n    " + Statement(c, addr)
	if line, ok := c.Debug.LineAt(addr); ok && line.Origin != line.Pos {
		text += fmt.Sprintf("\n  in a macro, at %s: %s", plain.Line(c.Debug.Where(line.Origin)), sourceLine(c, line.Origin))
	}
	return text
}

// Backtrace returns a line for each address that [vm.Machine.Backtrace] gave.
func Backtrace(c *cart.Cartridge, trace []isa.CodeAddr) string {
	if hidden := len(trace) - 2*maxCalls; hidden > 1 {
		return fmt.Sprintf("%s\n  ... %d more calls\n%s", Backtrace(c, trace[:maxCalls]), hidden, Backtrace(c, trace[maxCalls+hidden:]))
	}
	lines := make([]string, len(trace))
	for i, addr := range trace {
		lines[i] = "  at " + Where(c, addr)
		if proc := c.Debug.ProcAt(addr); proc != nil {
			lines[i] = fmt.Sprintf("  at %s (%s)", plain.Line(proc.Name), Where(c, addr))
		}
	}
	return strings.Join(lines, "\n")
}

// Where returns the "file:line" of an instruction, or its address in a stripped cartridge.
func Where(c *cart.Cartridge, addr isa.CodeAddr) string {
	if line, ok := c.Debug.LineAt(addr); ok {
		return plain.Line(c.Debug.Where(line.Pos))
	}
	return fmt.Sprintf("instruction %d", addr)
}

// Statement returns the source line of an instruction, or its disassembly in a stripped cartridge.
func Statement(c *cart.Cartridge, addr isa.CodeAddr) string {
	if line, ok := c.Debug.LineAt(addr); ok {
		return sourceLine(c, line.Pos)
	} else if c.HasCode(addr) {
		return c.Code[addr-1].String()
	}
	return ""
}

func sourceLine(c *cart.Cartridge, pos cart.Pos) string {
	return plain.Line(fmt.Sprintf("%.200s", strings.TrimSpace(c.Debug.SourceLine(pos))))
}

// InSupport reports whether an instruction is in the run-time support of funcs, such as the division of reals.
func InSupport(c *cart.Cartridge, addr isa.CodeAddr) bool {
	proc := c.Debug.ProcAt(addr)
	return proc != nil && strings.HasPrefix(proc.Name, "runtime.")
}
