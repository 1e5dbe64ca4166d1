package runner

import "kocka/vm"

// Course is the boot settings that start one run, such as a sprint with certain pieces.
type Course struct {
	Seed uint64
	Arg  string
}

// course holds a game to one run.
type course struct {
	// asked is nil if the game is free.
	asked *Course
	// started is set once the course's run has started since power-on, and firstSeed is what it had.
	started   bool
	firstSeed uint64
	// ignored are the buttons that asked for a retry. They would ask again after every restart.
	ignored Ignored
}

// SetCourse makes each power-on from now on start one run; nil frees the game again. When the
// cartridge starts that run again with another seed, as its own retry does, the console restarts.
func (g *Game) SetCourse(c *Course) { g.course = course{asked: c} }

// Course returns the course that the game is held to, or nil.
func (g *Game) Course() *Course { return g.course.asked }

// holdCourse follows each frame.
func (g *Game) holdCourse() {
	c, m := &g.course, g.Machine
	run := &m.Runs.Current
	if c.asked == nil || c.asked.Arg == "" || !m.Runs.UnderWay || run.FirstFrame+1 != m.Frame || run.Arg.String() != c.asked.Arg {
		return
	}
	if !c.started {
		c.started, c.firstSeed = true, run.Seed
	} else if run.Seed != c.firstSeed {
		c.ignored = Ignored(m.Held)
		g.Restart()
	}
}

// Ignored are buttons that do not count until they have been released.
type Ignored vm.Pads

// Filter is given the pads of each frame, and returns them without the ignored buttons.
func (ignored *Ignored) Filter(pads vm.Pads) vm.Pads {
	for player := range pads {
		ignored[player] &= pads[player]
		pads[player] &^= ignored[player]
	}
	return pads
}
