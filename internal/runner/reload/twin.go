package reload

import (
	"maps"
	"slices"

	"kocka/cart"
	"kocka/internal/toolchain/link"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

// A word does not say whether it is a number or an address, but a new build must
// get the one as it is and the other moved. So a twin runs beside the console, on
// the same pads: the same program, with everything a little later. A word that
// differs between the two by one of these shifts is an address of that kind.
const (
	dataShift  = link.DataShift
	assetShift = link.AssetShift
	codeShift  = link.CodeShift
)

// twin is the running twin. It also notes where art has been put, so that
// the real console needs no breakpoints.
type twin struct {
	*timeline.Timeline
	// transfers holds the last transfer to each address.
	transfers map[isa.Addr]transfer
	count     int
}

// startTwin starts a twin from a state, or from power-on if that is nil.
func startTwin(c *cart.Cartridge, boot vm.Boot, start *vm.State, transfers []transfer) (*twin, error) {
	t, err := openAt(c, boot, start)
	if err != nil {
		return nil, err
	}
	for i, in := range c.Code {
		if in.Op == isa.Load || in.Op == isa.LoadPart || in.Op == isa.Copy {
			t.Machine.SetBreakpoint(isa.CodeAddr(i+1), true)
		}
	}
	w := &twin{Timeline: t, transfers: map[isa.Addr]transfer{}}
	for _, earlier := range transfers {
		w.add(earlier)
	}
	return w, nil
}

// follow brings the twin to the start of the frame that the console is in.
func (w *twin) follow(leader *timeline.Timeline) {
	frame, m := leader.Now().Frame, w.Machine
	if m.Frame >= frame {
		// The console has gone back, and its last frame may have had other pads.
		w.Seek(timeline.FrameStart(max(frame, 1) - 1))
		w.Branch()
	}
	log := leader.Log()
	// A debugger's writes are repeated, or the words that they changed might pass for addresses.
	for _, write := range log.Writes[min(len(w.Log().Writes), len(log.Writes)):] {
		if write.At.Frame >= frame {
			break
		}
		w.runTo(write.At, log)
		if write.Addr >= isa.DataStart && write.Addr < variablesEnd(leader.Machine.Cartridge()) {
			write.Addr += dataShift
		}
		w.Write(write)
	}
	w.runTo(timeline.FrameStart(frame), log)
}

func (w *twin) runTo(to timeline.Position, log *timeline.Log) {
	for m := w.Machine; w.Now().Before(to) && !m.Ended(); {
		w.StartFrameWith(log.InputAt(m.Frame))
		if w.RunUntil(vm.Pads{}, to) == vm.Breakpoint {
			w.noteTransfer()
			w.Step(vm.Pads{})
		}
	}
}

// inStep reports whether the twin has done what the console has. It differs if
// the cartridge's course depends on where things lie.
func (w *twin) inStep(m *vm.Machine) bool {
	t := w.Machine
	return t.Phase == m.Phase && t.Frame == m.Frame && t.PC == m.PC+codeShift && t.Depth == m.Depth &&
		t.Regs[isa.SP] == m.Regs[isa.SP] && t.Random == m.Random
}

// noteTransfer notes the block instruction that is about to run, in the console's own addresses.
func (w *twin) noteTransfer() {
	m := w.Machine
	in := &m.Cartridge().Code[m.PC-1]
	read, written := m.NextAccess()
	t := transfer{to: written.Addr, size: written.Len, asset: fromConst, whole: in.Op == isa.Load}
	if t.to < isa.Tiles {
		t.to -= dataShift
	}
	t.from = int(read.Addr) - dataShift
	if in.Op != isa.Copy {
		t.asset, t.from = int(m.Regs[in.Y.Reg]+in.Y.Const)-assetShift, int(m.Regs[in.Reg])
	} else if read.Addr >= m.Cartridge().ConstEnd() || written.Addr < isa.Tiles {
		return
	}
	w.add(t)
}

func (w *twin) add(t transfer) {
	w.count++
	t.order = w.count
	w.transfers[t.to] = t
}

// history returns the transfers, oldest first.
func (w *twin) history() []transfer {
	return slices.SortedFunc(maps.Values(w.transfers), func(a, b transfer) int { return a.order - b.order })
}
