package manual

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"

	"kocka/asm"
	"kocka/internal/debug/testrun"
	"kocka/internal/toolchain/starter"
	"kocka/roms"
	"kocka/test/harness"
	"kocka/vm"
	"kocka/vm/isa"
)

// scenes says, for each step, how to play it and what the text promises will then happen.
var scenes = []struct {
	pilot   func(game) isa.Buttons
	reached func(game) bool
}{
	{idle, func(g game) bool { return g.shows(15, 11, "FRAME 123") }},
	{holding(isa.BtnRight), func(g game) bool { return g.Word(isa.Sprites) == 180 }},
	{holding(isa.BtnLeft), func(g game) bool { return g.value("facing") != 0 && g.value("fish.speed_x") > 0 }},
	{gather, func(g game) bool { return g.value("score") == 3 && g.sounding() }},
	{gather, func(g game) bool { return g.value("score") == 1+2+3+4 && g.Frame%60 == 0 }},
	{playOnce, func(g game) bool { return g.value("best") > 0 && g.shows(15, 13, "PRESS ") }},
	{gather, func(g game) bool { return g.value("puffed") == 40 }},
	{gather, func(g game) bool { return g.value("count(jellies)") >= 6 && g.value("stung") == 0 && g.Frame%50 == 0 }},
	{playOnce, func(g game) bool { return g.value("best") > 0 }},
}

// TestTutorial follows the tutorial as a reader does. UPDATE=1 takes its pictures again.
func TestTutorial(t *testing.T) {
	page := readPage(t, "tutorial.md")
	steps := listings(page, "kasm")
	if len(steps) != len(scenes) {
		t.Fatalf("there are %d steps and %d scenes", len(steps), len(scenes))
	}
	var written source
	for i, listing := range steps {
		written = written.with(listing)
		t.Run(fmt.Sprint("step ", i+1), func(t *testing.T) {
			if formatted, _ := asm.Format("listing", []byte(listing)); string(formatted) != listing {
				t.Errorf("%s", diff.Diff("listing", []byte(listing), "formatted", formatted))
			}
			g := start(t, written.text())
			for !scenes[i].reached(g) {
				if stop := g.RunFrame(vm.Pads{scenes[i].pilot(g)}); stop != vm.FrameEnded || g.Frame > 10_000 {
					t.Fatalf("frame %d (%v, fault %v), and the step has not done what it should", g.Frame, stop, g.Fault())
				}
			}
			if picture := fmt.Sprintf("img/tutorial-%d.png", i+1); strings.Contains(page, picture) {
				checkPicture(t, g.Machine, picture)
			}
		})
	}
	folder, _ := roms.Source("puffer")
	builtin, err := fs.ReadFile(folder, "main.kasm")
	if err != nil {
		t.Fatal(err)
	}
	if d := diff.Diff("tutorial", written.canonical(), "roms/puffer", source{}.with(string(builtin)).canonical()); d != nil {
		t.Errorf("the last step is not the built-in cartridge:\n%s", d)
	}
}

// start assembles a source in a new project, runs its tests, and powers it on.
func start(t *testing.T, text string) game {
	folder := t.TempDir()
	if err := starter.Create(folder); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(folder, "main.kasm"), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	program := asm.Build(os.DirFS(folder), "main.kasm", asm.Options{Library: roms.Library, Tests: true})
	if len(program.Diagnostics) > 0 {
		t.Fatal(program.Diagnostics)
	}
	runner, err := testrun.New(program, vm.Boot{})
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range program.Tests {
		if failure := runner.Run(test).Failure; failure != "" {
			t.Errorf("%s: %s", test.Name, failure)
		}
	}
	return game{harness.Start(t, program.Cartridge, vm.Boot{})}
}

// checkPicture compares the screen, at twice its size, with a picture of the docs.
func checkPicture(t *testing.T, m *vm.Machine, name string) {
	var picture vm.Picture
	m.Draw(&picture)
	small := picture.Image()
	large := image.NewRGBA(image.Rect(0, 0, 2*isa.ScreenWidth, 2*isa.ScreenHeight))
	for y := range large.Rect.Dy() {
		for x := range large.Rect.Dx() {
			large.SetRGBA(x, y, small.RGBAAt(x/2, y/2))
		}
	}
	if os.Getenv("UPDATE") == "1" {
		var file bytes.Buffer
		if err := png.Encode(&file, large); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(docPath(name), file.Bytes(), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	stored, err := png.Decode(strings.NewReader(readPage(t, name)))
	if rgba, ok := stored.(*image.RGBA); !ok || !bytes.Equal(rgba.Pix, large.Pix) {
		t.Errorf("docs/%s is not what the step shows (%v): run UPDATE=1 go test ./test/manual", name, err)
	}
}
