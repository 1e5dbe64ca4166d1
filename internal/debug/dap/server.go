// Package dap serves the debugger to editors, by the Debug Adapter Protocol.
//
// One goroutine reads requests, and ends with the input. Serve handles them one
// at a time, and owns the session, but while it has lent that to a job: a move,
// or a command of the debug console. A request that comes during a move
// interrupts it, is answered, and lets it go on.
package dap

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	protocol "github.com/google/go-dap"

	"kocka/internal/debug/debugger"
	"kocka/internal/debug/shell"
	"kocka/timeline"
)

// theThread is the console's one processor.
const theThread = 1

// Server is a conversation with one editor, about one cartridge.
type Server struct {
	*connection
	// lineShift is what the editor's line numbers have more than the source's.
	lineShift, firstColumn int
	canInvalidate          bool

	launched Launch
	session  *debugger.Session
	root     string
	// libraryCopies holds, by file, the path of each library source that has been looked for on disk.
	libraryCopies map[int]string
	opening       timeline.Position
	shell         *shell.Shell
	// answer takes what a command of the debug console prints.
	answer strings.Builder

	// groups holds the points that each request for breakpoints last set.
	groups     map[string]group
	watchables map[string]watchable
	stopAtHalt bool
	// containers[n-1] is what variablesReference n stands for, until the next move.
	containers []container

	// next is the job that a handler has asked for, which starts once it is answered.
	next *job
}

// job is work that may take long.
type job struct {
	run func(ctx context.Context)
	// finish reports on it, on the server's goroutine.
	finish func()
	// resumable is set if running it again takes it up where it was interrupted.
	resumable bool
	// stays is set if it leaves the program where it is, so that the editor's references to variables hold.
	stays bool
}

// New starts to read requests.
func New(in io.Reader, out io.Writer) *Server {
	return &Server{connection: connect(in, out), firstColumn: 1, groups: map[string]group{}, watchables: map[string]watchable{}}
}

type handler func(*Server, request) (body, error)

// handle makes a handler of a method that takes a request's arguments.
func handle[Arguments any](method func(*Server, Arguments) (body, error)) handler {
	return func(s *Server, r request) (body, error) {
		var args Arguments
		if err := decode(r, &args); err != nil {
			return nil, err
		}
		return method(s, args)
	}
}

func decode[Arguments any](r request, args *Arguments) error {
	if r.Arguments == nil {
		return nil
	} else if err := json.Unmarshal(r.Arguments, args); err != nil {
		return fmt.Errorf("the arguments of %s are wrong: %w", r.Command, err)
	}
	return nil
}

var handlers = map[string]handler{
	"configurationDone": (*Server).begin,
	"threads":           (*Server).threads,
	"pause":             func(*Server, request) (body, error) { return nil, nil },

	"continue":        moveBy(debugger.Continue, debugger.Continue, debugger.Forward),
	"reverseContinue": moveBy(debugger.Continue, debugger.Continue, debugger.Backward),
	"next":            moveBy(debugger.Next, debugger.NextInstruction, debugger.Forward),
	"stepIn":          moveBy(debugger.Step, debugger.StepInstruction, debugger.Forward),
	"stepOut":         moveBy(debugger.Finish, debugger.Finish, debugger.Forward),
	"stepBack":        moveBy(debugger.Next, debugger.StepInstruction, debugger.Backward),

	"setBreakpoints":            handle((*Server).setBreakpoints),
	"setFunctionBreakpoints":    handle((*Server).setFunctionBreakpoints),
	"setInstructionBreakpoints": handle((*Server).setInstructionBreakpoints),
	"setExceptionBreakpoints":   handle((*Server).setExceptionBreakpoints),
	"dataBreakpointInfo":        handle((*Server).dataBreakpointInfo),
	"setDataBreakpoints":        handle((*Server).setDataBreakpoints),

	"stackTrace":    handle((*Server).stackTrace),
	"source":        handle((*Server).source),
	"exceptionInfo": (*Server).exceptionInfo,
	"scopes":        handle((*Server).scopes),
	"variables":     handle((*Server).variables),
	"setVariable":   handle((*Server).setVariable),
	"setExpression": handle((*Server).setExpression),
	"evaluate":      (*Server).evaluate,
	"completions":   handle((*Server).completions),
	"disassemble":   handle((*Server).disassemble),
	"readMemory":    handle((*Server).readMemory),
	"writeMemory":   handle((*Server).writeMemory),
}

// Serve answers requests after a launch, until the editor disconnects. If closed
// ever is, as a window may be, it tells the editor that the program has ended.
func (s *Server) Serve(closed <-chan struct{}) error {
	var waiting []request
	for {
		if s.next != nil && (len(waiting) == 0 || !s.next.resumable) {
			waiting = s.work(waiting)
			continue
		}
		var r request
		if len(waiting) > 0 {
			r, waiting = waiting[0], waiting[1:]
		} else {
			select {
			case r = <-s.requests:
			case <-closed:
				closed = nil
				s.event("terminated", nil)
				continue
			}
		}
		if r.Type == "" { // the input has ended
			return s.readErr
		} else if r.Command == "disconnect" {
			s.respond(r, nil, nil)
			return nil
		}
		s.serve(r)
	}
}

// errAnswersLater is the result of a handler whose job will send the response.
var errAnswersLater = errors.New("the answer comes later")

// writingRequests change a place that other variables on show may share.
var writingRequests = []string{"setVariable", "setExpression", "writeMemory"}

func (s *Server) serve(r request) {
	switch method := handlers[r.Command]; {
	case r.Command == "terminate":
		s.next = nil
		s.respond(r, nil, nil)
		s.event("terminated", nil)
	case r.Command == "launch" || r.Command == "initialize":
		s.respond(r, nil, errors.New("a program has been launched already; another needs a new kocka dap"))
	case method == nil:
		s.respond(r, nil, fmt.Errorf("the request %.80q is not one that this debugger takes", r.Command))
	default:
		if result, err := method(s, r); err != errAnswersLater {
			s.respond(r, result, err)
			if err == nil && s.canInvalidate && slices.Contains(writingRequests, r.Command) {
				s.event("invalidated", protocol.InvalidatedEventBody{Areas: []protocol.InvalidatedAreas{"variables"}})
			}
		}
	}
	if r.Command == "pause" && s.next != nil {
		// The move may not have begun, so it must still find that it is interrupted.
		ended, end := context.WithCancel(context.Background())
		end()
		j := s.next
		s.next = nil
		j.run(ended)
		j.finish()
	}
}

// work runs the next job until it ends or must give way, and adds the requests that came meanwhile to waiting.
func (s *Server) work(waiting []request) []request {
	j := s.next
	ctx, cancel := s.session.Interruptible(context.Background())
	defer cancel()
	done := make(chan struct{})
	go func() {
		defer close(done)
		j.run(ctx)
	}()
	gaveWay := false
	for requests := s.requests; ; {
		select {
		case r, open := <-requests:
			waiting = append(waiting, r)
			if j.resumable || !open || r.Command == "pause" || r.Command == "disconnect" || r.Command == "terminate" {
				gaveWay, requests = true, nil
				cancel()
			}
		case <-done:
			if !j.stays {
				s.containers = nil
			}
			if !gaveWay || !j.resumable || s.session.Stop().Reason != debugger.Interrupted {
				s.next = nil
				j.finish()
			}
			return waiting
		}
	}
}

func (s *Server) threads(request) (body, error) {
	name := fmt.Sprintf("Kocka-16, frame %d", s.session.Machine.Frame)
	return protocol.ThreadsResponseBody{Threads: []protocol.Thread{{Id: theThread, Name: name}}}, nil
}
