// Package debugging serves the studio's Debugger pane. The console package owns
// the session, and this one moves it and looks at it.
package debugging

import (
	"context"
	"slices"

	"kocka/internal/debug/debugger"
	"kocka/internal/frontend/studio/service"
	"kocka/internal/frontend/studio/service/console"
	"kocka/timeline"
)

// state is used only inside the functions that the console runs, one at a time.
type state struct {
	console *console.Console
	session *debugger.Session
	// game is the latest session that is not a test's.
	game *debugger.Session
	// film belongs to session, and gameFilm to game.
	film, gameFilm *film
	watchpoints    []watchpoint
	// inLibrary is set from a step that was asked for inside the library, until another kind of move.
	inLibrary bool
}

// Register adds the methods named "debug.*".
func Register(e *service.Engine, c *console.Console) {
	d := &state{console: c}
	c.OnSession(d.takeSession)
	c.OnFrame(d.noteFrame)
	look, change := staying(c.Look), staying(c.Do)

	service.Handle(e, "debug.step", d.step)
	handle(e, "debug.goto", d.travel, goToFrame)

	handle(e, "debug.inspect", look, d.inspect)
	handle(e, "debug.evaluate", look, d.evaluate)
	handle(e, "debug.assign", change, d.assign)
	handle(e, "debug.watchpoint", change, d.setWatchpoint)

	handle(e, "debug.pixel", d.travel, d.explainPixel)
	handle(e, "debug.who", d.travel, d.who)
	handle(e, "debug.visit", d.travel, visit)

	handle(e, "debug.timeline", look, d.timeline)
	handle(e, "debug.film", look, d.pictures)
	handle(e, "debug.view", look, view)
	handle(e, "debug.item", look, item)
	handle(e, "debug.profile", look, d.profile)
}

// access is one of the console's ways to lend its session.
type access func(context.Context, func(context.Context, *debugger.Session) error) error

func staying(lend func(context.Context, func(*debugger.Session) error) error) access {
	return func(ctx context.Context, use func(context.Context, *debugger.Session) error) error {
		return lend(ctx, func(s *debugger.Session) error { return use(ctx, s) })
	}
}

// travel pauses the game, and lets the next move interrupt the work.
func (d *state) travel(ctx context.Context, use func(context.Context, *debugger.Session) error) error {
	return d.console.Travel(ctx, func(ctx context.Context, s *debugger.Session) (debugger.Stop, error) {
		err := use(ctx, s)
		d.inLibrary = false
		return s.Stop(), err
	})
}

func handle[P, R any](e *service.Engine, name string, lend access, method func(context.Context, *debugger.Session, P) (R, error)) {
	service.Handle(e, name, func(ctx context.Context, params P) (result R, err error) {
		err = lend(ctx, func(ctx context.Context, s *debugger.Session) (err error) {
			result, err = method(ctx, s, params)
			return err
		})
		return result, err
	})
}

func (d *state) takeSession(s *debugger.Session) {
	d.moveWatchpoints(s)
	start := s.Timeline.Start()
	d.session, d.film, d.inLibrary = s, &film{first: start.Frame}, false
	switch {
	case d.game != nil && s.Timeline == d.game.Timeline:
		s.Earlier, d.game, d.film = d.game.Earlier, s, d.gameFilm
	case !s.InTest():
		// The buttons from before a reload let a new run from power-on find what was drawn then.
		if d.game != nil {
			inputs := slices.Concat(d.game.Earlier, d.game.Timeline.Log().Inputs)
			s.Earlier = slices.DeleteFunc(inputs, func(in timeline.Input) bool { return in.Frame >= start.Frame })
		}
		d.game, d.gameFilm = s, d.film
	}
}
