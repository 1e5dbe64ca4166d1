package shell

import (
	"slices"
	"strings"

	"kocka/internal/debug/debugger"
	"kocka/vm"
	"kocka/vm/isa"
)

type group string

const (
	moving   group = "Moving"
	stopping group = "Stopping"
	looking  group = "Looking"
	changing group = "Changing"
	other    group = "Other"
)

// command is one row of the table that dispatch, help and completion all read.
type command struct {
	group group
	name  string
	// aliases are gdb's and Delve's names for it. Any start of the name that no other shares also works.
	aliases string
	// usage shows the arguments. It starts with / if the command takes a modifier.
	usage, summary string
	run            func(*Shell, request) error
	// completes lists what the first argument can be; if nil, it is an expression.
	completes func(*Shell) []string
}

const (
	forward  = debugger.Forward
	backward = debugger.Backward
)

func commands() []command {
	return []command{
		{moving, "continue", "c cont", "[N]", "run until something stops it, N times", moveBy(debugger.Continue, forward), nil},
		{moving, "step", "s", "[N]", "go to the next line, into calls", moveBy(debugger.Step, forward), nil},
		{moving, "next", "n", "[N]", "go to the next line, over calls", moveBy(debugger.Next, forward), nil},
		{moving, "finish", "fin stepout so", "", "run until the selected call returns", moveBy(debugger.Finish, forward), nil},
		{moving, "stepi", "si step-instruction", "[N]", "run one instruction", moveBy(debugger.StepInstruction, forward), nil},
		{moving, "nexti", "ni next-instruction", "[N]", "run one instruction, or a whole call", moveBy(debugger.NextInstruction, forward), nil},
		{moving, "frames", "", "[N]", "run to the start of the Nth frame from here", moveByFrames(forward), nil},
		{moving, "until", "u advance", "PLACE", "run to a place", moveUntil(forward), places},
		{moving, "reverse-continue", "rc rewind rw", "[N]", "go back until something stops it", moveBy(debugger.Continue, backward), nil},
		{moving, "reverse-step", "rs", "[N]", "go back a line, into calls", moveBy(debugger.Step, backward), nil},
		{moving, "reverse-next", "rn", "[N]", "go back a line, over calls", moveBy(debugger.Next, backward), nil},
		{moving, "reverse-finish", "rf rfin", "", "go back to where the selected call was made", moveBy(debugger.Finish, backward), nil},
		{moving, "reverse-stepi", "rsi", "[N]", "undo one instruction", moveBy(debugger.StepInstruction, backward), nil},
		{moving, "reverse-nexti", "rni", "[N]", "undo one instruction, or a whole call", moveBy(debugger.NextInstruction, backward), nil},
		{moving, "reverse-frames", "", "[N]", "go back N frames", moveByFrames(backward), nil},
		{moving, "reverse-until", "ru", "PLACE", "go back to a place", moveUntil(backward), places},
		{moving, "goto", "", "frame N|start|end|write", "jump through the history; write is the one that who found", (*Shell).jump, words(destinations...)},
		{moving, "run", "r", "", "go to the start, and continue", (*Shell).rerun, nil},
		{moving, "restart", "start", "", "go to the start", (*Shell).restart, nil},

		{stopping, "break", "b br", "[PLACE|frame N] [if EXPR]", "stop at a place, or when a frame starts", breakAt(false), places},
		{stopping, "tbreak", "tb", "[PLACE|frame N] [if EXPR]", "stop at a place, only once", breakAt(true), places},
		{stopping, "watch", "w wa", "[-changed] EXPR [if EXPR]", "stop at each write to a variable, or each that changes it", watchFor(vm.Write), nil},
		{stopping, "rwatch", "", "EXPR [if EXPR]", "stop at each read", watchFor(vm.Read), nil},
		{stopping, "awatch", "", "EXPR [if EXPR]", "stop at each read or write", watchFor(vm.Read | vm.Write), nil},
		{stopping, "catch", "", "uninit [if EXPR]", "stop at each read of a variable that nothing has written", (*Shell).catch, words("uninit")},
		{stopping, "condition", "cond", "ID [EXPR]", "set or remove the condition of a point", (*Shell).condition, nil},
		{stopping, "delete", "d del clearall", "[ID...]", "delete points, or all of them", (*Shell).delete, nil},
		{stopping, "clear", "", "PLACE|ID", "delete the breakpoints at a place", (*Shell).clear, places},
		{stopping, "disable", "dis", "[ID...]", "turn points off, but keep them", switchPoints(true), nil},
		{stopping, "enable", "en", "[ID...]", "turn points on again", switchPoints(false), nil},
		{stopping, "breakpoints", "bp", "", "list the points", (*Shell).listPoints, nil},

		{looking, "print", "p inspect", "/F EXPR", "show a value; F is x, t (binary), d, u, c or s (string)", (*Shell).print, nil},
		{looking, "who", "", "[-changed] EXPR", "find the last write to a place or to pixel X, Y of the canvas, or the last that changed it; who screen X, Y finds what put a pixel of the picture there", (*Shell).who, nil},
		{looking, "whatis", "ptype", "EXPR", "show a value's type and where it lives", (*Shell).whatis, nil},
		{looking, "display", "", "[EXPR]", "show a value at every stop", (*Shell).display, nil},
		{looking, "undisplay", "", "[N]", "stop showing one, or all", (*Shell).undisplay, nil},
		{looking, "backtrace", "bt where stack", "[N]", "list the calls, with their arguments and locals", (*Shell).backtrace, nil},
		{looking, "frame", "f", "[N]", "select call N of the backtrace", (*Shell).selectCall, nil},
		{looking, "up", "", "[N]", "select the caller", selectBy(+1), nil},
		{looking, "down", "", "[N]", "select the callee", selectBy(-1), nil},
		{looking, "locals", "", "", "show the selected call's arguments and locals", (*Shell).locals, nil},
		{looking, "args", "", "", "show the selected call's arguments", (*Shell).arguments, nil},
		{looking, "registers", "regs", "", "show the registers", (*Shell).registers, nil},
		{looking, "variables", "vars globals", "[TEXT]", "show the variables whose names contain TEXT", (*Shell).variables, nil},
		{looking, "list", "l ls", "[PLACE]", "show source", (*Shell).list, places},
		{looking, "disassemble", "disas disass", "[PLACE]", "show instructions", (*Shell).disassemble, places},
		{looking, "examine", "x memory examinemem", "/NFU ADDRESS", "show N units of memory; U is b or w", (*Shell).examine, nil},
		{looking, "view", "", "WHAT [PALETTE] [FILE.png]", "show source, code, screen, tiles, back, front, sprites or palettes", (*Shell).view, words(viewNames()...)},
		{looking, "history", "", "", "show the current frame and cycle, and how long the history is", (*Shell).history, nil},
		{looking, "info", "i", "WHAT", "show breakpoints, locals, args, registers and so on, as in gdb", (*Shell).info, words(infoNames()...)},

		{changing, "set", "", "EXPR = VALUE", "change a variable, a register or memory; starts a new future", branching((*Shell).set), nil},
		{changing, "hold", "pad pads", "[BUTTONS[, BUTTONS]]", "hold buttons on pads 1 and 2, as in hold LEFT A; starts a new future", branching((*Shell).hold), words(isa.ButtonNames[:]...)},
		{changing, "pointer", "", "[X, Y[, BUTTONS[, PLAYER]]]", "put the pointer somewhere, as in pointer 160, 90, POINTER_LEFT; starts a new future", branching((*Shell).pointer), nil},
		{changing, "forget", "", "", "forget the history ahead, to play on from here", (*Shell).forget, nil},

		{other, "record", "", "[FILE]", "write the run up to here as a recording", (*Shell).record, words()},
		{other, "help", "h ?", "[COMMAND]", "explain a command, expressions or keys", (*Shell).help, helpTopics},
		{other, "quit", "q exit", "", "leave the debugger", func(*Shell, request) error { return ErrQuit }, nil},
	}
}

func (c command) needsArguments() bool {
	usage := c.usage
	if strings.HasPrefix(usage, "/") {
		_, usage = cutWord(usage)
	}
	for strings.HasPrefix(usage, "[-") {
		_, usage = cutWord(usage)
	}
	return usage != "" && usage[0] != '['
}

func (c command) form() string {
	if modifier, rest := cutWord(c.usage); strings.HasPrefix(modifier, "/") {
		return c.name + "[" + modifier + "] " + rest
	}
	return strings.TrimSpace(c.name + " " + c.usage)
}

func commandNames() (names []string) {
	for _, c := range commands() {
		names = append(names, c.name)
	}
	return names
}

func find(word string) (command, error) {
	all := commands()
	index := slices.IndexFunc(all, func(c command) bool { return slices.Contains(strings.Fields(c.aliases), word) })
	if index >= 0 {
		return all[index], nil
	}
	name, err := choose("command", word, commandNames())
	if err != nil {
		return command{}, err
	}
	return all[slices.Index(commandNames(), name)], nil
}
