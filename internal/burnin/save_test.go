package burnin

import (
	"bytes"
	"fmt"
	"testing"

	"kocka/test/harness"
	"kocka/vm"
	"kocka/vm/isa"
)

// undoSize is the bytes at the end of SAVE that hold no record, but the self-test's note.
const undoSize = 8

// With three cycles in a frame the test needs no note. It sees that from here on.
const leastClockWithoutNote = 181

// watchSave runs the self-test, with buttons going, and hands over SAVE at the end of each frame that changed it.
func watchSave(t *testing.T, boot vm.Boot, changed func(save []byte)) {
	boot.Arg = "selftest"
	r, last := powerOn(t, boot), bytes.Clone(boot.Save)
	for !r.Ended() && r.Cycles < selfTestSeconds*isa.DefaultClock {
		r.RunFrame(vm.Pads{isa.Buttons(r.Frame * 2654435761), isa.Buttons(r.Frame)})
		if !bytes.Equal(r.SaveData(), last) {
			copy(last, r.SaveData())
			changed(last)
		}
	}
	if !r.passed() || !bytes.Equal(r.SaveData(), boot.Save) {
		t.Errorf("%s; SAVE is as it was: %v", r.verdict(), bytes.Equal(r.SaveData(), boot.Save))
	}
}

func TestAnyConsolePassesAndNoFrameEndsWithSaveChanged(t *testing.T) {
	// The test changes its method near 4,096 and 60,000 cycles a frame.
	clocks := []int{leastClockWithoutNote, 6001, 240_000, 257_200, 1_000_003, 3_599_999, 3_600_400, isa.DefaultClock, isa.MaxClock}
	random := seeded(2)
	for i := 0; harness.Proving() && i < 200; i++ {
		clocks = append(clocks, leastClockWithoutNote+random.IntN(1<<(1+i%25)))
	}
	for i, clock := range clocks {
		t.Run(fmt.Sprint(clock), func(t *testing.T) {
			t.Parallel()
			watchSave(t, vm.Boot{Seed: uint64(i), Clock: clock, Save: noise(seeded(i), isa.SaveSize)}, func([]byte) {
				t.Fatal("a frame ended with SAVE changed")
			})
		})
	}
}

// On the slowest consoles frames do end with a word changed, and the next start has to fix it.
func TestAKillOnTheSlowestConsolesLosesNoRecord(t *testing.T) {
	clocks, sample := []int{60, 150}, 29
	if harness.Proving() {
		clocks, sample = []int{60, 61, 90, 119, 120, 121, 179, 180}, 1
	}
	for _, clock := range clocks {
		t.Run(fmt.Sprint(clock), func(t *testing.T) {
			t.Parallel()
			next := powerOn(t, vm.Boot{})
			off := next.State
			restart := func(save []byte) []byte {
				next.State = off
				copy(next.SaveData(), save)
				next.RunFrame(vm.Pads{})
				return next.SaveData()
			}
			// The game leaves a save alone once it has seen it, except for the part that it owns.
			save := bytes.Clone(restart(noise(seeded(clock), isa.SaveSize)))
			const records = isa.SaveSize - undoSize
			changes, harmed := 0, 0
			watchSave(t, vm.Boot{Clock: clock, Save: save}, func(killed []byte) {
				changes++
				if changes%sample != 0 {
					return
				}
				if !bytes.Equal(killed[:records], save[:records]) {
					harmed++
				}
				if !bytes.Equal(restart(killed)[:records], save[:records]) {
					t.Fatalf("a kill after change %d loses something", changes)
				}
			})
			if harmed == 0 && clock < 180 {
				t.Error("no kill met a changed word, so nothing was shown")
			}
		})
	}
}

func TestASelfTestAfterAKilledOneMendsTheSaveFirst(t *testing.T) {
	save := noise(seeded(3), isa.SaveSize)
	killed := powerOn(t, vm.Boot{Arg: "selftest", Clock: 60, Save: save})
	for !killed.Ended() && bytes.Equal(killed.SaveData()[100:102], save[100:102]) {
		killed.RunFrame(vm.Pads{})
	}
	r := selfTest(t, vm.Boot{Save: killed.SaveData()})
	if killed.Ended() || !r.passed() || !bytes.Equal(r.SaveData()[:isa.SaveSize-undoSize], save[:isa.SaveSize-undoSize]) {
		t.Errorf("%s, and the save is not as it was before the first test", r.verdict())
	}
}

func TestAStoredNoteIsStillRead(t *testing.T) {
	r := powerOn(t, vm.Boot{Save: append(make([]byte, isa.SaveSize-undoSize), "Undo\x00\xFE\x34\x12"...)})
	r.hold(0, 1)
	if r.Word(0xFE00) != 0x1234 || r.Word(isa.PortsStart-undoSize) != 0 {
		t.Errorf("the word is %#x, and the note %q", r.Word(0xFE00), r.SaveData()[isa.SaveSize-undoSize:])
	}
}

func TestANoteThatPointsOutsideSaveIsIgnored(t *testing.T) {
	save := append(make([]byte, isa.SaveSize-undoSize), "Undo\x00\x00\xFF\xFF"...)
	if r := selfTest(t, vm.Boot{Save: save}); !r.passed() || !bytes.Equal(r.SaveData(), save) {
		t.Errorf("%s; SAVE is as it was: %v", r.verdict(), bytes.Equal(r.SaveData(), save))
	}
}
