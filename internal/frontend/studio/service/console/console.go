// Package console runs the studio's game, always under a debugger and with its history.
//
// One goroutine, from [Register] to [Console.Close], owns the game. Callers hand it funcs. The page
// paces it: a move forward waits at the end of each frame until the page asks for another.
package console

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"kocka/internal/debug/debugger"
	"kocka/internal/frontend/studio/service"
	"kocka/vm"
)

// ErrNoGame is the answer until a build has been loaded.
var ErrNoGame = errors.New("there is no game yet, as the project has not built")

var errClosed = errors.New("the console has been closed")

// Console is a game, or a test, and the debugger's session over it.
type Console struct {
	engine *service.Engine
	// A job interrupts a move. A look waits until no move is under way, or one waits between frames.
	jobs, looks chan func()
	turns       chan turn
	closed      chan struct{}
	serving     sync.Once
	// orders counts the calls that say where the console should go. Each ends the travel before it.
	orders atomic.Uint64
	input  liveInput

	// The rest belongs to the console's goroutine.

	// pending is the job that has interrupted the move.
	pending func()
	// latest is the last good build. The game is behind it while a test is debugged.
	latest build
	// game is nil until the first build, and test unless one is debugged.
	game *game
	test *debuggedTest
	// earlier is the game that an edit has forced to restart, until the new one has run well.
	earlier *game
	player
	// status is what the page has been told.
	status      Status
	breakpoints breakpoints
	output      output
	save        keptSave

	onSession []func(*debugger.Session)
	onFrame   []func(m *vm.Machine, cycles uint64, picture *vm.Picture)
}

func newConsole(e *service.Engine) *Console {
	return &Console{engine: e, jobs: make(chan func()), looks: make(chan func()), turns: make(chan turn), closed: make(chan struct{})}
}

// OnSession calls listener with each session that takes over: at power-on, at a reload, for a test, and
// on the way back to the game. It must be called before the first call comes.
func (c *Console) OnSession(listener func(*debugger.Session)) {
	c.onSession = append(c.onSession, listener)
}

// OnFrame calls listener after each frame that a move plays forward, with the console between frames.
// The picture is nil if the frame was not drawn. It must be called before the first call comes.
func (c *Console) OnFrame(listener func(m *vm.Machine, cycles uint64, picture *vm.Picture)) {
	c.onFrame = append(c.onFrame, listener)
}

// Look reads the session without disturbing it. In a running game, it comes between two frames.
func (c *Console) Look(ctx context.Context, look func(*debugger.Session) error) error {
	return c.hand(ctx, c.looks, c.withSession(look))
}

// Do works on the session, and may change it. A move that is under way goes on afterwards.
func (c *Console) Do(ctx context.Context, work func(*debugger.Session) error) error {
	return c.hand(ctx, c.jobs, c.withSession(func(s *debugger.Session) error {
		before := momentOf(s)
		err := work(s)
		if momentOf(s) != before {
			c.moved()
		}
		return err
	}))
}

// Move starts a move in place of any other, and does not wait for its end, which a status tells.
func (c *Console) Move(ctx context.Context, plan func(*debugger.Session) (*debugger.Motion, error)) error {
	return c.order(ctx, func(s *debugger.Session) error {
		motion, err := plan(s)
		if err == nil {
			c.input.drop()
			c.begin(motion)
		}
		return err
	})
}

// Travel stops the game, and lets travel take the session anywhere. Its context ends at the next order.
func (c *Console) Travel(ctx context.Context, travel func(context.Context, *debugger.Session) (debugger.Stop, error)) error {
	number := c.orders.Add(1)
	return c.hand(ctx, c.jobs, c.withSession(func(s *debugger.Session) error {
		c.motion, c.playing, c.byEdit = nil, false, false
		c.translate()
		stop, err := travel(untilErr{ctx, func() bool { return c.orders.Load() != number }}, s)
		if err != nil {
			stop = s.Stop()
		}
		c.stopped(stop)
		return err
	}))
}

// Close ends the console's goroutine.
func (c *Console) Close() {
	c.orders.Add(1)
	close(c.closed)
}

// order hands over a job by which the user says where the console should go.
func (c *Console) order(ctx context.Context, job func(*debugger.Session) error) error {
	c.orders.Add(1)
	return c.hand(ctx, c.jobs, c.withSession(func(s *debugger.Session) error {
		c.byEdit = false
		return job(s)
	}))
}

func (c *Console) withSession(work func(*debugger.Session) error) func() error {
	return func() error {
		if s := c.session(); s != nil {
			return work(s)
		}
		return ErrNoGame
	}
}

// session returns the session that the user sees, or nil.
func (c *Console) session() *debugger.Session {
	switch {
	case c.test != nil:
		return c.test.Session
	case c.game != nil:
		return c.game.Session
	}
	return nil
}

// hand has the console's goroutine do some work, and waits for it.
func (c *Console) hand(ctx context.Context, queue chan<- func(), work func() error) error {
	c.serving.Do(func() { go c.serve() })
	done := make(chan error, 1)
	select {
	case queue <- func() { done <- work() }:
	case <-ctx.Done():
		return ctx.Err()
	case <-c.closed:
		return errClosed
	}
	select {
	case err := <-done:
		return err
	case <-c.closed:
		return errClosed
	}
}

func (c *Console) serve() {
	for !c.isClosed() {
		switch job := c.pending; {
		case job != nil:
			c.pending = nil
			job()
		case c.motion == nil:
			c.rest()
		case !c.owesTurn || c.awaitTurn():
			c.proceed()
		}
	}
}

// rest waits for something to do.
func (c *Console) rest() {
	c.endTurn()
	select {
	case c.pending = <-c.jobs:
	case look := <-c.looks:
		look()
	case c.turn = <-c.turns:
	case <-c.closed:
	}
}

func (c *Console) isClosed() bool {
	select {
	case <-c.closed:
		return true
	default:
		return false
	}
}

// interrupted reports whether the move must make way.
func (c *Console) interrupted() bool {
	if c.pending == nil {
		select {
		case c.pending = <-c.jobs:
		default:
		}
	}
	return c.pending != nil || c.isClosed()
}

// untilErr is a context that also ends when a func says so. Only its Err knows, which is all that the debugger asks.
type untilErr struct {
	context.Context
	ended func() bool
}

func (u untilErr) Err() error {
	if err := u.Context.Err(); err != nil || !u.ended() {
		return err
	}
	return context.Canceled
}
