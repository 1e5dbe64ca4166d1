package reload

import (
	"bytes"
	"io/fs"
	"maps"
	"reflect"
	"slices"
	"testing/fstest"

	"kocka/asm"
	"kocka/cart"
	"kocka/internal/toolchain/project"
	"kocka/roms"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

// A word does not say whether it is a number or an address, but a new build must
// get the one as it is and the other moved. So a twin runs beside the console:
// the same source, on the same pads, with this in front. A word that differs
// between the two by one of the shifts is an address of that kind.
const (
	twinPreamble = `
data _twin_data: word = 0, 0, 0, 0, 0, 0, 0, 0
asset _twin_asset = data
    byte 0
end
proc _twin_code
    nop
    nop
end
`
	dataShift  = 16
	assetShift = 1
	codeShift  = 3
)

// twinFromDisk returns nil if there are no sources.
func twinFromDisk(built *project.Result, options project.Options) *cart.Cartridge {
	if built.Root == "" {
		return nil
	}
	folder, err := project.OpenProject(built.Root)
	if err != nil {
		return nil
	}
	defer folder.Close()
	return AssembleTwin(built.Cartridge, folder, asm.Options{Library: roms.Library, Defines: options.Defines})
}

// AssembleTwin builds the twin of a cartridge from the files and the options that it was
// built from. It returns nil if there is no room for the preamble.
func AssembleTwin(c *cart.Cartridge, files fs.StatFS, options asm.Options) *cart.Cartridge {
	sources := fstest.MapFS{}
	for _, file := range c.Debug.Files {
		if !file.Library {
			sources[file.Name] = &fstest.MapFile{Data: []byte(file.Text)}
		}
	}
	main := c.Debug.Files[0]
	sources[main.Name].Data = []byte(twinPreamble + main.Text)
	twin, _ := asm.Assemble(project.Overlay{Under: files, Over: sources}, main.Name, options)
	if twin == nil || len(twin.Code) != len(c.Code)+codeShift || len(twin.Const) != len(c.Const)+dataShift ||
		!slices.EqualFunc(twin.Assets[assetShift:], c.Assets, func(a, b []byte) bool { return len(a) == len(b) }) {
		return nil
	}
	return twin
}

// RepaintTwin returns the twin of a cartridge without assembling it, or nil unless
// only the contents of assets have changed since an earlier one, whose twin is known.
func RepaintTwin(c, earlier, earlierTwin *cart.Cartridge) *cart.Cartridge {
	same := *c
	same.Assets = earlier.Assets
	if !reflect.DeepEqual(&same, earlier) || len(c.Assets) != len(earlier.Assets) {
		return nil
	}
	twin := *earlierTwin
	twin.Assets = slices.Clone(twin.Assets)
	for i, asset := range c.Assets {
		switch was := earlier.Assets[i]; {
		case bytes.Equal(asset, was):
		case bytes.Equal(twin.Assets[i+assetShift], was):
			twin.Assets[i+assetShift] = asset
		default:
			return nil // it holds addresses
		}
	}
	return &twin
}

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
