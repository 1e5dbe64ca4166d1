// Package testrun runs the test blocks of a cartridge.
package testrun

import (
	"bytes"

	"kocka/asm"
	"kocka/inspect"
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
	// Cause holds the parts of the Failure.
	Cause Cause
	// Warnings are about expects that held for a doubtful reason.
	Warnings []string
	// Output is the start of what the test and main wrote to the host.
	Output         []byte
	Cycles, Frames uint64
}

// Cause is what made a test fail, and where.
type Cause struct {
	Problem string
	Details []string
	// Backtrace holds the failing instruction, then each call that led to it.
	Backtrace []isa.CodeAddr
}

// Runner runs the tests of a program that was built with [asm.Options.Tests].
type Runner struct {
	program *asm.Program
	m       *vm.Machine
	powerOn vm.State
	reached []bool // by code address, if coverage is wanted
	output  limitedBuffer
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
	r := &Runner{program: program, m: m, powerOn: m.State}
	m.Output = &r.output
	return r, nil
}

// Run runs one test on a freshly powered console.
func (r *Runner) Run(test asm.Test) Result {
	m := r.m
	m.State, r.output = r.powerOn, limitedBuffer{}
	h := newHost(r.program, test, m)
	for !h.ended {
		r.advance(h)
	}
	return Result{Failure: h.failure, Cause: h.cause, Warnings: h.warnings, Output: r.output.Bytes(), Cycles: m.Cycles, Frames: m.Frame}
}

// advance runs to the next stop, and ends the test at a fault or a limit.
func (r *Runner) advance(h *Host) {
	m := r.m
	if m.Phase == vm.BetweenFrames {
		h.StartFrame()
	}
	switch stop := m.RunUntil(vm.Pads{}, MaxCycles); {
	case stop == vm.Breakpoint:
		r.reached[m.PC] = true
		m.SetBreakpoint(m.PC, false)
	case stop == vm.Faulted:
		fault := m.Fault()
		h.end(inspect.FaultReport(r.program.Cartridge, fault), Cause{Problem: "fault: " + fault.Error(), Backtrace: fault.Backtrace})
	case stop != vm.Halted && m.Cycles >= MaxCycles:
		h.endHere("the test did not end within its limit of 200 million cycles")
	case stop != vm.Halted && m.Frame > MaxFrames:
		h.endHere("the test did not end within its limit of 36,000 frames")
	default:
		h.React(stop)
	}
}
