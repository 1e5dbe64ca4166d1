package console

import (
	"kocka/internal/debug/debugger"
	"kocka/internal/frontend/studio/service"
	"kocka/timeline"
)

// Status is the event console.status.
type Status struct {
	Progress
	// State is "running" or "stopped", and Reason says why it has stopped.
	State       string         `json:"state"`
	Reason      string         `json:"reason"`
	Explanation string         `json:"explanation"`
	Place       *service.Place `json:"place,omitempty"`
	// Test is the name of the test that is debugged, or "".
	Test string `json:"test"`
	// Session counts the sessions, and Serial the statuses.
	Session int `json:"session"`
	Serial  int `json:"serial"`
	// ByEdit is set for a stop that an edit has just led to, with no order from the user.
	ByEdit bool `json:"byEdit"`
	// Outdated is a line of the game's set-up that has been edited since it ran.
	Outdated *service.Place `json:"outdated,omitempty"`
	// Pointer is set if the cartridge reads the pointer, and Buttons says what it calls each button.
	Pointer bool     `json:"pointer"`
	Buttons []string `json:"buttons"`
}

var reasons = [...]string{
	debugger.Stepped: "step", debugger.AtPoint: "point", debugger.AtBrk: "brk", debugger.AtStart: "start", debugger.RecordingEnd: "step",
	debugger.Interrupted: "paused", debugger.Halted: "halted", debugger.Faulted: "faulted", debugger.TestFailed: "testFailed",
}

func (c *Console) announceRunning() {
	c.brief = false
	if c.status.State != "running" {
		c.announce("running", "", "", nil)
	}
}

// stopped tells the page where the console stands, and why.
func (c *Console) stopped(stop debugger.Stop) {
	s := c.session()
	reason, explanation := reasons[stop.Reason], s.Explain(stop)
	switch {
	case stop.Reason == debugger.Interrupted, stop.Reason == debugger.Stepped && c.byEdit:
		reason, explanation = "paused", ""
	case stop.Reason == debugger.Halted && s.InTest():
		reason = "testPassed"
	}
	if c.test == nil {
		c.catchUp()
		c.keepSave()
	}
	c.show(s.Machine, c.sounds)
	c.announce("stopped", reason, explanation, c.PlaceOf(s, s.Scope().PC))
}

// moved follows a change of the session from outside.
func (c *Console) moved() {
	if c.motion == nil {
		c.stopped(c.session().Stop())
	} else if c.test == nil {
		c.catchUp()
	}
}

func (c *Console) announce(state, reason, explanation string, place *service.Place) {
	s := &c.status
	s.Progress, s.State, s.Reason, s.Explanation, s.Place, s.ByEdit = c.progress(), state, reason, explanation, place, c.byEdit
	s.Serial++
	c.engine.Emit("console.status", *s)
}

// moment tells whether a session has been moved or written to.
type moment struct {
	now, end timeline.Position
	writes   int
}

func momentOf(s *debugger.Session) moment {
	return moment{s.Timeline.Now(), s.Timeline.End(), len(s.Timeline.Log().Writes)}
}

// takeOver makes the session of the game or the test the one that the user sees.
func (c *Console) takeOver() {
	s := c.session()
	c.motion, c.heavy = nil, 0
	s.SetOutput(&c.output)
	s.SetWindow(window{c})
	c.status = Status{Session: c.status.Session + 1, Serial: c.status.Serial, Pointer: s.ReadsPointer(), Buttons: s.Buttons[:]}
	if c.test != nil {
		c.status.Test = c.test.Name
	} else {
		c.status.Outdated = c.game.setUp.outdated
	}
	c.plantBreakpoints()
	for _, listener := range c.onSession {
		listener(s)
	}
}
