package tetris

import (
	"bytes"
	"image"
	"slices"
	"strings"
	"testing"

	"kocka/vm"
	"kocka/vm/isa"
)

// shownPrompts returns the prompts among the sprites, as a source writes them, by their column and row.
func shownPrompts(c *Console) map[image.Point]string {
	prompts := map[image.Point]string{}
	for i := range isa.NumSprites {
		sprite := isa.Sprites + isa.Addr(i*isa.SpriteSize)
		word := c.Word(sprite + 4)
		if word&isa.Glyph == 0 || c.Word(sprite+6) == 0 {
			continue
		}
		button, buttons := int(word&isa.TileMask-isa.FirstPrompt)/isa.PromptWidth, len(isa.ButtonNames)
		place := image.Pt(int(c.Word(sprite)), int(c.Word(sprite+2)+c.Word(isa.FrontY))).Div(8)
		prompts[place] = "[" + isa.ButtonNames[button%buttons] + []string{"]", "2]"}[button/buttons]
	}
	return prompts
}

// screenText returns the letters on MAP_FRONT and the prompts, a line for each row. Any other tile is a space.
func screenText(c *Console) string {
	var text []byte
	prompts := shownPrompts(c)
	for row := range 23 {
		for column := 0; column < isa.ScreenWidth/8; column++ {
			if prompt, shown := prompts[image.Pt(column, row)]; shown {
				text = append(text, prompt...)
				column += isa.PromptWidth - 1
				continue
			}
			tile := c.Word(isa.MapFront+isa.Addr(2*(row*isa.MapWidth+column))) & isa.TileMask
			if tile < ' ' || tile > '~' {
				tile = ' '
			}
			text = append(text, byte(tile))
		}
		text = append(text, '\n')
	}
	return string(text)
}

func expectText(t *testing.T, c *Console, words ...string) {
	t.Helper()
	screen := screenText(c)
	for _, word := range words {
		if !strings.Contains(screen, word) {
			t.Fatalf("the screen lacks %q:\n%s", word, screen)
		}
	}
}

func picture(c *Console) *vm.Picture {
	var p vm.Picture
	c.Draw(&p)
	return &p
}

func lose(c *Console) {
	for c.Get("p1.over") == 0 {
		c.Tap(isa.BtnX)
	}
}

const resultsDelay, countInFrames = 110, 90 // frames

func TestEachModeStartsWithAReadyPauseAndAFullQueue(t *testing.T) {
	for _, mode := range []string{"marathon", "steady", "sprint", "ultra", "1984", "versus", "cpu"} {
		c := Start(t, vm.Boot{Arg: mode})
		c.Run(1, 0)
		if queue := c.Queue("p1"); len(queue) != 14 {
			t.Errorf("%s: the queue is %v", mode, queue)
		}
		if (mode == "versus" || mode == "cpu") && !slices.Equal(c.Queue("p1"), c.Queue("p2")) {
			t.Errorf("%s: the players get %v and %v", mode, c.Queue("p1"), c.Queue("p2"))
		}
		if frames := c.Await("p1.piece", 0); frames < 30 || frames >= 120 {
			t.Errorf("%s: ready for %d frames", mode, frames)
		}
	}
}

func TestAnUnknownModeListsTheKnownOnes(t *testing.T) {
	c := Start(t, vm.Boot{Arg: "marathons"})
	var output bytes.Buffer
	c.Output = &output
	if stop := c.RunFrame(vm.Pads{}); stop != vm.Halted || c.Status != 2 || !strings.Contains(output.String(), "marathon steady sprint") {
		t.Errorf("stop %v, status %d, output %q", stop, c.Status, &output)
	}
}

func TestWhatIsWrittenIsShownInTheNextFrame(t *testing.T) {
	for name, write := range map[string]func(*Console){
		"board":  func(c *Console) { c.Bytes("p1.board")[9] = byte(Garbage) },
		"piece":  func(c *Console) { c.Set("p1.piece", int(S)) },
		"rot":    func(c *Console) { c.Set("p1.rot", 1) },
		"x":      func(c *Console) { c.Set("p1.x", 0) },
		"y":      func(c *Console) { c.Set("p1.y", 3) },
		"hold":   func(c *Console) { c.Set("p1.hold", int(Z)) },
		"queue":  func(c *Console) { c.Bytes("p1.queue")[4] = c.Bytes("p1.queue")[4]%7 + 1 },
		"score":  func(c *Console) { c.Set("p1.score", 1<<16) },
		"lines":  func(c *Console) { c.Set("p1.lines", 7) },
		"pieces": func(c *Console) { c.Set("p1.pieces", 3) },
		"level":  func(c *Console) { c.Set("p1.level", 2) },
		"over":   func(c *Console) { c.Set("p1.over", 1) },
	} {
		c := Playing(t, "marathon")
		c.SetPose("p1", Pose{T, 0, 3, 10})
		c.Run(10, 0)
		start := c.State
		c.Run(1, 0)
		untouched := picture(c)
		c.State = start
		write(c)
		c.Run(1, 0)
		if *picture(c) == *untouched {
			t.Errorf("writing %s changes nothing on the screen", name)
		}
	}
}

func TestAGameGoesOnIfOverIsTakenBack(t *testing.T) {
	for _, mode := range []string{"marathon", "versus"} {
		for _, frames := range []int{1, 300} {
			c := Playing(t, mode)
			lose(c)
			c.Run(frames, 0)
			c.Set("p1.over", 0)
			c.SetBoard("p1", Board{})
			c.SetPose("p1", Pose{T, 0, 3, 10})
			c.Run(1, isa.BtnLeft)
			if c.Get("p1.x") != 2 {
				t.Errorf("%s, after %d frames: the press did not act", mode, frames)
			}
		}
	}
}

func TestPauseStopsTimeHidesTheWellAndDropsPresses(t *testing.T) {
	c := Playing(t, "sprint")
	c.Run(30, 0)
	before := slices.Clone(c.Bytes("p1"))
	c.Tap(isa.BtnStart, isa.BtnX, isa.BtnA, isa.BtnB, isa.BtnL, isa.BtnLeft, isa.BtnDown)
	c.Run(600, 0)

	paused := c.State
	c.Run(1, 0)
	empty := picture(c)
	c.State = paused
	c.SetBoard("p1", ParseBoard("#########."))
	c.Set("p1.hold", int(T))
	c.Run(1, 0)
	if *picture(c) != *empty {
		t.Error("the paused game can be seen")
	}
	c.State = paused

	c.Tap(isa.BtnStart, isa.BtnX, isa.BtnA)
	c.Run(countInFrames-5, 0)
	if !bytes.Equal(c.Bytes("p1"), before) {
		t.Error("the game changed during the pause or the count-in")
	}
	want := c.Player("p1")
	c.Run(20, 0)
	if c.Player("p1") != want {
		t.Error("a press from the pause has acted")
	}
	c.Run(10, 0)
	if c.Get("p1.y") != want.Falling.Y-1 {
		t.Error("gravity did not go on from where it stopped")
	}
}

func TestANewGameKeepsNothingOfTheLostOne(t *testing.T) {
	for _, mode := range []string{"marathon", "versus"} {
		c := Start(t, vm.Boot{Arg: mode})
		c.Run(1, 0)
		deal := func() {
			clear(c.Bytes("p1.dice"))
			clear(c.Bytes("p1.queue"))
		}
		fresh := c.State
		deal()
		want := slices.Clone(c.Bytes("p1"))
		c.State = fresh

		c.Await("p1.piece", 0)
		c.Tap(isa.BtnL)
		lose(c)
		for _, field := range []string{"combo", "difficult", "attacked", "hold_used"} {
			c.Set("p1."+field, 1)
		}
		c.Run(resultsDelay, 0)
		if mode == "marathon" {
			c.Tap(isa.BtnStart) // accepts the initials
		}
		c.Run(1, isa.BtnStart)
		if queue := c.Queue("p1"); len(queue) != 14 || !isBag(queue[:7]) {
			t.Errorf("%s: the new queue is %v", mode, queue)
		}
		deal()
		if !bytes.Equal(c.Bytes("p1"), want) {
			t.Errorf("%s: the new game differs from a first one", mode)
		}
	}
}

func TestOnlyALongPressRetriesAndOnlyOnce(t *testing.T) {
	c := Playing(t, "sprint")
	c.Tap(isa.BtnX, isa.BtnSelect)
	c.Run(30, 0)
	expectText(t, c, "TO RETRY")
	if c.Get("p1.pieces") != 1 {
		t.Fatal("a tap has ended the run")
	}
	c.Run(15, isa.BtnSelect)
	if got := c.Player("p1"); got != (State{Level: 1}) {
		t.Errorf("%+v", got)
	}
	c.Await("p1.piece", isa.BtnSelect)
}

func TestTheKeysAreShownUntilTheFirstPieceIsPlaced(t *testing.T) {
	c := Start(t, vm.Boot{Arg: "versus"})
	c.Run(2, 0)
	expectText(t, c, "[X] DROP", "[L] HOLD", "[X2] DROP")
	c.Await("p1.piece", 0)
	c.RunPads(vm.Pads{0, isa.BtnX})
	if screen := screenText(c); !strings.Contains(screen, "[X] DROP") || strings.Contains(screen, "[X2]") {
		t.Error(screen)
	}
}

func TestASprintShowsTheLinesLeftFirst(t *testing.T) {
	c := Playing(t, "sprint")
	c.Set("p1.lines", 3)
	c.Run(1, 0)
	if rows := strings.Split(screenText(c), "\n"); !strings.Contains(rows[13], "LINES LEFT") || !strings.Contains(rows[14], " 37 ") {
		t.Error(screenText(c))
	}
}

func TestTheHostIsToldWhatStartDoes(t *testing.T) {
	c := Playing(t, "sprint")
	for i, want := range []uint16{isa.PauseReady, isa.PauseShown, isa.PauseReady, isa.PauseShown} {
		if got := c.OwnPause(); got != want {
			t.Errorf("after %d presses OWN_PAUSE is %d", i, got)
		}
		c.Tap(isa.BtnStart)
	}
	c.Run(countInFrames, 0)
	lose(c)
	if c.OwnPause() != 0 {
		t.Error("the game is over, and START still counts as a pause")
	}
}

func TestBigScoresAreRightOnTheScreenAndInTheRecords(t *testing.T) {
	for score, words := range map[int][2]string{
		65_536: {"65536", "65,536"}, 1_234_567: {"1234567", "1,234,567"}, 1<<32 - 1: {"4294967295", "4,294,967,295"},
	} {
		c := Playing(t, "marathon")
		c.Set("p1.score", score)
		c.Run(1, 0)
		expectText(t, c, " "+words[0]+" ")
		c.Set("p1.over", 1)
		c.Run(resultsDelay, 0)
		expectText(t, c, words[1], "1 AAA", words[0])
	}
}

func TestSprintAndUltraEndAtTheirGoals(t *testing.T) {
	c := Playing(t, "sprint")
	c.Set("p1.lines", 39)
	c.SetBoard("p1", ParseBoard("###....###"))
	c.SetPose("p1", Spawn(I))
	c.Run(89, 0)
	c.Run(1, isa.BtnX)
	c.Run(resultsDelay, 0)
	expectText(t, c, "BEST TIMES", "1 AAA    0:01.50")

	c = Playing(t, "ultra")
	frames := 0
	for ; c.Get("p1.over") == 0; frames++ {
		c.SetBoard("p1", Board{})
		c.Run(1, 0)
	}
	if frames != 2*60*60 {
		t.Errorf("ultra lasted %d frames", frames)
	}
}

func TestAMatchGoesToWhoeverFirstWinsTwoRounds(t *testing.T) {
	c := Start(t, vm.Boot{Arg: "versus"})
	for round, loser := range []string{"p1", "p2", "p1"} {
		c.Await("p1.piece", 0)
		c.RunPads(vm.Pads{isa.BtnX, isa.BtnX})
		c.Run(58, 0) // the winner plays one more
		c.Set(loser+".over", 1)
		c.Run(2*resultsDelay, 0)
		if round < 2 {
			expectText(t, c, "NEXT ROUND")
		} else {
			expectText(t, c, "FASTEST WINS", "1 AAA    0:01.00", "1   ROUNDS   2", "3   PIECES   3", " PPS  1.00")
			c.RunPads(vm.Pads{0, isa.BtnStart})
		}
		if got, want := c.Bytes("wins"), [][]byte{{0, 0, 1, 0}, {1, 0, 1, 0}, {1, 0, 2, 0}}[round]; !bytes.Equal(got, want) {
			t.Errorf("round %d: the wins are %v", round, got)
		}
		c.Tap(isa.BtnStart)
	}
	if wins := c.Bytes("wins"); !bytes.Equal(wins, make([]byte, 4)) {
		t.Errorf("the next match starts at %v", wins)
	}
}

func TestEachPlayerSetsTheirOwnHandlingBeforeAMatch(t *testing.T) {
	c := Start(t, vm.Boot{})
	c.Run(1, 0)
	c.Tap(isa.BtnStart, isa.BtnDown, isa.BtnDown, isa.BtnDown, isa.BtnDown, isa.BtnDown, isa.BtnA)
	c.RunPads(vm.Pads{isa.BtnDown, isa.BtnDown})
	c.RunPads(vm.Pads{isa.BtnLeft, isa.BtnRight})
	c.Tap(isa.BtnStart)
	if one, two := c.Get("p1.handling.repeat_delay"), c.Get("p2.handling.repeat_delay"); one != 9 || two != 11 {
		t.Errorf("the delays are %d and %d", one, two)
	}
}
