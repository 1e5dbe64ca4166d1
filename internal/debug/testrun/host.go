package testrun

import (
	"fmt"

	"kocka/asm"
	"kocka/inspect"
	"kocka/internal/text/plain"
	"kocka/vm"
	"kocka/vm/isa"
)

// Host runs one test on a freshly powered console. It holds the pads, does what
// the directives say, and gives the test and main their turns. When the test
// fails, it halts the console at the failing line. It is a [timeline.Host].
type Host struct {
	program *asm.Program
	test    asm.Test
	m       *vm.Machine
	globals inspect.Scope
	progress
	// atFrames holds the progress at the start of each frame, if the console may go back.
	atFrames []progress
	warnings []string
}

// progress is the state of a test that lies outside the console.
type progress struct {
	// input is what is held, and frameInput what the last frame started with.
	input, frameInput vm.Input
	// other is the program that is not running: main, or meanwhile the test. It is nil at power-on.
	other *thread
	// framesLine is the directive for which main is running, until lastFrame, or 0.
	framesLine isa.CodeAddr
	lastFrame  uint64
	mainEnded  bool

	// missed says why the alternatives of the expect that is under way did not hold.
	missed []string

	ended   bool
	failure string
	cause   Cause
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

func newHost(program *asm.Program, test asm.Test, m *vm.Machine) *Host {
	m.StopAtBrk = true
	return &Host{program: program, test: test, m: m, globals: inspect.Globals(m)}
}

// NewHost returns a host that follows its console back to the start of any frame.
func NewHost(program *asm.Program, test asm.Test, m *vm.Machine) *Host {
	h := newHost(program, test, m)
	h.atFrames = []progress{{}}
	return h
}

// Failure returns why the test has failed, or "". It is safe for a terminal, and has no last newline.
func (h *Host) Failure() string { return h.failure }

// MainRuns reports whether it is main's turn.
func (h *Host) MainRuns() bool { return h.framesLine != 0 }

// Directive returns what the brk at addr stands for, or nil.
func (h *Host) Directive(addr isa.CodeAddr) *asm.Directive { return h.program.Directives[addr] }

// StartFrame goes on from between two frames.
func (h *Host) StartFrame() {
	m := h.m
	if h.atFrames != nil {
		h.progress = h.atFrames[m.Frame]
	}
	if h.other == nil {
		h.other = &thread{regs: m.Regs, pc: m.PC, depth: m.Depth, calls: m.Calls}
		m.PC = h.test.Entry
	}
	h.startFrame()
}

func (h *Host) startFrame() {
	m := h.m
	if h.MainRuns() && (m.Frame >= h.lastFrame || h.mainEnded) {
		// The test goes on as if between two of main's frames.
		h.swap()
		h.framesLine = 0
		m.Phase, m.Left = vm.InFrame, max(int64(m.Boot().Clock/isa.FramesPerSecond), 1)
		return
	}
	// A hold shows at once, but its presses belong to the frame that follows.
	h.show(h.frameInput)
	h.frameInput = h.input
	m.StartFrameWith(h.input)
}

// show sets what the console sees as held.
func (h *Host) show(in vm.Input) {
	h.m.Held = in.Pads
	for player, pointer := range in.Pointers {
		h.m.SetPointer(player, pointer)
	}
}

// React does what a stop of the console calls for, and returns the stop that is left.
func (h *Host) React(stop vm.Stop) vm.Stop {
	m := h.m
	if !h.ended && (stop == vm.Brk || stop == vm.Halted) {
		if stop == vm.Brk {
			h.runDirective()
		} else {
			h.noteHalt()
		}
		stop = [...]vm.Stop{vm.BetweenFrames: vm.FrameEnded, vm.InFrame: vm.Stepped, vm.HasHalted: vm.Halted}[m.Phase]
	}
	if h.atFrames != nil && m.Phase == vm.BetweenFrames {
		h.atFrames = append(h.atFrames, make([]progress, max(0, int(m.Frame)+1-len(h.atFrames)))...)
		h.atFrames[m.Frame] = h.progress
	}
	return stop
}

func (h *Host) noteHalt() {
	switch m := h.m; {
	case h.MainRuns() && m.Status == 0:
		h.mainEnded = true
		h.startFrame()
	case h.MainRuns():
		h.endHere(fmt.Sprintf("main halted with status %d", m.Status))
	case h.program.Cartridge.Code[m.PC-1].Op == isa.Ret:
		h.end("", Cause{})
	default:
		h.endHere(fmt.Sprintf("the console halted with status %d before the test ended", m.Status))
	}
}

func (h *Host) end(failure string, cause Cause) {
	c := h.program.Cartridge
	if h.MainRuns() {
		failure += "\n  while main ran for " + inspect.Where(c, h.framesLine) + ": " + inspect.Statement(c, h.framesLine)
	}
	h.ended, h.failure, h.cause = true, failure, cause
}

// runDirective does what the brk that has just run stands for, if anything.
func (h *Host) runDirective() {
	m := h.m
	directive := h.Directive(m.PC - 1)
	switch {
	case directive == nil:
	case directive.Kind == asm.Expect || directive.Kind == asm.Alternative:
		h.expect(directive)
	case h.MainRuns():
	case directive.Kind == asm.Frames && !h.program.HasMain:
		h.fail("frames lets main run, but there is no main; wait ends a frame without one")
	default:
		h.drive(directive)
	}
}

func (h *Host) drive(directive *asm.Directive) {
	m := h.m
	args := make([]uint16, len(directive.Args))
	for i, arg := range directive.Args {
		v, err := h.evaluate(arg)
		if err != nil {
			h.fail(err.Error())
			return
		}
		args[i] = uint16(v.Int())
	}
	switch directive.Kind {
	case asm.Hold:
		h.input.Pads = vm.Pads{isa.Buttons(args[0]) & isa.AllButtons, isa.Buttons(args[1]) & isa.AllButtons}
		h.show(h.input)
	case asm.Pointer:
		pointer := &h.input.Pointers[0]
		if args[3] == 2 {
			pointer = &h.input.Pointers[1]
		}
		*pointer = vm.Pointer{X: int16(args[0]), Y: int16(args[1]), Buttons: isa.PointerButtons(args[2])}
		h.show(h.input)
	default:
		h.framesLine, h.lastFrame = m.PC-1, m.Frame+uint64(args[0])
		h.swap()
		m.Phase = vm.BetweenFrames
		h.startFrame()
	}
}

func (h *Host) swap() {
	m, next := h.m, h.other
	stack := m.Mem[isa.StackBottom:isa.StackTop]
	h.other = &thread{m.Regs, m.PC, m.Depth, m.Calls, [len(next.stack)]byte(stack), m.Cycles - m.CyclesAtWait, min(m.Left, 0)}
	m.Regs, m.PC, m.Depth, m.Calls = next.regs, next.pc, next.depth, next.calls
	m.CyclesAtWait, m.Left = m.Cycles-next.sinceWait, next.overdraft
	copy(stack, next.stack[:])
}

// fail halts the console at the directive that has just run.
func (h *Host) fail(problem string, details ...string) {
	m := h.m
	m.PC, m.Phase, m.Status = m.PC-1, vm.HasHalted, 1
	h.endHere(problem, details...)
}

// endHere ends the test with a problem at the console's next instruction.
func (h *Host) endHere(problem string, details ...string) {
	trace := h.m.Backtrace()
	text := inspect.Report(h.program.Cartridge, trace[0], problem)
	for _, detail := range details {
		text += "\n  " + plain.Line(detail)
	}
	if len(trace) > 1 {
		text += "\n" + inspect.BacktraceReport(h.program.Cartridge, trace)
	}
	h.end(text, Cause{problem, details, trace})
}
