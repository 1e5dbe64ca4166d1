package templates

import (
	"bytes"
	"image/png"
	"testing"
	"testing/fstest"

	"kocka/asm"
	"kocka/internal/toolchain/project"
	"kocka/roms"
)

func TestEveryTemplateIsDescribedAndShowsSomething(t *testing.T) {
	all := list()
	if len(all.BuiltIn) != len(roms.Names()) {
		t.Errorf("%d of %d cartridges are offered", len(all.BuiltIn), len(roms.Names()))
	}
	for _, template := range append(all.New, all.BuiltIn...) {
		if template.About == "" {
			t.Errorf("%s does not open with a comment that says what it is", template.ID)
		}
		files, err := filesOf(template.ID, "Snake")
		if err != nil {
			t.Fatal(err)
		}
		shown, err := pictureOf(files.files())
		if err != nil {
			t.Fatal(err)
		}
		screen, err := png.Decode(bytes.NewReader(shown.PNG))
		if err != nil {
			t.Fatalf("%s has no picture: %v", template.ID, err)
		}
		plain := true
		for y := range screen.Bounds().Dy() {
			for x := range screen.Bounds().Dx() {
				plain = plain && screen.At(x, y) == screen.At(0, 0)
			}
		}
		if plain {
			t.Errorf("the picture of %s has only one colour", template.ID)
		}
	}
}

func TestANewGameHasItsNameAndIsClean(t *testing.T) {
	for _, template := range list().New {
		made, _ := filesOf(template.ID, `My "game"`)
		files := made.files()
		game, diagnostics := asm.Assemble(files, project.MainFile, asm.Options{Library: roms.Library})
		if len(diagnostics) > 0 || game.Title != `My "game"` || game.ID != "my-game" {
			t.Fatalf("%s: %v", template.ID, diagnostics)
		}
		text := files[project.MainFile].Data
		if formatted, _ := asm.Format(project.MainFile, text); !bytes.Equal(formatted, text) {
			t.Errorf("%s is not formatted:\n%s", template.ID, formatted)
		}
	}
}

func TestAGameWithAnErrorHasNoPicture(t *testing.T) {
	shown, err := pictureOf(fstest.MapFS{project.MainFile: {Data: []byte("func")}})
	if err != nil || len(shown.PNG) > 0 {
		t.Errorf("got %d bytes and %v", len(shown.PNG), err)
	}
}
