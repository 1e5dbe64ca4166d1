package dap

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	protocol "github.com/google/go-dap"

	"kocka/internal/debug/debugger"
	"kocka/internal/debug/shell"
	"kocka/internal/runner/launch"
	"kocka/internal/text/plain"
	"kocka/roms"
	"kocka/timeline"
)

// Launch is what an editor asks to debug.
type Launch struct {
	Program, Test, Replay, Root, Cwd string
	Engine                           string
	StopOnEntry, Headless, NoDebug   bool
	Seed, Arg, Clock, Save, Fault    words
	Defines                          map[string]words
}

// words is a setting's values: a number, a string, or a list of them. An empty string counts as none.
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
		if word != "" {
			*w = append(*w, word)
		}
	}
	return nil
}

// last returns the value that counts of a setting that takes only one.
func (w words) last() string {
	if len(w) == 0 {
		return ""
	}
	return w[len(w)-1]
}

// config returns what kocka debug would make of the same settings.
func (l *Launch) config() (launch.Config, error) {
	c := launch.Config{Cart: l.Program, Test: l.Test, Replay: l.Replay, Save: l.Save.last(), ReadOnlySave: true, Headless: l.Headless}
	c.Source.Root, c.Boot.Arg = l.Root, l.Arg.last()
	texts := launch.Texts{Seed: l.Seed, Clock: l.Clock, Faults: l.Fault}
	for _, name := range slices.Sorted(maps.Keys(l.Defines)) {
		for _, value := range l.Defines[name] {
			texts.Defines = append(texts.Defines, name+"="+value)
		}
	}
	err := c.Parse(texts)
	if err == nil && l.Engine != "" {
		err = launch.UseEngine(l.Engine)
	}
	return c, err
}

// sourceRoot returns the absolute folder from which the source files are named, or "" if none is known.
func (l *Launch) sourceRoot() string {
	root := l.Root
	if _, builtin := roms.Source(l.Program); root == "" && builtin {
		return ""
	} else if info, err := os.Stat(l.Program); root == "" && err == nil && info.IsDir() {
		root = l.Program
	}
	absolute, _ := filepath.Abs(cmp.Or(root, filepath.Dir(l.Program))) // without it, the sources are served from the cartridge
	return absolute
}

// Target is a cartridge that has been launched.
type Target struct {
	Session *debugger.Session
	// Opening is where debugging starts.
	Opening timeline.Position
}

// Launcher starts a console. It passes warnings to tell.
type Launcher func(config launch.Config, tell func(message string)) (Target, error)

var capabilities = protocol.Capabilities{
	SupportsConfigurationDoneRequest:  true,
	SupportsStepBack:                  true,
	SupportsSteppingGranularity:       true,
	SupportsConditionalBreakpoints:    true,
	SupportsHitConditionalBreakpoints: true,
	SupportsLogPoints:                 true,
	SupportsFunctionBreakpoints:       true,
	SupportsInstructionBreakpoints:    true,
	SupportsDataBreakpoints:           true,
	SupportsEvaluateForHovers:         true,
	SupportsSetVariable:               true,
	SupportsSetExpression:             true,
	SupportsValueFormattingOptions:    true,
	SupportsCompletionsRequest:        true,
	SupportsDisassembleRequest:        true,
	SupportsReadMemoryRequest:         true,
	SupportsWriteMemoryRequest:        true,
	SupportsExceptionInfoRequest:      true,
	SupportsTerminateRequest:          true,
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
			s.respond(r, nil, err)
			if err == nil {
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
	config, err := s.launched.config()
	if err == nil {
		err = os.Chdir(cmp.Or(s.launched.Cwd, "."))
	}
	var target Target
	if err == nil {
		target, err = launcher(config, s.tell)
	}
	if err != nil {
		return errors.New(plain.Text(err.Error()))
	}
	s.session, s.root, s.opening = target.Session, s.launched.sourceRoot(), target.Opening
	s.libraryCopies = map[int]string{}
	s.shell = shell.New(s.session, &s.answer)
	s.session.SetOutput(&plain.Writer{To: output{s.connection, "stdout"}})
	return nil
}

func (s *Server) tell(message string) {
	fmt.Fprintln(output{s.connection, "console"}, plain.Text(message))
}
