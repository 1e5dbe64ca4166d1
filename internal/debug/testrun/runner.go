// Package testrun runs the test blocks of a cartridge.
package testrun

import (
	"bytes"
	"fmt"

	"kocka/asm"
	"kocka/cart"
	"kocka/inspect"
	"kocka/internal/text/plain"
	"kocka/vm"
	"kocka/vm/isa"
)

// The limits on one test, main's share included.
const (
	MaxCycles = 200_000_000
	MaxFrames = 36_000

	maxOutput = 64 << 10 // bytes kept of what it prints
)

// Result is how a test went.
type Result struct {
	// Failure is empty if the test passed. It is safe for a terminal, and has no last newline.
	Failure string
	// Output is the start of what the test and main wrote to the host.
	Output         []byte
	Cycles, Frames uint64
}

// Runner runs the tests of a program that was built with [asm.Options.Tests].
type Runner struct {
	program *asm.Program
	m       *vm.Machine
	globals inspect.Scope
	powerOn vm.State
	reached []bool // by code address, if coverage is wanted

	// pads are the buttons held, and framePads those that the last frame started with.
	pads, framePads vm.Pads
	// other is the program that is not running: main, or meanwhile the test.
	other     thread
	mainEnded bool
	output    limitedBuffer
}

// thread is what the test and main each have of their own. They share the rest of memory.
type thread struct {
	regs  [isa.NumRegs]uint16
	pc    isa.CodeAddr
	depth uint16
	calls [isa.MaxCallDepth]vm.Call
	stack [isa.StackTop - isa.StackBottom]byte
	// sinceWait and overdraft keep one's cycles out of the other's frame.
	sinceWait uint64
	overdraft int64
}

type limitedBuffer struct{ bytes.Buffer }

func (b *limitedBuffer) Write(data []byte) (int, error) {
	b.Buffer.Write(data[:min(len(data), maxOutput-b.Len())])
	return len(data), nil
}

// New returns a runner whose consoles all start with the same settings.
func New(program *asm.Program, boot vm.Boot) (*Runner, error) {
	m, err := vm.New(program.Cartridge, boot)
	if err != nil {
		return nil, err
	}
	r := &Runner{program: program, m: m, globals: inspect.Globals(m), powerOn: m.State}
	m.StopAtBrk, m.Output = true, &r.output
	return r, nil
}

// Run runs one test on a freshly powered console.
func (r *Runner) Run(test asm.Test) Result {
	m := r.m
	m.State, r.mainEnded, r.output = r.powerOn, false, limitedBuffer{}
	r.pads, r.framePads = vm.Pads{}, vm.Pads{}
	r.other = thread{regs: m.Regs, pc: m.PC, depth: m.Depth, calls: m.Calls}
	m.PC = test.Entry
	failure := r.runTest()
	return Result{failure, r.output.Bytes(), m.Cycles, m.Frame}
}

func (r *Runner) runTest() (failure string) {
	for failure == "" {
		var stop vm.Stop
		stop, failure = r.advance()
		switch {
		case stop == vm.Halted && r.cartridge().Code[r.m.PC-1].Op == isa.Ret:
			return ""
		case stop == vm.Halted:
			return r.failure(r.m.Backtrace(), fmt.Sprintf("the console halted with status %d before the test ended", r.m.Status))
		case stop == vm.Brk && failure == "":
			failure = r.runDirective()
		}
	}
	return failure
}

// advance runs to the next stop, and fails at a fault or a limit.
func (r *Runner) advance() (stop vm.Stop, failure string) {
	m := r.m
	if m.Phase == vm.BetweenFrames {
		// A hold shows at once, but its presses belong to the frame that follows.
		m.Held, r.framePads = r.framePads, r.pads
	}
	stop = m.RunUntil(r.pads, MaxCycles)
	for stop == vm.Breakpoint {
		r.reached[m.PC] = true
		m.SetBreakpoint(m.PC, false)
		stop = m.RunUntil(r.pads, MaxCycles)
	}
	switch {
	case stop == vm.Faulted:
		failure = inspect.FaultReport(r.cartridge(), m.Fault())
	case stop == vm.Halted:
	case m.Cycles >= MaxCycles:
		failure = r.failure(m.Backtrace(), "the test did not end within its limit of 200 million cycles")
	case m.Frame > MaxFrames:
		failure = r.failure(m.Backtrace(), "the test did not end within its limit of 36,000 frames")
	}
	return stop, failure
}

// directive returns what the brk that has just run stands for, if anything, and its backtrace.
func (r *Runner) directive() (*asm.Directive, []isa.CodeAddr) {
	trace := r.m.Backtrace()
	trace[0] = r.m.PC - 1
	return r.program.Directives[trace[0]], trace
}

func (r *Runner) runDirective() (failure string) {
	directive, trace := r.directive()
	if directive == nil {
		return ""
	} else if directive.Kind == asm.Expect {
		return r.expect(directive, trace)
	}
	var args [2]uint16
	for i, arg := range directive.Args {
		var err error
		if args[i], err = r.evaluate(arg); err != nil {
			return r.failure(trace, err.Error())
		}
	}
	if directive.Kind == asm.Hold {
		r.pads = vm.Pads{isa.Buttons(args[0]) & isa.AllButtons, isa.Buttons(args[1]) & isa.AllButtons}
		r.m.Held = r.pads
		return ""
	}
	if !r.program.HasMain {
		return r.failure(trace, "frames lets main run, but there is no main; wait ends a frame without one")
	}
	failure = r.runMain(uint64(args[0]))
	if failure != "" {
		failure += "\n  while main ran for " + inspect.Where(r.cartridge(), trace[0]) + ": " + inspect.Statement(r.cartridge(), trace[0])
	}
	return failure
}

// runMain gives main whole frames. The test then goes on as if between two of them.
func (r *Runner) runMain(frames uint64) (failure string) {
	m := r.m
	r.swap()
	m.Phase = vm.BetweenFrames
	for end := m.Frame + frames; m.Frame < end && !r.mainEnded && failure == ""; {
		var stop vm.Stop
		stop, failure = r.advance()
		switch {
		case stop == vm.Halted && m.Status != 0:
			failure = r.failure(m.Backtrace(), fmt.Sprintf("main halted with status %d", m.Status))
		case stop == vm.Halted:
			r.mainEnded = true
		case stop == vm.Brk && failure == "":
			if directive, trace := r.directive(); directive != nil && directive.Kind == asm.Expect {
				failure = r.expect(directive, trace)
			}
		}
	}
	r.swap()
	m.Phase, m.Left = vm.InFrame, max(int64(m.Boot().Clock/isa.FramesPerSecond), 1)
	return failure
}

func (r *Runner) swap() {
	m, next := r.m, r.other
	stack := m.Mem[isa.StackBottom:isa.StackTop]
	r.other = thread{m.Regs, m.PC, m.Depth, m.Calls, [len(next.stack)]byte(stack), m.Cycles - m.CyclesAtWait, min(m.Left, 0)}
	m.Regs, m.PC, m.Depth, m.Calls = next.regs, next.pc, next.depth, next.calls
	m.CyclesAtWait, m.Left = m.Cycles-next.sinceWait, next.overdraft
	copy(stack, next.stack[:])
}

func (r *Runner) cartridge() *cart.Cartridge { return r.program.Cartridge }

// failure describes a problem at the first instruction of a backtrace.
func (r *Runner) failure(trace []isa.CodeAddr, problem string, details ...string) string {
	text := inspect.Report(r.cartridge(), trace[0], problem)
	for _, detail := range details {
		text += "\n  " + plain.Line(detail)
	}
	if len(trace) > 1 {
		text += "\n" + inspect.BacktraceReport(r.cartridge(), trace)
	}
	return text
}
