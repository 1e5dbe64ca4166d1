package debugging

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"kocka/internal/frontend/studio/service"
	"kocka/internal/frontend/studio/service/servicetest"
	"kocka/vm"
	"kocka/vm/isa"
)

func TestStepsGoBothWaysAndPassTheLibrary(t *testing.T) {
	p := start(t, 3)
	p.Send("console.pause", fields{})
	p.wantLine("end_frame")
	p.Send("debug.goto", fields{"frame": 2})
	p.Send("debug.step", fields{"pace": "over", "backward": true})
	p.wantLine("end_frame")
	for _, step := range []string{
		"back into sprite_draw", "into end_frame", "back over sprite_draw", "back over if PAD1 & BTN_X", "back over if PAD1 & BTN_B",
		"back over if PAD1_PRESSED", "back over move", "into rock.y", "over count", "back out move",
	} {
		rest, backward := strings.CutPrefix(step, "back ")
		pace, line, _ := strings.Cut(rest, " ")
		p.Send("debug.step", fields{"pace": pace, "backward": backward})
		p.wantLine(line)
	}
	// A step from a call of the library stays there.
	p.Send("debug.goto", fields{"frame": 2})
	p.Send("debug.step", fields{"pace": "into", "backward": true, "level": 0})
	p.wantLine("/library/palette.kasm")
}

func TestVariablesAreTreesThatCanBeChanged(t *testing.T) {
	p := start(t, 5)
	p.Send("debug.goto", fields{"frame": 3})
	seen := servicetest.Call[inspection](p, "debug.inspect", fields{
		"watches": []string{"count * 2", "gone", "&rocks[0]"}, "library": true,
		"open": map[string]int{"globals:rocks": 9, "globals:rocks[0]": 9, "globals:table": 2, "locals:first": 9, "watches:&rocks[0]": 1},
	})
	for got, want := range map[string]string{
		outline(seen.Watches): "count * 2=6 gone? &rocks[0]/2{(&rocks[0]).x=40}",
		outline(seen.Locals):  "first/2{first.x=40 first.y=6}",
		outline(seen.Globals): "rocks/1{[0]/2{rocks[0].x=40 rocks[0].y=6}} table/300{table[0]=0 table[1]=0} count=3 presses=0",
	} {
		if got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
	if !strings.Contains(outline(seen.Library), "camera_x=0") || !seen.InPast {
		t.Errorf("got %+v", seen)
	}
	for line, want := range map[int]string{12: "first.x=40", 32: "first.x?"} {
		hovered := servicetest.Call[row](p, "debug.evaluate", fields{"expression": "first.x", "place": service.Place{Path: "main.kasm", Line: line}})
		if got := outline([]row{hovered}); got != want {
			t.Errorf("on line %d, got %s, want %s", line, got, want)
		}
	}

	if _, err := servicetest.Try[service.None](p, "debug.assign", fields{"expression": "count", "value": "1 +"}); err == nil {
		t.Error("half a value was taken")
	}
	p.Send("debug.assign", fields{"expression": "first.y", "value": "100"})
	p.Send("console.run", fields{})
	p.play(1, 0)
	p.Send("debug.assign", fields{"expression": "presses", "value": "7", "global": true})
	p.play(1, 0)
	if y, presses := p.value("rocks[0].y > 100"), p.value("presses"); y != "1" || presses != "7" || p.status.Load().State != "running" {
		t.Errorf("got %s and %s, with the status %+v", y, presses, p.status.Load())
	}
}

func TestAWatchpointOutlastsAReload(t *testing.T) {
	p := start(t, 3)
	p.Send("debug.watchpoint", fields{"expression": "presses", "on": true})
	p.edit("var above: word\n" + source)
	p.play(3, 0)
	p.play(3, isa.BtnA)
	if status := p.settle(); !strings.Contains(status.Explanation, "presses was written at main.kasm:15 in main: 0 -> 1") {
		t.Fatalf("got %+v", status)
	}
	p.Send("debug.watchpoint", fields{"expression": "presses"})
	if left := servicetest.Call[inspection](p, "debug.inspect", fields{}).Watchpoints; len(left) > 0 {
		t.Errorf("%q is left", left)
	}
	found := servicetest.Call[answer](p, "debug.who", fields{"expression": "presses"})
	if w := found.Writers[0]; w.Change != "0 -> 1" || w.Text != "presses += 1" {
		t.Errorf("got %+v", w)
	}
	p.wantLine("presses += 1")
}

// pixelReply is a pixelAnswer as the page reads it.
type pixelReply struct {
	answer
	service.Payload
	Thing  string `json:"thing"`
	Bounds box    `json:"bounds"`
	Tile   part   `json:"tile"`
}

func TestAPixelLeadsToItsLineAlsoAfterReloads(t *testing.T) {
	p := start(t, 3)
	p.play(3, isa.BtnA)
	for _, above := range []string{"var a: word\n", "var a, b: word\n\n"} {
		p.play(3, 0)
		p.edit(above + source)
		p.edit(above + source + "; the same program")
	}
	p.play(3, 0)
	sprite := servicetest.Call[pixelReply](p, "debug.pixel", fields{"x": 41, "y": 52})
	if w := sprite.Writers; sprite.Thing != "sprite 0" || sprite.Bounds != (box{40, 50, 8, 8}) || len(w) != 1 || w[0].Through != "sprite_draw" || w[0].Replayed {
		t.Fatalf("got %s, %v, %+v", sprite.Thing, sprite.Bounds, w)
	}
	p.wantLine("sprite_draw")

	cell := servicetest.Call[pixelReply](p, "debug.pixel", fields{"x": 1, "y": 2, "at": sprite.AskedAt})
	if w := cell.Writers; cell.Thing != "cell 0, 0 of MAP_FRONT" || len(w) != 1 || !w[0].Replayed || p.lineAt(w[0].Place) != `text_print(0, 0, "H")` {
		t.Fatalf("got %s, %+v", cell.Thing, w)
	}
	if !bytes.Equal(cell.Bytes, sprite.Bytes) || cell.AskedAt != sprite.AskedAt {
		t.Error("the second click was on another picture")
	}
	if font := servicetest.Call[answer](p, "debug.who", fields{"span": cell.Tile.Span}); len(font.Writers) > 0 {
		t.Errorf("the font was written by %+v", font.Writers)
	}
	p.Send("debug.visit", fields{"origin": sprite.Writers[0].Origin})
	p.wantLine("sprite_draw")
	if _, err := servicetest.Try[pixelReply](p, "debug.pixel", fields{"x": 320}); err == nil {
		t.Error("a pixel off the screen was explained")
	}
}

func TestAFaultAndAFailedTestOpenAtTheAuthorsLine(t *testing.T) {
	p := start(t, 3)
	p.play(3, isa.BtnX)
	p.wantLine("sprite_animate")
	p.Send("debug.step", fields{"pace": "over", "backward": true})
	p.wantLine("sprite_animate")
	p.Send("debug.step", fields{"pace": "over", "backward": true})
	p.wantLine("if PAD1 & BTN_X")

	p.Send("console.debugTest", fields{"name": "it counts"})
	p.wantLine("expect count")
	columns := servicetest.Call[timelineResult](p, "debug.timeline", fields{"to": 100, "step": 1})
	if len(columns.Cycles) < 39 || slices.Contains(columns.Cycles, 0) {
		t.Errorf("got %v", columns.Cycles)
	}
	p.Send("debug.goto", fields{"frame": 10})
	if count := p.value("count"); count != "10" {
		t.Errorf("count is %s in frame 10", count)
	}
	p.Send("debug.goto", fields{"frame": 1000})
	if status := p.settle(); status.Reason != "testFailed" {
		t.Errorf("the end of the history is %+v", status)
	}
}

func TestTheTimelineAgreesWithTheProfile(t *testing.T) {
	p := start(t, 40)
	p.play(1, isa.BtnB)
	p.play(20, 0)
	p.Send("console.pause", fields{})
	columns := servicetest.Call[timelineResult](p, "debug.timeline", fields{"to": 60, "step": 1})
	held := slices.Index(columns.Buttons, isa.BtnB)
	if held < 0 || slices.Index(columns.Overran, true) != held {
		t.Fatalf("got %+v", columns)
	}
	for _, frame := range []int{0, 5, held, held + 1} {
		counted := servicetest.Call[profileResult](p, "debug.profile", fields{"from": frame, "to": frame + 1})
		if counted.Cycles != uint64(columns.Cycles[frame]) || (counted.Overruns > 0) != columns.Overran[frame] {
			t.Errorf("frame %d takes %d cycles on the timeline, and %d in the profile", frame, columns.Cycles[frame], counted.Cycles)
		}
	}
	counted := servicetest.Call[profileResult](p, "debug.profile", fields{"from": 10, "to": 20})
	i := slices.IndexFunc(counted.Lines, func(c cost) bool { return c.Name == "count += 1" })
	if i < 0 || counted.Lines[i].Count != 10 || p.lineAt(counted.Lines[i].Place) != "count += 1" {
		t.Errorf("got %+v", counted.Lines)
	}
	if wide := servicetest.Call[timelineResult](p, "debug.timeline", fields{"to": 60, "step": 30}); !slices.Equal(wide.Buttons, []isa.Buttons{0, isa.BtnB}) {
		t.Errorf("got %+v", wide)
	}

	film := servicetest.Call[filmResult](p, "debug.film", fields{"frames": []int{0, 7, 8}})
	size := 4 * film.Width * film.Height
	if len(film.Bytes) != 3*size || bytes.Equal(film.Bytes[:size], film.Bytes[size:2*size]) || !bytes.Equal(film.Bytes[size:2*size], film.Bytes[2*size:]) {
		t.Error("the sprite is not in just the second and the third picture")
	}

	// A change in the past drops the frames after it.
	p.Send("debug.goto", fields{"frame": 20})
	p.Send("debug.assign", fields{"expression": "count", "value": "0"})
	p.Send("console.run", fields{})
	p.play(40, 0)
	if again := servicetest.Call[timelineResult](p, "debug.timeline", fields{"to": 55, "step": 1}); again.Take == columns.Take || slices.Contains(again.Overran, true) {
		t.Errorf("got %+v", again)
	}
}

func TestAViewNamesWhatIsPointedAt(t *testing.T) {
	p := start(t, 3)
	for kind, want := range map[string]string{
		"tiles": "tile 33", "back": "cell 1, 1 of MAP_BACK", "front": "cell 1, 1 of MAP_FRONT", "palettes": "colour 2 of palette 2", "sprites": "",
	} {
		shown := servicetest.Call[viewResult](p, "debug.view", fields{"kind": kind})
		if len(shown.Bytes) != 4*shown.Width*shown.Height || (shown.Screen != nil) != strings.HasPrefix(want, "cell") {
			t.Errorf("%s has %d bytes for %d by %d", kind, len(shown.Bytes), shown.Width, shown.Height)
		}
		if got := servicetest.Call[itemResult](p, "debug.item", fields{"kind": kind, "x": 9, "y": 9}); got.Name != want {
			t.Errorf("%s has %q, want %q", kind, got.Name, want)
		}
		if got := servicetest.Call[itemResult](p, "debug.item", fields{"kind": kind, "x": -1, "y": shown.Height}); got.Name != "" {
			t.Errorf("%s has %q outside", kind, got.Name)
		}
	}
	sprite := servicetest.Call[itemResult](p, "debug.item", fields{"kind": "sprites", "x": 1, "y": 1})
	p.Send("debug.who", fields{"span": sprite.Span})
	p.wantLine("sprite_draw")
}

func TestTheFilmStaysSmallAndCoversHoursOfPlay(t *testing.T) {
	const frames = 6 * 3600 * isa.FramesPerSecond
	var f film
	m := new(vm.Machine)
	for frame := range uint64(frames) {
		f.noteCost(frame, frame, m)
		if frame < frames/6 && f.wantsStill(frame) {
			f.addStill(&still{frame: frame})
		}
	}
	if len(f.costs) > maxCosts || len(f.stills) > maxStills || f.cost(frames-9).cycles != frames-9 {
		t.Fatalf("it has %d costs and %d stills", len(f.costs), len(f.stills))
	}
	for frame := uint64(0); frame < frames/6; frame += 997 {
		near := f.nearestStill(frame).frame
		if off := max(near, frame) - min(near, frame); off > stillSpacing+(frames/6-frame)/20 {
			t.Errorf("the still nearest to frame %d is %d away", frame, off)
		}
	}
}
