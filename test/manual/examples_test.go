package manual

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"kocka/internal/frontend/drive"
	"kocka/internal/runner"
	"kocka/internal/toolchain/project"
	"kocka/roms"
	"kocka/test/harness"
	"kocka/timeline"
	"kocka/vm"
)

func TestGoProgramsPrintWhatTheyShow(t *testing.T) {
	t.Parallel()
	harness.DependOnSources(t)
	page := readPage(t, "go.md")
	programs, outputs := listings(page, "go"), listings(page, "text")
	if len(programs) == 0 || len(programs) != len(outputs) {
		t.Fatalf("there are %d programs and %d outputs", len(programs), len(outputs))
	}
	// This is the recording that the page tells its reader to make.
	folder := t.TempDir()
	game, err := timeline.New(harness.Builtin("tetris").Cartridge(t), vm.Boot{Arg: "forever"})
	if err != nil {
		t.Fatal(err)
	}
	for range 1200 {
		game.RunFrame(vm.Pads{})
	}
	if err := game.Recording().WriteFile(filepath.Join(folder, "game.krec")); err != nil {
		t.Fatal(err)
	}
	for i, program := range programs {
		source, binary := filepath.Join(folder, "main.go"), filepath.Join(folder, "main.exe")
		if err := os.WriteFile(source, []byte(program), 0o666); err != nil {
			t.Fatal(err)
		}
		if messages, err := exec.Command("go", "build", "-o", binary, source).CombinedOutput(); err != nil {
			t.Fatalf("program %d: %v\n%s", i+1, err, messages)
		}
		run := exec.Command(binary)
		run.Dir = folder
		if output, err := run.CombinedOutput(); err != nil || string(output) != outputs[i] {
			t.Errorf("program %d: %v; it prints:\n%s", i+1, err, output)
		}
	}
}

func TestDriveAnswersAsShown(t *testing.T) {
	var requests, want, got strings.Builder
	for line := range strings.Lines(listings(readPage(t, "drive.md"), "jsonl")[0]) {
		if request, ok := strings.CutPrefix(line, "> "); ok {
			requests.WriteString(request)
		} else {
			want.WriteString(strings.TrimPrefix(line, "< "))
		}
	}
	puffer, err := project.Cartridge("puffer", project.Options{})
	if err != nil {
		t.Fatal(err)
	}
	game, err := runner.PowerOn(&timeline.Recording{Cartridge: puffer.Cartridge}, runner.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if err := drive.New(game).Serve(strings.NewReader(requests.String()), &got); err != nil || got.String() != want.String() {
		t.Errorf("%v; the answers are:\n%s", err, &got)
	}
}

func TestGalleryShowsEveryCartridge(t *testing.T) {
	page := readPage(t, "cartridges.md")
	for _, name := range roms.Names() {
		_, section, _ := strings.Cut(page, "\n## `"+name+"`\n")
		section, _, _ = strings.Cut(section, "\n## ")
		_, picture, _ := strings.Cut(section, "](img/")
		picture, _, _ = strings.Cut(picture, ")")
		if _, err := os.Stat(docPath("img/" + picture)); picture == "" || err != nil {
			t.Errorf("docs/cartridges.md needs a section on %s, with a picture (%v)", name, err)
		}
	}
}
