package dap

import (
	"context"
	"errors"
	"strings"

	protocol "github.com/google/go-dap"

	"kocka/inspect"
	"kocka/internal/debug/debugger"
	"kocka/internal/debug/shell"
	"kocka/internal/runner/launch"
	"kocka/internal/text/plain"
)

// begin starts the program, now that its breakpoints are set.
func (s *Server) begin(request) (body, error) {
	switch {
	case s.session.Timeline.Now().Before(s.opening):
		s.next = &job{run: func(ctx context.Context) { s.session.Goto(ctx, s.opening) }, finish: s.reportStop, resumable: true}
	case s.launched.StopOnEntry && !s.launched.NoDebug:
		s.next = &job{run: func(context.Context) {}, finish: s.reportStop}
	default:
		return nil, s.move(debugger.Continue, debugger.Forward)
	}
	return nil, nil
}

func moveBy(byLine, byInstruction debugger.Pace, direction debugger.Direction) handler {
	return handle(func(s *Server, args protocol.NextArguments) (body, error) {
		pace := byLine
		if args.Granularity == "instruction" {
			pace = byInstruction
		}
		if pace == debugger.Continue {
			return protocol.ContinueResponseBody{AllThreadsContinued: true}, s.move(pace, direction)
		}
		return nil, s.move(pace, direction)
	})
}

func (s *Server) move(pace debugger.Pace, direction debugger.Direction) error {
	_ = s.session.Select(0) // there is always an innermost call
	motion, err := s.session.Plan(pace, direction)
	if err == nil {
		s.next = &job{run: func(ctx context.Context) { s.session.Move(ctx, motion) }, finish: s.reportStop, resumable: true}
	}
	return err
}

// reportStop tells the editor where the session has come to.
func (s *Server) reportStop() {
	stop, m := s.session.Stop(), s.session.Machine
	why := plain.Text(s.session.Explain(stop))
	event := protocol.StoppedEventBody{Reason: "step", Description: why, ThreadId: theThread, AllThreadsStopped: true}
	switch {
	case stop.Reason == debugger.Halted && !s.stopAtHalt:
		s.exit(min(int(m.Status), launch.StatusMostHalt))
		return
	case stop.Reason == debugger.TestFailed:
		event.Reason, event.Description, event.Text = "exception", "The test has failed.", why
		s.tell(why)
		if s.launched.NoDebug {
			s.exit(1)
			return
		}
	case stop.Reason == debugger.Faulted:
		event.Reason, event.Text = "exception", m.Fault().Error()
		s.tell(inspect.FaultReport(s.session.Cartridge, m.Fault()))
		if s.launched.NoDebug {
			s.exit(launch.StatusFault)
			return
		}
	case s.launched.NoDebug && stop.Reason == debugger.AtBrk:
		_ = s.move(debugger.Continue, debugger.Forward) // it can always be planned
		return
	case stop.Reason == debugger.AtStart:
		event.Reason = "entry"
	case stop.Reason == debugger.AtBrk:
		event.Reason = "breakpoint"
	case stop.Reason == debugger.AtPoint:
		event.Reason = s.reasonOf(stop.Hits[0].Point)
	case stop.Reason != debugger.Stepped:
		event.Reason = "pause"
	}
	for _, hit := range stop.Hits {
		event.HitBreakpointIds = append(event.HitBreakpointIds, hit.Point.ID)
		if hit.Access != nil || hit.Problem != nil {
			event.Text = why
		}
	}
	if stop.Hits != nil && event.Text != "" {
		s.tell(why)
	}
	for _, result := range stop.Returned {
		s.tell("Returned " + result.Summary() + ".")
	}
	s.event("stopped", event)
}

// exit takes the codes of the kocka command.
func (s *Server) exit(code int) {
	s.event("exited", protocol.ExitedEventBody{ExitCode: code})
	s.event("terminated", nil)
}

func (s *Server) exceptionInfo(request) (body, error) {
	stop := s.session.Stop()
	if fault := s.session.Machine.Fault(); fault != nil {
		return protocol.ExceptionInfoResponseBody{ExceptionId: fault.Cause.String(), Description: fault.Error(), BreakMode: "always"}, nil
	} else if stop.Reason == debugger.TestFailed {
		return protocol.ExceptionInfoResponseBody{ExceptionId: "failed test", Description: s.session.Explain(stop), BreakMode: "always"}, nil
	} else if stop.Hits != nil && stop.Hits[0].Point.Kind == debugger.UnwrittenRead {
		return protocol.ExceptionInfoResponseBody{ExceptionId: "uninitialised read", Description: s.session.Explain(stop), BreakMode: "always"}, nil
	}
	return nil, errors.New("the program has not faulted")
}

// runCommand runs a line of the debug console as kocka debug would, and then answers the request.
func (s *Server) runCommand(r request, line string, moves bool) {
	var err error
	if moves {
		s.reportContinued()
	}
	m := s.session.Machine
	memory, registers := m.Mem, m.Regs
	s.answer.Reset()
	s.next = &job{
		stays: !moves,
		run:   func(ctx context.Context) { err = s.shell.Execute(ctx, line) },
		finish: func() {
			if errors.Is(err, shell.ErrQuit) {
				s.respond(r, protocol.EvaluateResponseBody{}, nil)
				s.event("terminated", nil)
				return
			}
			s.respond(r, protocol.EvaluateResponseBody{Result: strings.TrimSuffix(s.answer.String(), "\n")}, err)
			if moves {
				s.reportStop()
			} else if s.canInvalidate {
				s.event("invalidated", protocol.InvalidatedEventBody{}) // the command may have changed anything
			} else if m.Mem != memory || m.Regs != registers {
				// Such an editor reads the variables again only after a stop.
				s.reportContinued()
				s.event("stopped", protocol.StoppedEventBody{Reason: "pause", Description: "A value has been set.", ThreadId: theThread, AllThreadsStopped: true})
			}
		},
	}
}

func (s *Server) reportContinued() {
	s.event("continued", protocol.ContinuedEventBody{ThreadId: theThread, AllThreadsContinued: true})
}
