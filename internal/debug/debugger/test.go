package debugger

import (
	"errors"

	"kocka/asm"
	"kocka/internal/debug/testrun"
	"kocka/timeline"
	"kocka/vm/isa"
)

// ErrInTest is the answer to what only a game can do.
var ErrInTest = errors.New("a test holds its own buttons, and cannot be recorded")

// mainDepth is added to the depth of main's calls while a test lets it run, so
// that to a move, the test's frames line is like a call of main.
const mainDepth = isa.MaxCallDepth + 1

// NewTest debugs one of a program's tests, on a timeline that has just been powered on.
func NewTest(t *timeline.Timeline, program *asm.Program, test asm.Test) *Session {
	host := testrun.NewHost(program, test, t.Machine)
	t.Host = host
	return open(t, host)
}

// InTest reports whether a test is being debugged.
func (s *Session) InTest() bool { return s.test != nil }

// baseDepth returns what to add to the depth of a call of the running program.
func (s *Session) baseDepth() int {
	if s.test != nil && s.test.MainRuns() {
		return mainDepth
	}
	return 0
}

func (s *Session) depth() int { return s.baseDepth() + int(s.Machine.Depth) }

// callFrom returns the call that was made at a depth, unless that is one of a waiting test.
func (s *Session) callFrom(depth int) (site isa.CodeAddr, found bool) {
	depth -= s.baseDepth()
	if depth < 0 {
		return 0, false
	}
	return s.Machine.Calls[depth].Site, true
}

// isBrk reports whether an instruction is a brk that the author wrote, and not a test's directive.
func (s *Session) isBrk(addr isa.CodeAddr) bool {
	return s.Instr(addr).Op == isa.Brk && (s.test == nil || s.test.Directive(addr) == nil)
}

// givesMainATurn reports whether an instruction is the frames line of a test.
func (s *Session) givesMainATurn(addr isa.CodeAddr) bool {
	return s.test != nil && s.test.Directive(addr) != nil && s.test.Directive(addr).Kind == asm.Frames
}
