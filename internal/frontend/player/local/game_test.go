package local

import (
	"bytes"
	"image/gif"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"kocka/internal/frontend/player"
	"kocka/internal/frontend/player/device"
	"kocka/internal/runner"
	"kocka/internal/runner/reload"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

func TestPauseStepAndFastForward(t *testing.T) {
	r := newRig(t, counter, nil)
	r.run(10)
	r.run(5, "Escape", "X")
	r.expect("frames", 10)
	r.run(5, "Period")
	r.expect("frames", 11)
	r.run(5, "Escape")
	r.expect("frames", 16)
	r.expect("presses", 0) // the tap in the pause is forgotten
	r.hold(5, "Tab")
	r.expect("frames", 36)
}

func TestOnlyPlainPlayPausesWithoutTheFocus(t *testing.T) {
	for builds, want := range map[chan reload.Build]int64{nil: 3, make(chan reload.Build): 13} {
		r := newRig(t, counter, func(o *setup) { o.run.Builds = builds })
		r.Send(device.Event{Kind: device.FocusLost})
		r.run(10)
		r.Send(device.Event{Kind: device.FocusGained})
		r.run(3)
		r.expect("frames", want)
	}
}

func TestRewindStartsANewFutureThatReplaysExactly(t *testing.T) {
	r := newRig(t, counter, nil)
	r.run(50, "X")
	r.run(20, "X")
	r.hold(45, "R")
	r.expect("frames", 25)
	r.expect("presses", 1)
	r.run(40)
	r.expect("presses", 1)
	r.run(5, "X")
	recording := r.Recording()
	r.hold(100, "R")
	r.expect("frames", 0)

	replay := newRig(t, counter, func(o *setup) {
		o.from, o.game.Replay = recording, true
	})
	replay.run(30, "Z") // the user's keys do nothing
	replay.hold(10, "R")
	replay.run(100)
	if got := replay.Machine.Checksum(); got != recording.Checksum || !replay.Paused {
		t.Errorf("the replay ends in %x, not %x, and paused is %t", got, recording.Checksum, replay.Paused)
	}
	replay.run(1, "Escape", "X")
	replay.expect("presses", 3)
}

func TestStatesHoldTheirCartridge(t *testing.T) {
	r := newRig(t, counter, nil)
	r.run(10, "X")
	r.run(10, "F5")
	r.run(10, "F6", "F7") // the second slot is empty
	r.expect("frames", 30)
	r.writing.Wait()

	later := newRig(t, "title \"Changed\"\nproc main\nloop\nwait\nend\nend", func(o *setup) { o.game.Slots = r.Slots })
	later.run(3, "F7")
	later.expect("frames", 13)
	later.hold(20, "R")
	later.expect("frames", 10)

	r.Slots.(slots)[1] = r.Slots.(slots)[1][:100]
	later.run(1, "F7")
	later.expect("frames", 11)
	later.expectPrinted("state 1 is not loaded: the recording is cut short")
}

func TestGoingBackTakesNoRecordOffTheDisk(t *testing.T) {
	for name, goBack := range map[string]func(*rig){
		"rewind": func(r *rig) { r.hold(20, "R") },
		"state":  func(r *rig) { r.run(1, "F7") },
	} {
		for _, newRecord := range []bool{false, true} {
			t.Run(name, func(t *testing.T) {
				var path string
				r := newRig(t, counter, func(o *setup) { path = keepSave(t, o) })
				r.run(30, "F5")
				r.run(5, "X")
				goBack(r)
				r.run(5)
				r.expect("record", 0)
				if !newRecord {
					if got := r.record(path); got != 31 || r.terminal.String() != "" {
						t.Errorf("the disk has the record %d, and the terminal %q", got, r.terminal.String())
					}
					return
				}
				r.run(1, "X")
				r.expectPrinted("kept as " + path + ".backup")
				if got, kept := r.record(path), recordIn(t, path+".backup"); got != uint16(r.Machine.Frame) || kept != 31 {
					t.Errorf("the disk has the record %d, and the backup %d", got, kept)
				}
			})
		}
	}
}

func TestTheStateOfABrokenConsoleWritesNoSave(t *testing.T) {
	defect, _ := vm.ParseDefect("audio:0")
	broken := newRig(t, counter, func(o *setup) {
		o.from.Boot.Defects = []vm.Defect{defect}
	})
	broken.run(1, "F5")
	broken.writing.Wait()

	var path string
	r := newRig(t, counter, func(o *setup) {
		path = keepSave(t, o)
		o.game.Slots = broken.Slots
	})
	r.run(2, "F7")
	r.run(2, "X")
	r.expect("record", 3)
	r.expectPrinted("nothing is saved")
	if r.record(path) != 0 {
		t.Error("the save was written")
	}
}

func TestRestartAsksAndKeepsTheSave(t *testing.T) {
	r := newRig(t, counter, nil)
	r.run(9)
	r.run(300, "X", "F2")
	r.run(1, "F2")
	r.expect("frames", 310)
	r.run(1, "F2")
	r.expect("frames", 1)
	r.expect("record", 10)
}

func TestAFaultLeavesARecordingAndCanBeRewound(t *testing.T) {
	r := newRig(t, counter, nil)
	r.run(10)
	r.run(5, "Z")
	r.expectPrinted("main.kasm:21: fault: division by zero\n    div  r1, r0\n  at main")

	_, word, _ := strings.Cut(r.terminal.String(), "kocka debug --replay ")
	path, err := exec.Command("sh", "-c", "printf %s "+word).Output()
	if err != nil {
		t.Fatal(err)
	}
	recording, err := timeline.ReadFile(string(path))
	if err != nil || recording.End.Phase != vm.HasFaulted || recording.Verify(r.Machine) != nil {
		t.Errorf("%s does not end at the fault (%v)", path, err)
	}
	r.hold(3, "R")
	r.run(20)
	r.expect("frames", 27)
	if r.stopped {
		t.Error("the window has closed")
	}
}

func TestARewindLeadsBackIntoAReplayThatHasFaulted(t *testing.T) {
	r := newRig(t, counter, nil)
	r.run(10)
	r.run(1, "Z")
	replay := newRig(t, counter, func(o *setup) { o.from, o.game.Replay = r.Recording(), true })
	replay.run(20)
	replay.hold(5, "R")
	replay.expect("frames", 5)
	replay.run(20)
	replay.expect("frames", 11)
}

func TestTheWindowOutlivesOnlyAHaltWithSomethingToSee(t *testing.T) {
	const letter = "st [MAP_FRONT], 'A'\n"
	for _, c := range []struct {
		name, code string
		frames     *uint64
		stays      bool
	}{
		{"a picture", letter, nil, true},
		{"a late failure", letter + "for i, 0, 60\nwait\nend\nhalt 1\n", nil, true},
		{"a blank screen", "", nil, false},
		{"a refusal to start", letter + "halt 2\n", nil, false},
		{"--frames", letter, new(uint64(100)), false},
	} {
		r := newRig(t, "proc main\n"+c.code+"end", func(o *setup) { o.game.Frames = c.frames })
		r.run(70)
		if r.stopped == c.stays {
			t.Errorf("after %s, closed is %t", c.name, r.stopped)
		}
		r.run(1, "Escape")
		if !r.stopped {
			t.Errorf("after %s, Escape does not close the window", c.name)
		}
	}
}

func TestFramesEndsTheGameExactly(t *testing.T) {
	for _, frames := range []uint64{0, 7} {
		r := newRig(t, counter, func(o *setup) { o.game.Frames = &frames })
		r.hold(20, "Tab")
		if ended := r.Machine.Frame; ended != frames || !r.stopped {
			t.Errorf("--frames %d gives %d", frames, ended)
		}
	}
}

func TestAConsoleThatNeverWaitsLeavesTheWindowAlive(t *testing.T) {
	r := newRig(t, "proc main\nloop\nend\nend", func(o *setup) {
		o.from.Boot.Clock = isa.MaxClock
	})
	r.LookCost = time.Millisecond // each slice of work ends with a look at the clock
	m := r.Machine
	for ticks := 0; m.Frame < 2; ticks++ {
		before := m.Cycles
		r.run(1)
		if m.Cycles-before > uint64(player.WorkTime/r.LookCost+1)*runner.SliceCycles || ticks > 100 {
			t.Fatalf("tick %d runs %d cycles", ticks, m.Cycles-before)
		}
	}
	r.Send(device.Event{Kind: device.Closed})
	r.run(1000)
	if !r.window.Closed() || m.Frame > 2 {
		t.Errorf("the window goes on to frame %d", m.Frame)
	}
}

func TestTheDebuggersKeyHandsOver(t *testing.T) {
	for _, canDebug := range []bool{false, true} {
		r := newRig(t, counter, func(o *setup) { o.CanDebug = canDebug })
		r.run(5, "F8")
		if (r.next == Debugger) != canDebug || r.stopped != canDebug {
			t.Errorf("where debugging is %t, the key gives %t", canDebug, r.next == Debugger)
		}
	}
}

func TestTheGIFKeySavesTheLastSeconds(t *testing.T) {
	r := newRig(t, counter, nil)
	r.run(200)
	r.run(1, "F9")
	r.window.Close()
	r.expect("frames", 201)
	file, err := os.ReadFile(filepath.Join(r.folder, "it-s-a-test-001.gif"))
	if err != nil {
		t.Fatal(err)
	}
	animation, err := gif.DecodeAll(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	hundredths := 0
	for _, delay := range animation.Delay {
		hundredths += delay
	}
	// The backdrop's colour is the frame's number.
	_, _, wantBlue := vm.Color(81).RGB()
	if _, _, blue, _ := animation.Image[0].At(100, 100).RGBA(); hundredths != 200 || uint8(blue) != wantBlue {
		t.Errorf("the GIF lasts %d hundredths, and starts with blue %d, not %d", hundredths, uint8(blue), wantBlue)
	}
}

// The history's snapshots, taken twice a second, are not part of a frame.
func TestAFrameAllocatesNothing(t *testing.T) {
	r := newRig(t, counter, nil)
	r.Keep = timeline.KeepNone
	r.run(60, "F3")
	if n := testing.AllocsPerRun(3, func() {
		r.ticksLeft = 20
		r.window.Run(r)
	}); n != 0 || r.Presents < 100 {
		t.Errorf("%v allocations in 20 frames, with %d presents", n, r.Presents)
	}
}

func TestLeavingForTheMenuTakesTwoPresses(t *testing.T) {
	r := newRig(t, counter, func(o *setup) { o.HasMenu = true })
	r.run(1, "F2")
	r.run(1, "F10")
	if r.stopped {
		t.Error("one press ends the game")
	}
	r.run(1, "F10")
	if !r.stopped || r.next != Menu {
		t.Errorf("two presses lead to %d", r.next)
	}
}
