package starter

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"kocka/asm"
	"kocka/internal/toolchain/assets/sound"
	"kocka/internal/toolchain/project"
	"kocka/test/harness"
	"kocka/vm"
	"kocka/vm/isa"
)

func TestAnyNameGivesACleanGame(t *testing.T) {
	for _, c := range []struct{ name, title, id string }{
		{"snake", "snake", "snake"},
		{"My Game!", "My Game!", "my-game"},
		{`a "b" \ ;c`, `a "b" \ ;c`, "a-b-c"},
		{"two\nlines", "two\nlines", "two-lines"},
		{`id "game"`, `id "game"`, "id-game"},
		{"...", "...", "kocka"},
		{"Mačka", "Mačka", "ma-ka-0a28f4cc"},
		{"猫", "猫", "kocka-85deb210"},
		{"犬", "犬", "kocka-4de08035"},
		{strings.Repeat("x", 255), strings.Repeat("x", 255), strings.Repeat("x", 23) + "-3d66e3d9"},
	} {
		folder := filepath.Join(t.TempDir(), c.name)
		if err := Create(folder); err != nil {
			t.Fatal(err)
		}
		game, err := project.Cartridge(folder, project.Options{})
		if err != nil || len(game.Diagnostics) > 0 {
			t.Fatalf("%q: %v %v", c.name, err, game.Diagnostics)
		}
		if game.Cartridge.Title != c.title || game.Cartridge.ID != c.id {
			t.Errorf("%q has the title %q and the id %q", c.name, game.Cartridge.Title, game.Cartridge.ID)
		}
		text, _ := os.ReadFile(filepath.Join(folder, project.MainFile))
		if formatted, _ := asm.Format(c.name, text); string(formatted) != string(text) {
			t.Errorf("%q is not formatted", c.name)
		}
	}
}

func TestTheSoundsAreAsTheStudioWritesThem(t *testing.T) {
	if file, errors := sound.Parse(sounds); file == nil || file.Text() != sounds {
		t.Errorf("the first edit would change other lines too (%v)", errors)
	}
}

func TestOneLinePlaysTheTune(t *testing.T) {
	folder := fstest.MapFS{}
	for _, file := range Files("game") {
		folder[file.Name] = &fstest.MapFile{Data: bytes.Replace(file.Data, []byte("; music_play"), []byte("music_play"), 1)}
	}
	c := harness.From(folder).PowerOn(t, vm.Boot{})
	c.Run(1, 0)
	if pitch := c.Word(isa.VoicePitch); pitch != 64*256 || c.Voices[0].Envelope == 0 {
		t.Errorf("the first voice has pitch %d and envelope %d", pitch, c.Voices[0].Envelope)
	}
}

func TestAFailureLeavesNoFolder(t *testing.T) {
	parent := t.TempDir()
	if Create(filepath.Join(parent, "a", "b", strings.Repeat("x", 300))) == nil {
		t.Fatal("a name of 300 bytes made a folder")
	}
	if left, err := os.ReadDir(parent); err != nil || len(left) > 0 {
		t.Errorf("left behind: %v, %v", left, err)
	}
}
