package console

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"kocka/internal/debug/debugger"
	"kocka/internal/frontend/studio/service"
	"kocka/internal/frontend/studio/service/servicetest"
	"kocka/internal/translate"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

const counter = `save best: word
var count: word
var presses: word
func main
    loop
        count += 1
        best = max(best, count)
        if PAD1_PRESSED & BTN_A
            presses += 1
        end
        word_at(PALETTE) = rgb(0, 0, 0)
        wait
    end
end
test func "it counts"
    frames 3
    expect count == 3
end
id "counter"
`

func changed(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(counter) }

func (p *page) goTo(frame uint64) {
	p.T.Helper()
	err := p.Travel(p.T.Context(), func(ctx context.Context, s *debugger.Session) (debugger.Stop, error) {
		return s.Goto(ctx, timeline.FrameStart(frame)), nil
	})
	if err != nil {
		p.T.Fatal(err)
	}
}

func TestThereIsNoGameBeforeTheFirstBuild(t *testing.T) {
	if _, err := servicetest.Try[service.None](open(t), "console.run", service.None{}); !errors.Is(err, ErrNoGame) {
		t.Errorf("got %v", err)
	}
}

func TestThePagePacesTheGame(t *testing.T) {
	p := start(t, counter, 1)
	p.send("play", playParams{3})
	frame := last[Frame](p, "frame")
	// The picture does not change, so only the sound is sent.
	if sounds := len(frame.Bytes) / (2 * len(vm.Samples{})); frame.Frame != 4 || sounds != 3 || frame.Cycles == 0 {
		t.Errorf("got frame %d, with %d cycles and %d frames of sound", frame.Frame, frame.Cycles, sounds)
	}
	// Work on the session gains the game no frame.
	for range 5 {
		p.send("setBreakpoints", Breakpoints{})
	}
	p.playFrames(1)
	p.want("count", "5")

	p.do("pause")
	p.playFrames(2)
	p.wantStatus("stopped paused")
	p.want("count", "5")
	p.hold(isa.BtnA)
	p.do("stepFrame")
	p.wantStatus("stopped step")
	p.want("count", "6")
	p.want("presses", "1")
}

func TestAReloadKeepsTheStateAndTheHeldButtons(t *testing.T) {
	p := start(t, counter, 5)
	p.hold(isa.BtnA)
	p.playTo(10)
	if restart := p.edit("var new_one: word\n" + changed("count += 1", "count += 100 + new_one")); restart != "" {
		t.Fatal(restart)
	}
	p.playTo(12)
	p.want("count", "210")
	p.want("presses", "1")
	if build := last[Frame](p, "frame").Build; build != 2 {
		t.Errorf("the picture is of build %d", build)
	}
}

func TestHalfTypedCodeDoesNotLoseTheGame(t *testing.T) {
	for name, broken := range map[string]string{
		"a fault":         changed("count += 1", "count /= presses"),
		"a halt":          changed("count += 1", "count = 999\nhalt 0"),
		"an endless loop": changed("count += 1", "loop\ncount += 1\nend"),
		"no wait":         changed("        wait\n", ""),
		"another routine": changed("        wait\n", "pause()\n") + "func pause()\nwait\nhalt 0\nend\n",
	} {
		t.Run(name, func(t *testing.T) {
			p := start(t, counter, 70)
			for i := range 2 {
				p.edit(strings.Replace(broken, "presses += 1", fmt.Sprint("presses += ", 2+i), 1))
				p.playFrames(70)
			}
			if status := p.now(); status.State == "stopped" && !status.ByEdit {
				t.Error("the stop is not put down to the edit")
			}
			if restart := p.edit(counter); restart != "" {
				t.Fatal(restart)
			}
			p.wantStatus("running")
			p.playTo(72)
			p.want("count", "72")
		})
	}
}

func TestARestartSaysWhy(t *testing.T) {
	p := start(t, counter, 5)
	other := changed("        wait\n", "pause()\n") + "func pause()\nwait\nend\n"
	if got, want := p.edit(other), "the wait in main at which it stood is gone"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	// Once the new game has run well, it is the one that goes on.
	p.playTo(2 * probation)
	p.edit(strings.Replace(other, "presses += 1", "presses += 2", 1))
	p.playTo(2*probation + 1)
	p.want("count", fmt.Sprint(2*probation+1))
}

func TestAProgramThatHasEndedRunsAgain(t *testing.T) {
	source := "func main\nfor i, 0, 70\nwait\nend\nOUT_NUM = 1\nend\n"
	p := start(t, source, 100)
	p.wantStatus("stopped halted")
	p.edit(strings.Replace(source, "= 1", "= 2", 1))
	p.playTo(100)
	if got := p.printed(); got != "12" {
		t.Errorf("it printed %q", got)
	}
}

func TestAPausedGameShowsEachEditAndStaysWhereItIs(t *testing.T) {
	p := start(t, counter, 10)
	p.do("pause")
	for _, red := range []byte{255, 0, 255} {
		p.edit(changed("rgb(0,", fmt.Sprintf("rgb(%d,", red)))
		p.wantStatus("stopped paused")
		p.want("count", "10")
		if p.red() != red {
			t.Errorf("the picture has %d of red, want %d", p.red(), red)
		}
	}
}

func TestAPausedGameOutlastsAnEditThatFaults(t *testing.T) {
	p := start(t, counter, 10)
	p.do("pause")
	p.edit(changed("count += 1", "count /= presses"))
	p.wantStatus("stopped faulted main.kasm:6")
	p.edit(changed("count += 1", "count = 999\nhalt 0"))
	p.wantStatus("stopped halted")
	p.edit(counter)
	p.wantStatus("stopped paused")
	p.want("count", "10")
}

func TestBreakpointsFollowTheirLines(t *testing.T) {
	p := start(t, counter, 3)
	p.send("setBreakpoints", Breakpoints{[]Breakpoint{
		{Path: "main.kasm", Line: 7, Condition: "count == 6"},
		{Path: "main.kasm", Line: 6, Disabled: true},
		{Path: "main.kasm", Line: 6, Condition: "nothing"},
		{Path: "other.kasm", Line: 1},
	}})
	if got := fmt.Sprint(last[Placements](p, "breakpoints").Placed); !strings.HasPrefix(got, "[{main.kasm 7 7 } {main.kasm 6 6 } {main.kasm 6 0 ") ||
		!strings.Contains(got, "nothing") || !strings.Contains(got, "this file is not part") {
		t.Errorf("got %s", got)
	}
	p.edit("\n\n" + counter)
	p.playTo(20)
	p.wantStatus("stopped point main.kasm:9")
	p.want("count", "6")

	// An edit plays the frame again, up to the breakpoint.
	p.edit("\n" + changed("count += 1", "count += 1\npresses = 7"))
	p.wantStatus("stopped point main.kasm:9")
	p.want("presses", "7")
	p.want("count", "6")

	// While the text does not build, its lines are not those of the running build.
	p.Engine.Files.Put("main.kasm", []byte("half\na\nline\n"+counter))
	p.send("setBreakpoints", Breakpoints{[]Breakpoint{{Path: "main.kasm", Line: 14}}})
	p.do("run")
	p.wantStatus("stopped point main.kasm:14")
	p.want("best", "6")
}

func TestThePastReplaysUntilAButtonIsPressed(t *testing.T) {
	p := start(t, counter, 10)
	p.hold(isa.BtnA)
	p.playTo(12)
	p.hold(0)
	p.playTo(40)
	p.goTo(5)
	p.do("run")
	p.playTo(20)
	p.want("presses", "1")
	if frame := last[Frame](p, "frame"); frame.Last != 40 {
		t.Errorf("the history ends at %d", frame.Last)
	}
	p.hold(isa.BtnA)
	p.playTo(22)
	p.want("presses", "2")
	if frame := last[Frame](p, "frame"); frame.Last != 22 {
		t.Errorf("the new history ends at %d", frame.Last)
	}
	if restart := p.edit("data first: byte = 1\n" + changed("count += 1", "count += first")); restart != "" {
		t.Errorf("the twin has not followed: %s", restart)
	}
}

func TestALaterOrderEndsATravel(t *testing.T) {
	p := start(t, counter, 3)
	started, ended := make(chan struct{}), make(chan error)
	go func() {
		ended <- p.Travel(t.Context(), func(ctx context.Context, s *debugger.Session) (debugger.Stop, error) {
			close(started)
			return s.Goto(ctx, timeline.Forever), nil
		})
	}()
	<-started
	p.do("pause")
	if err := <-ended; err != nil {
		t.Fatal(err)
	}
	p.wantStatus("stopped paused")
}

func TestAStepOverAnEndlessCallCanBePaused(t *testing.T) {
	p := start(t, "var n: word\nfunc main\nbrk\nspin()\nend\nfunc spin()\nloop\nn += 1\nend\nend\n", 1)
	p.wantStatus("stopped brk")
	for p.now().State == "stopped" {
		if err := p.Move(t.Context(), func(s *debugger.Session) (*debugger.Motion, error) { return s.Plan(debugger.Next, debugger.Forward) }); err != nil {
			t.Fatal(err)
		}
	}
	p.playFrames(2)
	if frame := last[Frame](p, "frame"); frame.Cycles < frame.Budget {
		t.Errorf("the frame took %d cycles", frame.Cycles)
	}
	p.do("pause")
	p.wantStatus("stopped paused")
}

func TestATestTakesTheGamesPlace(t *testing.T) {
	p := start(t, counter, 10)
	if _, err := servicetest.Try[service.None](p, "console.debugTest", TestName{Name: "absent"}); err == nil {
		t.Error("there is no such test")
	}
	p.send("debugTest", TestName{Name: "it counts"})
	p.awaitStop()
	p.wantStatus("stopped testPassed")
	p.edit(changed("count += 1", "count += 2"))
	p.awaitStop()
	p.wantStatus("stopped testFailed main.kasm:17")
	servicetest.Call[Loaded](p, "console.leaveTest", service.None{})
	p.wantStatus("running")
	p.playTo(12)
	p.want("count", "14")
}

func TestAnEndlessTestStopsAtItsLimit(t *testing.T) {
	p := open(t)
	p.Engine.Files.Put("main.kasm", []byte("test func \"endless\"\nloop\nwait\nend\nend\n"))
	p.send("debugTest", TestName{Name: "endless"})
	p.awaitStop()
	if status := p.now(); !strings.Contains(status.Explanation, "limit") {
		t.Errorf("got %+v", status)
	}
}

func TestTheSaveOutlastsRestartsAndPages(t *testing.T) {
	p := start(t, counter, 20)
	p.do("pause")
	p.goTo(5)
	p.send("restart", restartParams{})
	p.want("best", "20")

	later := open(t)
	later.send("loadSave", last[service.Payload](p, "save"))
	later.edit("save before: word\n" + changed("count += 1", "count += 1 + before"))
	later.want("best", "20")
	later.send("restart", restartParams{ClearSave: true})
	later.want("best", "1")
}

func TestHalfTypedCodeDoesNotLoseASavedValue(t *testing.T) {
	const other = "save other: word\n"
	p := start(t, other+counter, 20)
	p.send("restart", restartParams{})
	p.edit(other + changed("save best", "var best", "count += 1", "count += 1 + other"))
	p.playTo(saveInterval + 1)
	p.edit(other + counter)
	p.want("best", "20")
}

func TestACommentCostsNoHistory(t *testing.T) {
	p := start(t, counter, 20)
	p.goTo(5)
	p.send("setBreakpoints", Breakpoints{[]Breakpoint{{Path: "main.kasm", Line: 7, Condition: "best == 7"}}})
	p.do("run")
	p.playTo(20)
	renamed := "; It counts.\n" + changed("count ", "total ", "count:", "total:", "count)", "total)")
	p.edit(renamed)
	p.wantStatus("stopped point main.kasm:8")
	p.want("total", "8")
	if got := p.now().Progress; got != (Progress{Frame: 7, First: 0, Last: 20}) {
		t.Errorf("got %+v", got)
	}
	p.do("run")
	p.playTo(25)
	p.want("total", "25")
	if restart := p.edit("data first: byte = 1\n" + strings.Replace(renamed, "total += 1", "total += first", 1)); restart != "" {
		t.Errorf("the twin is lost: %s", restart)
	}
}

func TestABusyGameIsTranslated(t *testing.T) {
	if translate.Installed == nil || translate.OnlyOnRequest {
		t.Skip("this host only interprets")
	}
	p := start(t, "var n: word\nfunc main\nloop\nn += 1\nend\nend\n", 2*isa.FramesPerSecond)
	if !last[Frame](p, "frame").Stuck {
		t.Error("the page is not told that the game never waits")
	}
	_ = p.Look(t.Context(), func(s *debugger.Session) error {
		if native := s.Machine.NativeCycles(); native < s.Machine.Cycles/2 {
			t.Errorf("%d of %d cycles were translated", native, s.Machine.Cycles)
		}
		return nil
	})
}

func TestOutputIsBounded(t *testing.T) {
	p := start(t, "func main\nloop\nOUT_CHAR = 'x'\nend\nend\n", 1)
	if got := p.printed(); len(got) > maxOutput+100 || !strings.Contains(got, "left out") {
		t.Errorf("got %d bytes: %.50q", len(got), got)
	}
}

func TestLineIn(t *testing.T) {
	for _, c := range []struct {
		text, other string
		line, want  int
		same        bool
	}{
		{"a b c", "a b c", 2, 2, true},
		{"x a b", "a b", 2, 3, true},
		{"a b", "a x b", 1, 1, true},
		{"a b", "a x b", 2, 1, false},
		{"a y b", "a x b", 2, 2, true},
		{"x end a end y", "end a end", 3, 4, true},
		{"a", "a", 9, 9, true},
		{"a", "b", 0, 0, true},
	} {
		lines := strings.NewReplacer(" ", "\n").Replace
		if got, same := lineIn(lines(c.text), lines(c.other), c.line); got != c.want || same != c.same {
			t.Errorf("%+v: got %d, %v", c, got, same)
		}
	}
}
