package dap

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"kocka/inspect"
	"kocka/internal/debug/debugger"
)

// hitTests are the signs that a hit count may start with, the longer ones first.
var hitTests = []struct {
	sign  string
	holds func(hits, n int) bool
}{
	{">=", func(hits, n int) bool { return hits >= n }},
	{"<=", func(hits, n int) bool { return hits <= n }},
	{"!=", func(hits, n int) bool { return hits != n }},
	{"==", func(hits, n int) bool { return hits == n }},
	{"=", func(hits, n int) bool { return hits == n }},
	{">", func(hits, n int) bool { return hits > n }},
	{"<", func(hits, n int) bool { return hits < n }},
	{"%", func(hits, n int) bool { return n > 0 && hits%n == 0 }},
	{"", func(hits, n int) bool { return hits == n }},
}

// hitCounter numbers the hits of a point. It keeps their moments, so that a hit
// has the same number when it is met again, from either side.
type hitCounter struct {
	wanted func(hits int) bool
	cycles []uint64
}

func parseHitCount(text string) (*hitCounter, error) {
	for _, test := range hitTests {
		digits, found := strings.CutPrefix(strings.TrimSpace(text), test.sign)
		if n, err := strconv.Atoi(strings.TrimSpace(digits)); found && err == nil && n >= 0 {
			return &hitCounter{wanted: func(hits int) bool { return test.holds(hits, n) }}, nil
		}
	}
	return nil, fmt.Errorf("%.80q is not a hit count; write 5 for the fifth hit, >= 5 for all from it on, or %% 5 for every fifth", text)
}

func (c *hitCounter) stops(cycle uint64, direction debugger.Direction) bool {
	before, counted := slices.BinarySearch(c.cycles, cycle)
	if direction == debugger.Forward {
		c.cycles, counted = append(c.cycles[:before], cycle), true
	}
	return counted && c.wanted(before+1)
}

// logMessage is the text of a logpoint, which has expressions in braces.
type logMessage []logPart

type logPart struct {
	text  string
	value *inspect.Expression // nil in the last part
}

func (s *Server) parseLogMessage(text string, at debugger.Location) (message logMessage, err error) {
	for {
		before, rest, _ := strings.Cut(text, "{")
		expression, after, closed := strings.Cut(rest, "}")
		if !closed {
			return append(message, logPart{text: text}), nil
		}
		value, err := inspect.Parse(expression)
		if err == nil {
			err = value.Check(s.session.Scope(), at.Addrs[0])
		}
		if err != nil {
			return nil, fmt.Errorf("in the message's {%.80s}: %w", expression, err)
		}
		message, text = append(message, logPart{before, value}), after
	}
}

func (m logMessage) in(scope inspect.Scope) string {
	var line strings.Builder
	for _, part := range m {
		line.WriteString(part.text)
		if part.value == nil {
			continue
		}
		if v, err := part.value.In(scope); err != nil {
			fmt.Fprintf(&line, "<%v>", err)
		} else {
			line.WriteString(v.String())
		}
	}
	return line.String()
}

// rules are what an editor adds to a point, beyond its condition. Either may be empty.
type rules struct{ hitCount, logMessage string }

// counterKey tells a point from the others of its group, also when the editor sets it again.
type counterKey struct{ subject, condition, hitCount string }

// apply makes a point count its hits, or print and go on. It keeps the count that the point had in old.
func (s *Server) apply(r rules, p *debugger.Point, old, counters map[counterKey]*hitCounter) error {
	var counter *hitCounter
	if r.hitCount != "" {
		fresh, err := parseHitCount(r.hitCount)
		if err != nil {
			return err
		}
		key := counterKey{p.Subject, p.Condition, r.hitCount}
		counter = cmp.Or(old[key], fresh)
		counters[key] = counter
	}
	var message logMessage
	if r.logMessage != "" {
		var err error
		if message, err = s.parseLogMessage(r.logMessage, p.Location); err != nil {
			return err
		}
	}
	p.Stops = func(direction debugger.Direction) bool {
		if counter != nil && !counter.stops(s.session.Machine.Cycles, direction) {
			return false
		}
		if message != nil && direction == debugger.Forward {
			s.tell(message.in(s.session.Globals.Innermost()))
		}
		return message == nil
	}
	return nil
}
