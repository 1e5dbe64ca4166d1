package tiled

import (
	"fmt"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"kocka/test/harness"
	"kocka/vm"
)

// viewer draws a map's tile layer, and its objects as sprites, on black.
const viewer = `
include "map.kasm"
asset art = image(LEVEL)
asset colours = palette(LEVEL)
asset ground = map(LEVEL, "", 128 | PAL1)
asset placed = objects(LEVEL, "", 128 | PAL1)
struct Thing
    kind, x, y, width, height, tile: word
end
var things: Thing[len(placed)]
proc main
    st [PALETTE], 0
    load_tiles 128, art
    load PALETTE + PALETTE_SIZE, colours
    load things, placed
    call map_draw(MAP_BACK, ground, ground.width, ground.height)
    repeat len(things), i
        call draw(things[len(things) - 1 - i])
    end
end
proc draw(thing: Thing)
    local across, down
    ld  across, [thing.width]
    ld  down, [thing.height]
    sub across, 1
    sub down, 1
    shr across, 3
    shr down, 3
    mul across, SPRITE_W2
    mul down, SPRITE_H2
    ld  r1, [thing.height] ; a tile is padded above
    sub r1, 0, r1
    and r1, 7
    ld  r2, [thing.y]
    sub r2, r1
    call sprite_draw([thing.x], r2, [thing.tile], across + down)
end
`

func run(t *testing.T, folder, tool string, args ...string) {
	t.Helper()
	command := exec.Command(tool, args...)
	command.Dir = folder
	command.Env = append(os.Environ(), "QT_QPA_PLATFORM=offscreen", "HOME="+folder, "XDG_CONFIG_HOME="+folder, "XDG_RUNTIME_DIR="+folder)
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%s %v: %v\n%s", tool, args, err, output)
	}
}

func TestTheConsoleDrawsWhatTiledDraws(t *testing.T) {
	harness.Need(t, "tiled", "tmxrasterizer")
	for seed := range uint64(harness.Effort(6, 100)) {
		l, folder := newLevel(seed), t.TempDir()
		if err := os.CopyFS(folder, l.files); err != nil {
			t.Fatal(err)
		}
		// The rasterizer of Tiled 1.8 cannot read templates.
		run(t, folder, "tiled", "--detach-templates", "--export-map", "tmx", "level.tmx", "detached.tmx")
		run(t, folder, "tmxrasterizer", "--no-smoothing", "detached.tmx", "drawn.png")
		compare(t, seed, l, folder, "level.tmx")
		if seed%2 == 0 {
			run(t, folder, "tiled", "--export-map", "json", "level.tmx", "level.tmj")
			compare(t, seed, l, folder, "level.tmj")
		} else if seed%4 == 1 {
			run(t, folder, "tiled", "--embed-tilesets", "--detach-templates", "--export-map", "json", "level.tmx", "whole.tmj")
			compare(t, seed, l, folder, "whole.tmj")
		}
	}
}

func compare(t *testing.T, seed uint64, l *level, folder, name string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(folder, "main.kasm"), fmt.Appendf(nil, "const LEVEL = %q%s", name, viewer), 0o644); err != nil {
		t.Fatal(err)
	}
	file, err := os.Open(filepath.Join(folder, "drawn.png"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	drawn, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	// Tiles that are cut off at the edge bring a warning.
	console := harness.Start(t, harness.From(os.DirFS(folder)).Cartridge(t), vm.Boot{})
	console.Run(2, 0)
	var screen vm.Picture
	console.Draw(&screen)
	lit := 0
	for i := range levelWidth * levelHeight {
		x, y := i%levelWidth, i/levelWidth
		want := color.RGBAModel.Convert(drawn.At(x+l.margin.X, y+l.margin.Y)).(color.RGBA)
		if r, g, b := screen[y][x].RGB(); r != want.R || g != want.G || b != want.B {
			t.Errorf("seed %d, %s: pixel %d,%d is %d,%d,%d, but Tiled draws %v", seed, name, x, y, r, g, b, want)
			return
		} else if want.A != 0 {
			lit++
		}
	}
	if lit < 500 {
		t.Errorf("seed %d: Tiled drew only %d pixels", seed, lit)
	}
}
