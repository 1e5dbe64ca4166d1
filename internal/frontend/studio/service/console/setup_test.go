package console

import (
	"strings"
	"testing"

	"kocka/vm/isa"
)

const withSetUp = `const LIVES = 3
const SPEED = 1
asset things = objects("level.tmx", "Things")
var lives: word
var x: word
func main
    lives = LIVES
    x = SPEED ; a comment
    place()
    loop
        play()
    end
end
func place()
    load &x, things, 0, 2
end
func play()
    lives += 1
    while lives > 0
        x += SPEED
        wait
    end
end
`

const level = `<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
<objectgroup name="Things"><object id="1" x="5" y="5"/></objectgroup></map>`

func startWithSetUp(t *testing.T, buttons isa.Buttons) *page {
	p := open(t)
	p.engine.Files.Put("level.tmx", []byte(level))
	p.edit(withSetUp)
	p.hold(buttons)
	p.playTo(5)
	p.hold(0)
	p.playTo(10)
	return p
}

func (p *page) wantOutdated(want int) {
	p.T.Helper()
	got := 0
	if place := p.now().Outdated; place != nil {
		got = place.Line
	}
	if got != want {
		p.T.Errorf("line %d is outdated, want %d", got, want)
	}
}

func TestAnEditToTheSetUpOfAPlayedGameAsksForARestart(t *testing.T) {
	for _, c := range []struct {
		name, from, to string
		line           int
	}{
		{"a line", "lives = LIVES", "lives = 9", 7},
		{"a new line", "place()\n    loop", "place()\nx = 4\nloop", 10},
		{"a deleted line", "    place()\n    loop", "loop", 9},
		{"its constant", "LIVES = 3", "LIVES = 4", 7},
		{"its func", "things, 0, 2", "things, 2, 2", 9},
		{"its objects", `x="5"`, `x="6"`, 9},
		{"that of an inner loop", "lives += 1", "lives += 2", 18},
		{"the loop", "x += SPEED", "x -= SPEED", 0},
		{"a constant that the loop uses too", "SPEED = 1", "SPEED = 2", 0},
		{"a comment", "a comment", "words", 0},
		{"a name", "lives", "hearts", 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := startWithSetUp(t, isa.BtnA)
			p.engine.Files.Put("level.tmx", []byte(strings.ReplaceAll(level, c.from, c.to)))
			if restart := p.edit(strings.ReplaceAll(withSetUp, c.from, c.to)); restart != "" {
				t.Fatal(restart)
			}
			p.wantOutdated(c.line)
		})
	}
}

func TestTheSetUpIsOutdatedUntilAnUndoOrARestart(t *testing.T) {
	p := startWithSetUp(t, isa.BtnA)
	edited := strings.Replace(withSetUp, "LIVES = 3", "LIVES = 7", 1)
	p.edit(edited)
	p.edit("\n" + edited)
	p.wantOutdated(8)
	p.edit(strings.Replace(edited, "x += SPEED", "x -= SPEED", 1))
	p.wantOutdated(7)
	p.edit(withSetUp)
	p.wantOutdated(0)
	p.edit(edited)
	p.want("lives", "4")
	p.do("restart")
	p.playTo(1)
	p.wantOutdated(0)
	p.want("lives", "8")
}

func TestARunningGameThatNobodyHasPlayedRestartsForItsSetUp(t *testing.T) {
	p := startWithSetUp(t, 0)
	if restart := p.edit(strings.Replace(withSetUp, "LIVES = 3", "LIVES = 7", 1)); restart == "" {
		t.Error("it does not say that it has restarted")
	}
	p.playTo(1)
	p.wantOutdated(0)
	p.want("lives", "8")

	p.do("pause")
	p.edit(withSetUp)
	p.wantOutdated(7)
	p.want("lives", "8")
}
