package timeline

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"kocka/cart"
	"kocka/test/randcart"
	"kocka/vm"
	"kocka/vm/isa"
)

// wanderer plays a random cartridge, and notes the state at some of the positions that it passes.
type wanderer struct {
	*Timeline
	random *rand.Rand
	seen   map[Position]vm.State
	order  []Position
}

func newWanderer(t testing.TB, seed int) *wanderer {
	t.Helper()
	random := rand.New(rand.NewPCG(uint64(seed), 5))
	line, err := New(randcart.Lively(random, 60), vm.Boot{Seed: uint64(seed), Arg: "x", Clock: []int{0, 6000, 240}[seed%3]})
	if err != nil {
		t.Fatal(err)
	}
	return &wanderer{Timeline: line, random: random, seen: map[Position]vm.State{}}
}

func (w *wanderer) play(moves int) {
	var pads vm.Pads
	for range moves {
		switch w.random.IntN(12) {
		case 0:
			w.Write(Write{Addr: 0x200 + isa.Addr(w.random.IntN(4)), Data: []byte{byte(w.random.Uint32())}})
		case 1:
			w.Write(Write{Reg: isa.Reg(1 + w.random.IntN(13)), Value: uint16(w.random.Uint32())})
		case 2, 3:
			pads[w.random.IntN(2)] = isa.Buttons(w.random.IntN(4096))
			w.StartFrame(pads)
		case 4, 5, 6:
			w.Step(pads)
		default:
			w.RunFrame(pads)
		}
		if _, ok := w.seen[w.Now()]; ok || w.random.IntN(8) == 0 {
			w.seen[w.Now()], w.order = w.Machine.State, append(w.order, w.Now())
		}
	}
}

func (w *wanderer) revisit(t *testing.T, line *Timeline) Position {
	t.Helper()
	p := w.order[w.random.IntN(len(w.order))]
	line.Seek(p)
	if line.Machine.State != w.seen[p] {
		t.Fatalf("seeking %+v gave another state, at %+v", p, line.Now())
	}
	return p
}

func TestSeekingFindsEveryPastStateAcrossBranches(t *testing.T) {
	for seed := range 18 {
		w := newWanderer(t, seed)
		w.Keep, w.snapshots.budget = Keep(seed/3%3), 40_000
		w.Machine.SetBreakpoint(2, seed%2 == 0)
		for range 4 {
			w.play(900)
			var p Position
			for range 25 {
				p = w.revisit(t, w.Timeline)
			}
			w.Branch()
			for last := len(w.order) - 1; p.Before(w.order[last]); last-- {
				delete(w.seen, w.order[last])
				w.order = w.order[:last]
			}
			if w.End() != p || w.snapshots.size > w.snapshots.budget {
				t.Fatalf("seed %d: the end is %+v, not %+v; snapshots take %d bytes", seed, w.End(), p, w.snapshots.size)
			}
		}
	}
}

func reopened(t *testing.T, r *Recording) *Timeline {
	t.Helper()
	file, err := r.Encode()
	if err == nil {
		r, err = Decode(file)
	}
	if err != nil {
		t.Fatal(err)
	}
	line, err := Open(r)
	if err != nil {
		t.Fatal(err)
	}
	return line
}

func TestARecordingReplaysAndPrintsOnce(t *testing.T) {
	for seed := range 12 {
		var live, replayed bytes.Buffer
		w := newWanderer(t, seed)
		if seed%2 == 1 {
			w.play(50)
			w.Timeline, w.order, w.seen = reopened(t, w.SavedState()), nil, map[Position]vm.State{}
		}
		w.Output = &live
		w.play(600)
		line := reopened(t, w.Recording())
		line.Output = &replayed
		for range 20 {
			w.revisit(t, line)
		}
		line.Seek(Forever)
		if err := w.Recording().Verify(line.Machine); err != nil || live.String() != replayed.String() {
			t.Errorf("seed %d: %v; printed %d bytes, want %d", seed, err, replayed.Len(), live.Len())
		}
	}
}

func TestStoredSamplesPlay(t *testing.T) {
	for _, path := range []string{"testdata/v1.krec", "testdata/v1.kstate", "testdata/v2.krec", "testdata/v2.kstate"} {
		r, err := ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		line, err := Open(r)
		if err != nil {
			t.Fatal(err)
		}
		line.Seek(Forever)
		if err := r.Verify(line.Machine); err != nil || line.Machine.Frame < 100 {
			t.Errorf("%s: %v, at frame %d", path, err, line.Machine.Frame)
		}
		line.RunFrame(vm.Pads{})
		if r.Verify(line.Machine) == nil {
			t.Errorf("%s: a later state passes for the last", path)
		}
	}
}

func TestDamageIsNamed(t *testing.T) {
	w := newWanderer(t, 0)
	w.play(50)
	file, _ := w.Recording().Encode()
	refused := func(file []byte, want string) {
		t.Helper()
		if _, err := Decode(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%d bytes gave %v, want %q", len(file), err, want)
		}
	}
	for size := range file {
		refused(file[:size], "cut short")
	}
	refused([]byte("GIF89a"), "not a Kocka-16 recording")
	refused(append([]byte(format.Magic+"\x03"), file[5:]...), "newer version")
	file[len(file)-6] ^= 1
	refused(file, "damaged")
}

func FuzzRecordingBody(f *testing.F) {
	w := newWanderer(f, 1)
	w.play(30)
	body, _ := w.Recording().encodeBody(secondVersion)
	f.Add(body)
	f.Fuzz(func(t *testing.T, body []byte) {
		r, err := decodeBody(secondVersion, body)
		if err != nil {
			return
		}
		line, err := Open(r)
		if err != nil {
			t.Fatalf("what decodes does not open: %v", err)
		}
		line.Seek(FrameStart(20))
		line.Seek(FrameStart(3))
		if r.End.Before(line.Now()) && line.Now().Frame > r.End.Frame+1 {
			t.Errorf("seeking went to %+v, past the end at %+v", line.Now(), r.End)
		}
	})
}

func TestWritesFromOutsideCanBeToldFromInstructions(t *testing.T) {
	const addr = 0x200
	store := isa.Instr{Op: isa.Stb, Mem: isa.Mem{Offset: addr}, X: isa.K(1)}
	line, err := New(&cart.Cartridge{Entry: 1, Code: []isa.Instr{store, {Op: isa.Halt}}}, vm.Boot{})
	if err != nil {
		t.Fatal(err)
	}
	line.Step(vm.Pads{})
	line.Write(Write{Addr: addr, Data: []byte{2}})
	line.Seek(line.Start())
	if undoLog := line.UndoLog(); len(undoLog) != 0 {
		t.Errorf("before the write there are undoLog: %v", undoLog)
	}
	var seen byte
	line.StepFunc(vm.Pads{}, func() { seen = line.Machine.Mem[addr] })
	if replaced := line.UndoLog()[0].Data[0]; seen != 1 || replaced != 1 || line.Machine.Mem[addr] != 2 {
		t.Errorf("the instruction left %d, the write replaced %d and left %d; want 1, 1 and 2", seen, replaced, line.Machine.Mem[addr])
	}
}
