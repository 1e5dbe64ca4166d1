package dap

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	protocol "github.com/google/go-dap"

	"kocka/internal/debug/debugger"
	"kocka/internal/debug/shell"
	"kocka/internal/text/plain"
	"kocka/timeline"
)

// Launch is what an editor asks to debug.
type Launch struct {
	Program, Replay, Root, Cwd     string
	StopOnEntry, Headless, NoDebug bool
	Seed, Arg, Clock, Save, Fault  words
	Defines                        map[string]words
}

// words is a flag's values: a number, a string, or a list of them.
type words []string

func (w *words) UnmarshalJSON(data []byte) error {
	items := []json.RawMessage{data}
	if data[0] == '[' || data[0] == 'n' {
		if err := json.Unmarshal(data, &items); err != nil {
			return err
		}
	}
	for _, item := range items {
		word := string(item) // a number keeps all its digits
		if item[0] == '"' {
			_ = json.Unmarshal(item, &word) // the whole message was valid
		}
		*w = append(*w, word)
	}
	return nil
}

// CommandLine returns the launch as the arguments of kocka debug.
func (l Launch) CommandLine() (args []string) {
	add := func(flag string, values ...string) {
		for _, value := range values {
			if value != "" {
				args = append(args, flag+value)
			}
		}
	}
	add("--seed=", l.Seed...)
	add("--arg=", l.Arg...)
	add("--clock=", l.Clock...)
	add("--save=", l.Save...)
	add("--fault=", l.Fault...)
	add("--root=", l.Root)
	add("--replay=", l.Replay)
	for _, name := range slices.Sorted(maps.Keys(l.Defines)) {
		add("-D="+name+"=", l.Defines[name]...)
	}
	add("--headless=", fmt.Sprint(l.Headless))
	args = append(args, "--")
	add("", l.Program)
	return args
}

// Target is a cartridge that has been launched.
type Target struct {
	Session *debugger.Session
	// Root is the absolute folder from which its source files are named, or "" if none is known.
	Root string
	// Opening is where debugging starts.
	Opening timeline.Position
}

// Launcher starts a console. It passes warnings to tell.
type Launcher func(launch Launch, tell func(message string)) (Target, error)

var capabilities = protocol.Capabilities{
	SupportsConfigurationDoneRequest: true,
	SupportsStepBack:                 true,
	SupportsSteppingGranularity:      true,
	SupportsConditionalBreakpoints:   true,
	SupportsFunctionBreakpoints:      true,
	SupportsInstructionBreakpoints:   true,
	SupportsDataBreakpoints:          true,
	SupportsEvaluateForHovers:        true,
	SupportsSetVariable:              true,
	SupportsSetExpression:            true,
	SupportsValueFormattingOptions:   true,
	SupportsCompletionsRequest:       true,
	SupportsDisassembleRequest:       true,
	SupportsReadMemoryRequest:        true,
	SupportsWriteMemoryRequest:       true,
	SupportsExceptionInfoRequest:     true,
	SupportsTerminateRequest:         true,
	ExceptionBreakpointFilters: []protocol.ExceptionBreakpointsFilter{
		{Filter: uninitFilter, Label: "Reads of unwritten variables"},
		{Filter: haltFilter, Label: "Halt", Description: "Stop when the program halts, so that you can still go back."},
	},
}

// AwaitLaunch serves until launcher has started a console, which it calls on this
// goroutine. The session is nil if the editor has left before that.
func (s *Server) AwaitLaunch(launcher Launcher) (*debugger.Session, error) {
	for r := range s.requests {
		switch r.Command {
		case "initialize":
			result, err := handle((*Server).initialize)(s, r)
			s.respond(r, result, err)
		case "launch":
			err := s.launch(r, launcher)
			if s.respond(r, nil, err); err == nil {
				s.event("initialized", nil)
				return s.session, nil
			}
		case "disconnect", "terminate":
			s.respond(r, nil, nil)
			return nil, nil
		default:
			s.respond(r, nil, fmt.Errorf("there is nothing to answer %.80q about: a launch comes first", r.Command))
		}
	}
	return nil, s.readErr
}

// editor holds the part of initialize that matters here.
type editor struct {
	// Left out, each of these is true.
	LinesStartAt1, ColumnsStartAt1 *bool
	SupportsInvalidatedEvent       bool
}

func (s *Server) initialize(args editor) (body, error) {
	s.canInvalidate = args.SupportsInvalidatedEvent
	if args.LinesStartAt1 != nil && !*args.LinesStartAt1 {
		s.lineShift = -1
	}
	if args.ColumnsStartAt1 != nil && !*args.ColumnsStartAt1 {
		s.firstColumn = 0
	}
	return capabilities, nil
}

func (s *Server) launch(r request, launcher Launcher) error {
	s.launched = Launch{}
	if err := decode(r, &s.launched); err != nil {
		return err
	} else if s.launched.Program == "" && s.launched.Replay == "" {
		return errors.New(`a launch needs a "program": a .kasm or .k16 file, or a built-in name`)
	}
	target, err := launcher(s.launched, s.tell)
	if err != nil {
		return errors.New(plain.Text(err.Error()))
	}
	s.session, s.root, s.opening = target.Session, target.Root, target.Opening
	s.shell = shell.New(s.session, &s.answer)
	s.printed = bufio.NewWriter(&plain.Writer{To: output{s.connection, "stdout"}})
	s.session.Timeline.Output = byLine{s.printed}
	return nil
}

func (s *Server) tell(message string) {
	fmt.Fprintln(output{s.connection, "console"}, plain.Text(message))
}
