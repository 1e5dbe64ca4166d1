package debugging

import (
	"context"
	"fmt"
	"slices"

	"kocka/inspect"
	"kocka/internal/debug/debugger"
	"kocka/internal/frontend/studio/service"
	"kocka/timeline"
	"kocka/vm"
)

// inCall says in which call names are looked up.
type inCall struct {
	// Level is nil for the call that the session's last stop is about.
	Level *int `json:"level"`
	// Global keeps a local from hiding a variable of the same name.
	Global bool `json:"global"`
}

// scope is by default the author's innermost call, unless the author has asked to stop in the library.
func (d *state) scope(s *debugger.Session, in inCall) inspect.Scope {
	calls, stop := s.Backtrace(), s.Stop()
	atBreakpoint := slices.ContainsFunc(stop.Hits, func(hit debugger.Hit) bool { return hit.Point.Kind == debugger.Break })
	switch {
	case in.Global:
		return s.Globals
	case in.Level != nil:
		return calls[max(0, min(*in.Level, len(calls)-1))]
	case isStopped(s) && (atBreakpoint || d.inLibrary && stop.Reason == debugger.Stepped):
		return calls[0]
	}
	return calls[min(s.OwnLevel(), len(calls)-1)]
}

// isStopped reports whether no move is under way. Only then may a method look at other moments.
func isStopped(s *debugger.Session) bool { return s.Machine.Phase != vm.BetweenFrames }

var paces = map[string]debugger.Pace{"continue": debugger.Continue, "into": debugger.Step, "over": debugger.Next, "out": debugger.Finish}

type stepParams struct {
	inCall
	Pace     string `json:"pace"`
	Backward bool   `json:"backward"`
}

// step starts a move. One from the author's code does not end in the library.
func (d *state) step(ctx context.Context, p stepParams) (service.None, error) {
	pace, known := paces[p.Pace]
	if !known {
		return service.None{}, fmt.Errorf("there is no step %q", p.Pace)
	}
	return service.None{}, d.console.Move(ctx, func(s *debugger.Session) (*debugger.Motion, error) {
		scope := d.scope(s, p.inCall)
		if err := s.Select(scope.Level); err != nil {
			return nil, err
		}
		motion, err := s.Plan(pace, debugger.Direction(p.Backward))
		if err != nil {
			return nil, err
		}
		d.inLibrary = s.InLibrary(scope.PC) && pace != debugger.Continue
		if !d.inLibrary {
			motion.PassLibrary()
		}
		return motion, nil
	})
}

type frameParams struct {
	Frame uint64 `json:"frame"`
}

// goToFrame goes to the start of a frame or, past the last one, to the end of the history.
func goToFrame(ctx context.Context, s *debugger.Session, p frameParams) (service.None, error) {
	goTo(ctx, s, timeline.FrameStart(p.Frame))
	return service.None{}, nil
}

// goTo stays within the history.
func goTo(ctx context.Context, s *debugger.Session, to timeline.Position) {
	s.Goto(ctx, slices.MinFunc([]timeline.Position{to, s.Timeline.End()}, timeline.Position.Compare))
}
