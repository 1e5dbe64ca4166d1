package console

import (
	"errors"
	"slices"

	"kocka/cart"
	"kocka/internal/debug/debugger"
	"kocka/internal/frontend/studio/service"
)

// Breakpoint is a line at which to stop, in whichever build is running.
type Breakpoint struct {
	Path      string `json:"path"`
	Line      int    `json:"line"`
	Condition string `json:"condition"`
	Disabled  bool   `json:"disabled"`
}

// Breakpoints is the whole list.
type Breakpoints struct {
	Breakpoints []Breakpoint `json:"breakpoints"`
}

// Placed says what has become of a breakpoint in the running build.
type Placed struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	// PlacedLine is the first line from there on that has code, or 0 if there is a Problem.
	PlacedLine int    `json:"placedLine"`
	Problem    string `json:"problem"`
}

// Placements is the event console.breakpoints.
type Placements struct {
	Placed []Placed `json:"placed"`
}

type breakpoints struct {
	list []Breakpoint
	// texts holds the project's files as they were when the list came, which is what its lines refer to.
	texts map[string]string
	// planted holds the points that stand for the list, with their sessions.
	planted map[*debugger.Point]*debugger.Session
}

func (c *Console) setBreakpoints(list []Breakpoint) {
	c.breakpoints.list, c.breakpoints.texts = list, map[string]string{}
	for _, b := range list {
		if text, found := c.textNow(b.Path); found {
			c.breakpoints.texts[b.Path] = text
		}
	}
	if c.session() != nil {
		c.plantBreakpoints()
	}
}

func (c *Console) plantBreakpoints() {
	s := c.session()
	for point, session := range c.breakpoints.planted {
		session.Delete(point)
	}
	c.breakpoints.planted = map[*debugger.Point]*debugger.Session{}
	placed := []Placed{}
	for _, b := range c.breakpoints.list {
		line, err := c.breakpoints.plant(s, b)
		p := Placed{Path: b.Path, Line: b.Line, PlacedLine: line}
		if err != nil {
			p.Problem = err.Error()
		}
		placed = append(placed, p)
	}
	c.engine.Emit("console.breakpoints", Placements{placed})
}

// plant returns the line at which a breakpoint has come to lie.
func (all *breakpoints) plant(s *debugger.Session, b Breakpoint) (int, error) {
	file := slices.IndexFunc(s.Debug.Files, func(f cart.File) bool { return service.PathOf(f.Name, f.Library) == b.Path })
	if file < 0 {
		return 0, errors.New("this file is not part of the running build")
	}
	line := b.Line
	if text, known := all.texts[b.Path]; known {
		var same bool
		line, same = lineIn(s.Debug.Files[file].Text, text, line)
		if !same {
			return 0, errors.New("this line is not part of the running build")
		}
	}
	location, err := s.LocateLine(cart.Pos{File: file, Line: line})
	if err != nil {
		return 0, errors.New("the running build has no code on this line or after it")
	}
	point, err := s.BreakAt(location, b.Condition)
	if err != nil {
		return 0, err
	}
	point.Disabled = b.Disabled
	all.planted[point] = s
	return b.Line + location.Pos.Line - line, nil
}
