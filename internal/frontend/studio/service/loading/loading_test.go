package loading

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"kocka/asm"
	"kocka/roms"
)

var options = asm.Options{Library: roms.Library}

func projectOf(main string) fstest.MapFS {
	return fstest.MapFS{"main.kasm": {Data: []byte(main)}, "sheet.bin": {Data: make([]byte, 64)}}
}

func TestLinesGoWhereAnAuthorWouldPutThem(t *testing.T) {
	lines := Lines{
		Includes:     []string{"game.kasm"},
		Declarations: []string{`asset sheet = file("sheet.bin")`},
		Setup:        []string{"load_tiles 200, sheet", "palette_load(2, sheet)"},
	}
	for name, c := range map[string]struct{ before, after string }{
		"a bare func": {`title "T"

; Starts here.
func main
    ; Once a frame.
    loop
        wait
    end
end`, `title "T"

include "game.kasm"

asset sheet = file("sheet.bin")

; Starts here.
func main
    load_tiles 200, sheet
    palette_load(2, sheet)
    ; Once a frame.
    loop
        wait
    end
end`},
		"a proc without a loop": {`include "game.kasm"
asset dot = base64
    "AAAA"
end
proc main
    wait
end`, `include "game.kasm"
asset dot = base64
    "AAAA"
end
asset sheet = file("sheet.bin")
proc main
    load_tiles 200, sheet
    call palette_load(2, sheet)
    wait
end`},
	} {
		edits, err := add(projectOf(c.before), lines)
		text := strings.Split(c.before, "\n")
		for _, in := range edits.Insertions {
			text = slices.Insert(text, in.After, in.Lines...)
		}
		got := strings.Join(text, "\n")
		if err != nil || got != c.after {
			t.Errorf("%s becomes (%v)\n%s", name, err, got)
		}
		if _, diagnostics := asm.Assemble(projectOf(got), "main.kasm", options); diagnostics.HasErrors() {
			t.Errorf("%s: %v", name, diagnostics)
		}
	}
}

func TestLinesNeedAMain(t *testing.T) {
	for _, files := range []fstest.MapFS{{}, projectOf("var x: word")} {
		if _, err := add(files, Lines{Setup: []string{"wait"}}); err == nil {
			t.Errorf("%v takes the lines", files)
		}
	}
}

func TestSurveyFindsWhatIsFree(t *testing.T) {
	found := survey(projectOf(`include "game.kasm"
const HERO_TILE = FIRST_FREE_TILE + 100
const HERO_PALETTE = 1
asset hero = tiles
`+strings.Repeat("    \"1111111122222222\"\n", 8)+`end
func main
    local somewhere = 300
    load_tiles HERO_TILE, hero
    if PAD1 != 0
        load_tiles FIRST_FREE_TILE, hero
        palette_load(somewhere, hero)
    end
    palette_load(HERO_PALETTE, hero)
    sprite_draw(0, 0, HERO_TILE + PAL2, SIZE_8X8)
    a mistake
end`), options)
	if found.Tile != "HERO_TILE + len(hero)" || found.TileNumber != afterFont+102 || found.Palette != 3 {
		t.Errorf("tile %s = %d, palette %d", found.Tile, found.TileNumber, found.Palette)
	}
	for _, name := range []string{"hero", "sprite_draw", "PALETTE", "while"} {
		if !slices.Contains(found.Names, name) {
			t.Errorf("%s counts as free", name)
		}
	}
	if empty := survey(nil, options); empty.Tile != "FIRST_FREE_TILE" || empty.Palette != 1 {
		t.Errorf("an empty project has tile %s and palette %d", empty.Tile, empty.Palette)
	}
}
