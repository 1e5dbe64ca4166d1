package debugger

import (
	"slices"

	"kocka/cart"
	"kocka/inspect"
	"kocka/vm"
	"kocka/vm/isa"
)

// traps is what the console has been told to stop at, for the length of one
// move. Between traps it runs at full speed.
type traps struct {
	direction Direction
	points    []*Point
	planted   map[isa.CodeAddr]bool
	// watching is set while memory is watched, and checking while unwritten variables are.
	watching, checking bool
	// brks is set if brk instructions stop the move.
	brks   bool
	frames []uint64
	// unfinished holds the accesses that are under way since the last seek.
	unfinished map[*Point]unfinished
	// needless counts the traps since memory was last armed that were for variables written by then.
	needless int
}

// maxNeedless is how many traps take about as long as arming memory again.
const maxNeedless = 1000

func isUnwrittenRead(p *Point) bool { return p.Kind == UnwrittenRead }

// arm plants the traps for some points.
func (s *Session) arm(points []*Point, checking bool) {
	s.traps = traps{points: points, planted: map[isa.CodeAddr]bool{}, checking: checking}
	for _, p := range points {
		s.plant(p.Location.Addrs...)
		s.plant(p.sites...)
		if p.Kind == FrameBreak {
			s.traps.frames = append(s.traps.frames, p.frame)
		}
	}
	s.armMemory()
}

func (s *Session) plant(addrs ...isa.CodeAddr) {
	for _, addr := range addrs {
		if !s.traps.planted[addr] {
			s.traps.planted[addr] = true
			s.Machine.SetBreakpoint(addr, true)
		}
	}
}

func (s *Session) armMemory() {
	s.clearWatches()
	watch := func(span vm.Span, ways vm.Access) {
		s.traps.watching = true
		s.Machine.Watch(span, ways)
	}
	for _, p := range s.traps.points {
		if p.place.Place == inspect.InMemory {
			watch(p.place.Span(), p.Ways)
		}
	}
	if s.traps.checking {
		for span := range s.written.unwrittenAt(s.Machine.Cycles) {
			watch(span, vm.Read|vm.Write)
		}
	}
}

func (s *Session) clearWatches() {
	if s.traps.watching {
		s.Machine.ClearWatches()
	}
	s.traps.watching, s.traps.needless = false, 0
}

func (s *Session) disarm() {
	for addr := range s.traps.planted {
		s.Machine.SetBreakpoint(addr, false)
	}
	s.clearWatches()
	s.traps = traps{}
}

// arrival returns the stop that the present moment makes, if it makes one.
func (s *Session) arrival() (stop Stop, stops bool) {
	m := s.Machine
	for _, p := range s.traps.points {
		var access *Access
		switch p.Kind {
		case Break:
			stops = slices.Contains(p.Location.Addrs, m.PC) && (p.sites == nil || s.loopedAt != m.Cycles)
		case FrameBreak:
			stops = s.startsFrame(p.frame)
		case UnwrittenRead:
			access = s.unwrittenRead()
			stops = access != nil
		case Watch:
			stops = false
		}
		if stops && !m.Ended() {
			if hit, holds := s.holds(p); holds {
				hit.Access = access
				stop.Reason, stop.Hits = AtPoint, append(stop.Hits, hit)
			}
		}
	}
	if stop.Hits == nil && s.traps.brks && s.isBrk(m.PC) {
		stop.Reason = AtBrk
	}
	return stop, stop.Reason != Stepped
}

// touch is an access of a watched place by the instruction that is about to run.
type touch struct {
	point *Point
	// span is the watched memory that it touches, and before what the whole place held.
	span   vm.Span
	before []byte
	// instr is the instruction, and depth that of the call whose local it touches.
	instr isa.CodeAddr
	depth int
	Access
}

// pass runs one instruction, and returns the watchpoints that it met.
func (s *Session) pass(input func() vm.Input) (hits []Hit) {
	m := s.Machine
	var touches []touch
	for _, p := range s.traps.points {
		if p.Kind == Watch {
			if t, touched := s.touchOf(p); touched && (p.applies == nil || p.applies()) {
				touches = append(touches, t)
			}
		} else if p.sites != nil && slices.Contains(p.sites, m.PC) {
			s.loopedAt = m.Cycles + 1
		}
	}
	if s.traps.checking {
		s.noteWrite()
	}
	s.Timeline.StepFunc(vm.Pads{}, func() {
		for i := 0; i < len(touches) && m.Phase != vm.HasFaulted; i++ {
			if hit, holds := s.confirm(&touches[i]); holds {
				hits = append(hits, hit)
			}
		}
	})
	s.settle(input)
	return hits
}

func (s *Session) touchOf(p *Point) (t touch, touched bool) {
	m := s.Machine
	site, _ := s.ownSite()
	t = touch{point: p, instr: m.PC, Access: Access{Name: p.Subject, Site: site, At: s.Timeline.Now(), number: p.place}}
	if p.isFuncLocal() {
		return s.touchOfLocal(t)
	} else if p.place.Place == inspect.InRegister {
		_, touched = slices.BinarySearch(p.sites, m.PC)
		if touched {
			// An instruction that both reads and writes is reported as a write.
			t.Way = min(vm.Write, registerAccess(&s.Code[m.PC-1], p.place.Reg)&p.Ways)
			t.Old = p.place.With(int64(m.Regs[p.place.Reg])).Raw()
		}
		return t, touched
	}
	read, written := m.NextAccess()
	switch watched := p.place.Span(); {
	case p.Ways&vm.Write != 0 && written.Overlaps(watched):
		t.Way, t.span = vm.Write, written
	case p.Ways&vm.Read != 0 && read.Overlaps(watched):
		t.Way, t.span = vm.Read, read
	default:
		return t, false
	}
	t.before = p.place.Bytes()
	s.resume(&t)
	return t, true
}

// confirm finishes a touch once its instruction has run.
func (s *Session) confirm(t *touch) (Hit, bool) {
	place := t.point.place
	if t.point.isFuncLocal() && !s.completesLocal(t) {
		return Hit{}, false
	} else if place.Place == inspect.InMemory && s.hasOtherHalf(t.instr, 1, place, t.span) {
		s.postpone(t)
		return Hit{}, false
	}
	hit, holds := s.holds(t.point)
	switch {
	case !holds:
		return hit, false
	case t.point.isFuncLocal():
	case place.Place == inspect.InRegister:
		t.New = place.With(int64(s.Machine.Regs[place.Reg])).Raw()
	default:
		after := place.Bytes()
		if in := s.Instr(t.instr); t.Way == vm.Write && place.Addr >= isa.PortsStart && place.Addr == t.span.Addr {
			// Not every port reads as what was stored to it.
			word := s.Machine.Regs[in.X.Reg] + in.X.Const
			copy(after, []byte{byte(word), byte(word >> 8)}[:t.span.Len])
		}
		s.describe(&t.Access, place, t.span, t.before, after)
	}
	t.Caller, hit.Access = s.ownCaller(), &t.Access
	return hit, !t.point.OnChange || t.Changes()
}

// describe fills in the number of a place that an access was about: the first that changed, or else the first touched.
func (s *Session) describe(a *Access, place inspect.Value, touched vm.Span, before, after []byte) {
	part := place
	if !place.IsNumber() {
		offset := 0
		for offset < len(before) && before[offset] == after[offset] {
			offset++
		}
		if offset == len(before) {
			offset = int(max(touched.Addr, place.Addr) - place.Addr)
		}
		part = place.PartAt(place.Addr + isa.Addr(offset))
	}
	offset := part.Addr - place.Addr
	if !part.IsNumber() { // a gap between two fields
		part.Type = s.Debug.Type(cart.Byte)
	}
	a.number, a.Name, a.Old, a.New = part, part.Name, part.Type.Get(before[offset:]), part.Type.Get(after[offset:])
}
