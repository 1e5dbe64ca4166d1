// Package profile counts where a cartridge spends its cycles. It steps the
// console, so every cycle is counted, and the counts are the same on every host.
package profile

import (
	"cmp"
	"context"
	"slices"

	"kocka/cart"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

const (
	// maxPaths bounds the memory of a profile. Past it, a new path of calls counts as a shorter one.
	maxPaths = 250_000
	// worstKept is how many of the most expensive frames are remembered.
	worstKept = 5
)

// Profile is the account of a run.
type Profile struct {
	cart *cart.Cartridge
	// Frames counts the last one too, if the run stopped inside it. Overruns counts those that ran out of cycles.
	Frames, Overruns uint64
	Cycles           uint64
	// Budget is the cycles in a frame.
	Budget uint64
	// Worst holds the most expensive frames, the most expensive first.
	Worst []Frame
	// Folded is set if there were too many paths to keep apart.
	Folded bool

	paths  []*path
	routes map[step]*path
	// calls counts by code address how often it was called.
	calls []uint64
	// procs holds by code address the proc that it lies in.
	procs []*proc
}

// Frame is the cost of one frame.
type Frame struct {
	Number, Cycles uint64
	// TopProc is the proc that spent most in it, TopProcCycles.
	TopProc       string
	TopProcCycles uint64
}

// path is an instruction, as reached through one chain of calls.
type path struct {
	step
	cycles, runs uint64
	// total is the group that totalsBy has last put it in.
	total *Total
}

type step struct {
	// caller is the path of the call instruction, or nil in the outermost code.
	caller *path
	addr   isa.CodeAddr
}

// recorder is what a profile needs only while the console runs.
type recorder struct {
	*Profile
	m *vm.Machine
	// callers holds by depth of the call stack the path of the call that led there.
	callers [isa.MaxCallDepth + 1]*path
	// latest holds by code address the path that last reached it, which avoids most lookups.
	latest []*path
	// inFrame holds this frame's cycles by code address, and touched the addresses that have any.
	inFrame []uint64
	touched []isa.CodeAddr
}

// Run runs a timeline up to a position, or until the program or ctx ends.
func Run(ctx context.Context, t *timeline.Timeline, last timeline.Position) *Profile {
	m, size := t.Machine, len(t.Machine.Cartridge().Code)+1
	p := &Profile{cart: m.Cartridge(), Budget: uint64(m.Boot().Clock / isa.FramesPerSecond), routes: map[step]*path{}, calls: make([]uint64, size)}
	p.procs = procsOf(p.cart)
	r := &recorder{Profile: p, m: m, latest: make([]*path, size), inFrame: make([]uint64, size)}
	// A saved state starts inside calls.
	for depth, call := range m.Calls[:m.Depth] {
		if p.cart.HasCode(call.Site) {
			r.callers[depth+1] = r.pathTo(step{r.callers[depth], call.Site})
		}
	}
	t.Keep = timeline.KeepNone
	for ctx.Err() == nil && !m.Ended() && t.Now().Before(last) {
		r.runFrame(t, last)
	}
	return p
}

func (r *recorder) runFrame(t *timeline.Timeline, last timeline.Position) {
	m := r.m
	t.StartFrame(vm.Pads{})
	frame, start := m.Frame, m.Cycles
	for m.Phase == vm.InFrame && (frame != last.Frame || t.Now().Before(last)) {
		addr, depth, before := m.PC, m.Depth, m.Cycles
		t.Step(vm.Pads{})
		if m.Cycles > before {
			r.count(addr, depth, m.Cycles-before)
		}
	}
	r.Frames++
	r.Cycles += m.Cycles - start
	if m.Phase == vm.BetweenFrames && m.CyclesAtWait != m.Cycles {
		r.Overruns++
	}
	r.rank(Frame{Number: frame, Cycles: m.Cycles - start})
}

func (r *recorder) count(addr isa.CodeAddr, depth uint16, cycles uint64) {
	here := r.latest[addr]
	if here == nil || here.caller != r.callers[depth] {
		here = r.pathTo(step{r.callers[depth], addr})
		r.latest[addr] = here
	}
	here.cycles += cycles
	here.runs++
	if r.inFrame[addr] == 0 {
		r.touched = append(r.touched, addr)
	}
	r.inFrame[addr] += cycles
	if r.m.Depth > depth {
		r.callers[r.m.Depth] = here
		r.calls[r.m.PC]++
	}
}

func (p *Profile) pathTo(s step) *path {
	for p.routes[s] == nil && len(p.paths) >= maxPaths && s.caller != nil {
		s.caller, p.Folded = s.caller.caller, true
	}
	if p.routes[s] == nil {
		p.routes[s] = &path{step: s}
		p.paths = append(p.paths, p.routes[s])
	}
	return p.routes[s]
}

// rank ends a frame, and keeps it if it is among the worst.
func (r *recorder) rank(frame Frame) {
	if len(r.Worst) < worstKept || frame.Cycles > r.Worst[worstKept-1].Cycles {
		byProc := map[string]uint64{}
		for _, addr := range r.touched {
			name := r.procs[addr].name
			byProc[name] += r.inFrame[addr]
			if byProc[name] > frame.TopProcCycles {
				frame.TopProc, frame.TopProcCycles = name, byProc[name]
			}
		}
		r.Worst = append(r.Worst, frame)
		slices.SortStableFunc(r.Worst, func(a, b Frame) int { return cmp.Compare(b.Cycles, a.Cycles) })
		r.Worst = r.Worst[:min(len(r.Worst), worstKept)]
	}
	for _, addr := range r.touched {
		r.inFrame[addr] = 0
	}
	r.touched = r.touched[:0]
}
