package inspect

import (
	"kocka/cart"
	"kocka/internal/report"
	"kocka/vm"
	"kocka/vm/isa"
)

// FaultReport returns a fault's place and cause, its source line and its
// backtrace. Like every report, it is safe for a terminal and has no last newline.
func FaultReport(c *cart.Cartridge, fault *vm.Fault) string { return report.Fault(c, fault) }

// Report returns a problem at an instruction, after its place and above its source line.
func Report(c *cart.Cartridge, addr isa.CodeAddr, problem string) string {
	return report.Problem(c, addr, problem)
}

// BacktraceReport returns a line for each address that [vm.Machine.Backtrace] gave.
func BacktraceReport(c *cart.Cartridge, trace []isa.CodeAddr) string {
	return report.Backtrace(c, trace)
}

// Where returns the "file:line" of an instruction, or its address in a stripped cartridge.
func Where(c *cart.Cartridge, addr isa.CodeAddr) string { return report.Where(c, addr) }

// Statement returns the source line of an instruction, or its disassembly in a stripped cartridge.
func Statement(c *cart.Cartridge, addr isa.CodeAddr) string { return report.Statement(c, addr) }

// InSupport reports whether an instruction is in the run-time support of funcs, such as the division of reals.
func InSupport(c *cart.Cartridge, addr isa.CodeAddr) bool { return report.InSupport(c, addr) }
