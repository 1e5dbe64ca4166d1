package debugger

import (
	"fmt"
	"slices"

	"kocka/cart"
	"kocka/inspect"
	"kocka/vm"
	"kocka/vm/isa"
)

// Kind is what a point waits for.
type Kind uint8

// The kinds of point.
const (
	Break         Kind = iota // before the instructions of a location
	FrameBreak                // at a frame's first moment
	Watch                     // going forward, after an access; going back, before it
	UnwrittenRead             // before a read of a variable that nothing has written
)

// Point is a breakpoint or a watchpoint. Each stops a move in either direction.
type Point struct {
	ID   int
	Kind Kind
	// Subject says for people what it waits for.
	Subject   string
	Condition string
	Disabled  bool
	// Temporary deletes it at its first stop.
	Temporary bool
	Location  Location
	// Ways are the accesses that stop a Watch. With OnChange, it passes a write of the value that is there.
	Ways     vm.Access
	OnChange bool
	// Stops, if set, has the last word each time that the point is met and its
	// condition holds. A move backward asks out of order, and may ask twice.
	Stops func(Direction) bool

	condition *inspect.Expression
	frame     uint64
	place     inspect.Value
	// owner is the func whose local is watched, or nil.
	owner *cart.Proc
	// sites are the instructions to trap, in order: those that touch a watched register, or that
	// jump back to the first line of a proc, which is then not being entered.
	sites []isa.CodeAddr
	// applies, if set, narrows a watchpoint to some of the moments before its accesses.
	applies func() bool
}

// Noun returns the point's kind for people.
func (p *Point) Noun() string {
	return [...]string{"Breakpoint", "Breakpoint", "Watchpoint", "Catchpoint"}[p.Kind]
}

// Points returns the points in the order of their numbers.
func (s *Session) Points() []*Point { return slices.Clone(s.points) }

// Delete removes a point.
func (s *Session) Delete(p *Point) {
	s.points = slices.DeleteFunc(s.points, func(other *Point) bool { return other == p })
}

func (s *Session) add(p *Point, condition string) (*Point, error) {
	if err := s.SetCondition(p, condition); err != nil {
		return nil, err
	}
	s.lastID++
	p.ID, s.points = s.lastID, append(s.points, p)
	return p, nil
}

// SetCondition makes a point stop only when an expression is not zero; "" makes it always stop.
func (s *Session) SetCondition(p *Point, text string) error {
	if text == "" {
		p.Condition, p.condition = "", nil
		return nil
	}
	at := s.Scope().PC
	if p.Kind == Break {
		at = p.Location.Addrs[0]
	}
	condition, err := inspect.ParseCondition(text)
	if err == nil {
		err = condition.Check(s.Scope(), at)
	}
	if err == nil {
		p.Condition, p.condition = text, condition
	}
	return err
}

// BreakAt adds a breakpoint.
func (s *Session) BreakAt(location Location, condition string) (*Point, error) {
	return s.add(s.breaker(location), condition)
}

func (s *Session) breaker(location Location) *Point {
	p := &Point{Kind: Break, Subject: s.Where(location.Addrs[0]), Location: location}
	if line, ok := s.Debug.LineAt(location.Addrs[0]); ok && line.Pos != location.Pos {
		p.Subject = s.Debug.Where(location.Pos) + " in a macro"
	}
	// Code under a plain label has no first instructions, and each jump to it is a way in.
	if proc := location.Entry; proc != nil && proc.Body > proc.First {
		p.sites = s.Find(func(addr isa.CodeAddr, in *isa.Instr) bool {
			return addr >= proc.Body && addr <= proc.Last && (in.Target == proc.Body || in.Op == isa.Jmp && in.X == isa.K(uint16(proc.Body)))
		})
	}
	return p
}

// BreakAtFrame adds a breakpoint at the start of a frame.
func (s *Session) BreakAtFrame(frame uint64, condition string) (*Point, error) {
	return s.add(&Point{Kind: FrameBreak, Subject: fmt.Sprintf("frame %d", frame), frame: frame}, condition)
}

// CatchUnwrittenReads adds a point that stops before each read of a variable that nothing has written.
func (s *Session) CatchUnwrittenReads(condition string) (*Point, error) {
	return s.add(&Point{Kind: UnwrittenRead, Subject: "reads of variables that nothing has written"}, condition)
}

// WatchPlace adds a watchpoint on a place that was found in a scope. A local is watched in every call of its proc.
func (s *Session) WatchPlace(scope inspect.Scope, place inspect.Value, ways vm.Access, condition string) (*Point, error) {
	return s.add(s.watcher(scope, place, ways), condition)
}

func (s *Session) watcher(scope inspect.Scope, place inspect.Value, ways vm.Access) *Point {
	p := &Point{Kind: Watch, Subject: place.Name, Ways: ways, place: place}
	if place.Local != nil && scope.Proc.Func != nil {
		p.owner = scope.Proc
		p.sites = s.sitesOfLocal(p)
	} else if place.Place == inspect.InRegister {
		p.sites = s.Find(func(addr isa.CodeAddr, in *isa.Instr) bool {
			return registerAccess(in, place.Reg)&ways != 0 && (place.Local == nil || isUseOf(place.Local, scope.Proc, addr, in))
		})
	}
	return p
}

func registerAccess(in *isa.Instr, reg isa.Reg) (ways vm.Access) {
	if in.Reads().Has(reg) {
		ways |= vm.Read
	}
	if in.Writes().Has(reg) {
		ways |= vm.Write
	}
	return ways
}

// isUseOf reports whether an instruction that names a local's register means the local.
func isUseOf(local *cart.Local, proc *cart.Proc, addr isa.CodeAddr, in *isa.Instr) bool {
	first := local.First
	if local.Param {
		first = proc.First
	}
	savesForCaller := in.Regs == proc.Saved && (in.Op == isa.Pop || in.Op == isa.Push && addr == proc.First)
	return first <= addr && addr <= local.Last && !savesForCaller
}

// holds evaluates a point's condition. One that fails holds, so that the user is told.
func (s *Session) holds(p *Point) (Hit, bool) {
	if p.condition != nil {
		if v, err := p.condition.In(s.Globals.Innermost()); err != nil || !v.IsTrue() {
			return Hit{Point: p, Problem: err}, err != nil
		}
	}
	return Hit{Point: p}, p.Stops == nil || p.Stops(s.traps.direction)
}
