package debugger

import (
	"fmt"
	"strings"

	"kocka/inspect"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

// Reason says why a move ended.
type Reason uint8

// The reasons.
const (
	Stepped      Reason = iota // it went as far as it was asked to
	AtPoint                    // see Stop.Hits
	AtBrk                      // the next instruction is brk
	AtStart                    // of the history
	RecordingEnd               // from here on the pads are live
	Interrupted
	Halted
	Faulted
	TestFailed
)

// Stop is the end of a move.
type Stop struct {
	Reason Reason
	Hits   []Hit
	// Returned is set after a step out of a call: the results that it states, or else a proc's r1 under that name.
	Returned []inspect.Value
}

// Hit is a breakpoint or a watchpoint that was met.
type Hit struct {
	Point *Point
	// Access is set for a watchpoint, and for the read of an unwritten variable.
	Access *Access
	// Problem is why the condition could not be evaluated.
	Problem error
}

// Access is a read or a write of a watched place.
type Access struct {
	Way vm.Access
	// Name is the number that was touched: in a struct or an array, the first that changed.
	Name string
	// Old and New are as memory holds them. First is set if a local got its first value, and had no old one.
	Old, New int64
	First    bool
	At       timeline.Position
	// Site is the instruction, or 0 for a write from outside the console.
	Site isa.CodeAddr
	// Caller is set if Site lies in the library: it is the call that led there from the cartridge's own code.
	Caller isa.CodeAddr

	// number gives Old and New their type.
	number inspect.Value
}

// Explain returns the reason for a stop as sentences, or "" for a plain step.
func (s *Session) Explain(stop Stop) string {
	var lines []string
	for _, hit := range stop.Hits {
		lines = append(lines, s.explainHit(hit))
	}
	switch stop.Reason {
	case AtBrk:
		lines = append(lines, "Stopped at a brk instruction.")
	case AtStart:
		lines = append(lines, "At the start of the history.")
	case RecordingEnd:
		lines = append(lines, "At the end of the recording; from here on the pads are live.")
	case Interrupted:
		lines = append(lines, "Interrupted.")
	case Halted:
		if s.InTest() {
			lines = append(lines, "The test has passed.")
		} else {
			lines = append(lines, fmt.Sprintf("The program has halted with status %d.", s.Machine.Status))
		}
	case TestFailed:
		lines = append(lines, "The test has failed.", s.test.Failure())
	case Faulted:
		lines = append(lines, fmt.Sprintf("Stopped by a fault: %v.", s.Machine.Fault()))
	}
	return strings.Join(lines, "\n")
}

func (s *Session) explainHit(hit Hit) string {
	text := fmt.Sprintf("%s %d: ", hit.Point.Noun(), hit.Point.ID)
	switch a := hit.Access; {
	case a == nil:
		text = fmt.Sprintf("%s %d is reached.", hit.Point.Noun(), hit.Point.ID)
	case hit.Point.Kind == UnwrittenRead:
		text += fmt.Sprintf("an uninitialised read of %s, which nothing has written", a.Name)
	case a.Way == vm.Read:
		text += fmt.Sprintf("%s was read at %s: %v", a.Name, s.Where(a.Site), a.number.With(a.Old))
	default:
		text += fmt.Sprintf("%s was written at %s: %s", a.Name, s.Where(a.Site), a.Change())
	}
	if hit.Access != nil && hit.Access.Caller != 0 {
		text += "\n" + s.ExplainCaller(hit.Access)
	}
	if hit.Problem != nil {
		text += fmt.Sprintf("\nIts condition, %s, cannot be evaluated: %v", hit.Point.Condition, hit.Problem)
	}
	return text
}

// ExplainCaller says how an access inside the library came about.
func (s *Session) ExplainCaller(a *Access) string {
	return "The library was called from " + s.Where(a.Caller) + "."
}

// ownCaller returns 0 unless the console is inside the library.
func (s *Session) ownCaller() isa.CodeAddr {
	_, inSupport := s.ownSite()
	for level, addr := range s.Machine.Backtrace()[inSupport:] {
		if line, found := s.Debug.LineAt(addr); !found || !s.Debug.Files[line.File].Library {
			if level > 0 {
				return addr
			}
			break
		}
	}
	return 0
}

// Change returns the old and the new value of a write.
func (a *Access) Change() string {
	if a.First {
		return fmt.Sprintf("it starts as %v", a.number.With(a.New))
	}
	return fmt.Sprintf("%v -> %v", a.number.With(a.Old), a.number.With(a.New))
}

// Changes reports whether a write gave its place another value.
func (a *Access) Changes() bool { return a.First || a.Old != a.New }
