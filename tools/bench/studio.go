package main

import (
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"kocka/test/browser"
	"kocka/test/nettest"
)

//go:embed studio.js
var watchScript string

const (
	// pause is how long an author looks at the game between two edits, and keyInterval is the pace of quick typing.
	pause       = 500 * time.Millisecond
	keyInterval = 125 * time.Millisecond
	edits       = 30
)

// measureStudio edits the starter game in Chromium, with real keys and a real mouse.
func measureStudio() error {
	program, err := filepath.Abs(kockaPath)
	if err != nil {
		return err
	}
	defer browser.CloseAll()
	return asTest(func(t *standIn) {
		server := nettest.Start(t, program, "studio", "game", "--no-browser")
		b := browser.Chromium(t)
		b.Resize(1366, 768)
		b.Prepare(watchScript)
		b.Navigate(server.Await(&server.Out, `(\S+)\n`)[1])
		b.Await("kocka.game.frame() > 0")
		figure("from the link to the running game", "%v", short(milliseconds(browser.Evaluate[float64](b, "kocka.game.timings().shown"))))
		b.Await("kocka.game.frame() > 180") // by when the language server has started too
		measureFirstLoad(b)

		source, err := os.ReadFile(filepath.Join(server.Dir, "game", "main.kasm"))
		b.Check(err)
		goToScoreText(b, string(source))
		measureKeys(b, "a keystroke to the changed game", "abc", pause)
		measureKeys(b, "the same, at 8 keys a second", "def", keyInterval)
		measureStrokes(b)
	})
}

func milliseconds(ms float64) time.Duration { return time.Duration(ms * float64(time.Millisecond)) }

func measureFirstLoad(b *browser.Tab) {
	type fetch struct {
		Name         string
		TransferSize float64
	}
	var total, engine float64
	fetches := browser.Evaluate[[]fetch](b, `performance.getEntries().filter((e) => e.transferSize).map((e) => e.toJSON())`)
	for _, f := range fetches {
		total += f.TransferSize / (1 << 20)
		if strings.HasSuffix(f.Name, "/engine.bin") {
			engine = f.TransferSize / (1 << 20)
		}
	}
	if engine == 0 || !slices.ContainsFunc(fetches, func(f fetch) bool { return strings.HasSuffix(f.Name, "/worker.js") }) {
		b.Fatalf("the browser has not counted everything: %v", fetches)
	}
	target(total < 6, "the first load, as the browser fetched it", "%.2f MiB, of which the engine is %.2f (target: under 6 MiB)", total, engine)
}

// goToScoreText puts the cursor at the end of the text that the starter shows as "STARS 0", from column 1 of row 1.
func goToScoreText(b *browser.Tab, source string) {
	before, _, found := strings.Cut(source, "STARS {score}\")\n")
	if !found {
		b.Fatal("the starter no longer prints its score")
	}
	b.Click(".cm-scroller")
	b.Press("Ctrl+Home")
	b.Press(slices.Repeat([]string{"ArrowDown"}, strings.Count(before, "\n"))...)
	b.Press("End", "ArrowLeft", "ArrowLeft")
}

// measureKeys types a row of each letter. Every key changes its own place on the screen, so each is timed alone.
func measureKeys(b *browser.Tab, what, letters string, interval time.Duration) {
	row := edits / len(letters)
	for i, letter := range letters {
		for column := range row {
			next := time.Now().Add(interval)
			b.Do("watch(%d, 8, 8, 8)", 8*(len(" STARS 0")+column))
			b.Type(string(letter))
			time.Sleep(time.Until(next))
		}
		b.Await("latencies.length === %d", (i+1)*row)
		b.Press(slices.Repeat([]string{"Backspace"}, row)...)
		b.Await("kocka.game.settled()")
		time.Sleep(pause)
	}
	reportLatencies(b, what)
}

var boardStatus = regexp.MustCompile(`(?s)Pixel (\d+), (\d+).*?(\d+)×\d+ pixels\s+(\d+)%`)

// measureStrokes draws on the picture of the sand, in two colours by turns.
func measureStrokes(b *browser.Tab) {
	const sand, side, ground = 6, 16, 160
	b.Click("label=Panes >> text=Sprites")
	b.Click("label=Show all")
	centre := b.Target("label=Picture")
	b.Mouse(centre, 0)
	b.AwaitText("Pixel ")
	var status [4]int
	for i, text := range boardStatus.FindStringSubmatch(b.Text())[1:] {
		status[i], _ = strconv.Atoi(text)
	}
	across, zoom := status[2]/side, float64(status[3])/100
	inSand := func(x, y int) browser.Point {
		x, y = sand%across*side+x-status[0], sand/across*side+y-status[1]
		return browser.Point{X: centre.X + zoom*float64(x), Y: centre.Y + zoom*float64(y)}
	}
	for i := range edits {
		b.Click(fmt.Sprint("label=Colour ", 1+i%2))
		b.Do("watch(0, %d, 8, 8)", ground)
		b.Drag(browser.Left, inSand(1, 1), inSand(3, 3), inSand(6, 4))
		b.Await("latencies.length === %d && kocka.game.settled()", i+1)
		time.Sleep(pause)
	}
	reportLatencies(b, "a brush stroke to the changed game")
}

func reportLatencies(b *browser.Tab, what string) {
	times := browser.Evaluate[[]float64](b, "latencies.splice(0)")
	slices.Sort(times)
	frames := func(ms float64) float64 { return float64(milliseconds(ms)) / float64(frameTime) }
	median, worst := frames(times[len(times)/2]), frames(times[len(times)-1])
	target(worst < 12, what, "median %.1f frames, worst %.1f of %d (target: under 12)", median, worst, len(times))
}
