package studio

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"kocka/test/browser"
	"kocka/test/harness"
)

const (
	mapBoard = `canvas[aria-label="Map"]`
	mapTiles = `canvas[aria-label="Tiles"]`
	// mapSide is the size of a tile in each of these tests' maps.
	mapSide = 16
)

// mapTileColours are those of the tiles of mapTileset. Each has a white top left quarter, which shows its flips.
var mapTileColours = []string{"#ff0000", "#00ff00", "#0000ff", "#ffff00"}

func mapTileset() string {
	palette := color.Palette{color.White}
	for _, hex := range mapTileColours {
		c := color.NRGBA{A: 255}
		fmt.Sscanf(hex, "#%2x%2x%2x", &c.R, &c.G, &c.B)
		palette = append(palette, c)
	}
	sheet := image.NewPaletted(image.Rect(0, 0, len(mapTileColours)*mapSide, mapSide), palette)
	for i := range sheet.Pix {
		if x, y := i%sheet.Stride, i/sheet.Stride; x%mapSide >= mapSide/2 || y >= mapSide/2 {
			sheet.Pix[i] = uint8(1 + x/mapSide)
		}
	}
	var file bytes.Buffer
	png.Encode(&file, sheet) // a buffer takes everything
	return file.String()
}

// mapPoint returns where a pixel of the map is in the window.
func (s *studio) mapPoint(x, y float64) browser.Point {
	s.Helper()
	return s.boardPoint(mapBoard, x, y)
}

// mapDrag drags through the middles of cells, which are pairs of a column and a row.
func (s *studio) mapDrag(buttons browser.Buttons, cells ...float64) {
	s.Helper()
	var path []browser.Point
	for i := 0; i < len(cells); i += 2 {
		path = append(path, s.mapPoint((cells[i]+0.5)*mapSide, (cells[i+1]+0.5)*mapSide))
	}
	s.Drag(buttons, path...)
}

// mapTakeTiles drags over a run of mapTileset's tiles.
func (s *studio) mapTakeTiles(first, last float64) {
	s.Helper()
	box, count := s.BoxOf(mapTiles), float64(len(mapTileColours))
	s.Drag(browser.Left, box.At((first+0.5)/count, 0.5), box.At((last+0.5)/count, 0.5))
}

// mapRows returns rows of cells as a file with CSV has them. A dot is an empty cell, and a to d are 1 to 4 flipped left and right.
func mapRows(width int, rows ...string) string {
	var lines []string
	for _, row := range rows {
		var cells []string
		for _, cell := range row + strings.Repeat(".", width-len(row)) {
			switch {
			case cell == '.':
				cells = append(cells, "0")
			case cell >= 'a':
				cells = append(cells, fmt.Sprint(1<<31+int64(cell-'a'+1)))
			default:
				cells = append(cells, string(cell))
			}
		}
		lines = append(lines, strings.Join(cells, ","))
	}
	return "\n" + strings.Join(lines, ",\n")
}

func runTiled(t testing.TB, folder, tool string, args ...string) {
	t.Helper()
	home := t.TempDir()
	command := exec.Command(tool, args...)
	command.Dir = folder
	command.Env = append(os.Environ(), "QT_QPA_PLATFORM=offscreen", "HOME="+home, "XDG_CONFIG_HOME="+home, "XDG_RUNTIME_DIR="+home)
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%s %v: %v\n%s", tool, args, err, output)
	}
}

// drawnByTiled returns the colours of Tiled's picture of a map, as "#rrggbb", or "" where it is transparent.
func (s *studio) drawnByTiled(path string) func(x, y int) string {
	s.Helper()
	drawn := filepath.Join(s.TempDir(), "drawn.png")
	runTiled(s.TB, s.dir, "tmxrasterizer", "--no-smoothing", path, drawn)
	data, err := os.ReadFile(drawn)
	s.Check(err)
	picture, err := png.Decode(bytes.NewReader(data))
	s.Check(err)
	return func(x, y int) string {
		if c := color.NRGBAModel.Convert(picture.At(x, y)).(color.NRGBA); c.A != 0 {
			return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
		}
		return ""
	}
}

func TestMapsMakesALevel(t *testing.T) {
	harness.Need(t, "tmxrasterizer")
	project := starterFiles()
	project["tiles.png"] = mapTileset()
	inStudio(t, project, func(s *studio) {
		s.showPane("Maps")
		s.Click("text=New map…")
		s.Choose("label=Tileset", "tiles.png")
		s.answer("level")
		s.awaitFileText("main.kasm", "map_open(MAP_BACK, level, level.width, level.height)")
		paintCells(s)
		changeLayers(s)
		placeObjects(s)

		s.choose("Edit", "Resize the map…")
		s.Fill("label=Columns", "22")
		s.Click("label=Top right")
		s.Click("dialog >> text=Resize")
		s.awaitFileText("level.tmx", `<object id="1" name="first" type="COIN" x="97" y="96" width="48" height="32"/>`)
		s.awaitFileText("level.tmx", mapRows(22, "..1.1", "", "..1111"))
		s.build()
		s.awaitPixel(4*mapSide+12, 4, mapTileColours[0])

		// The rows between the game's text and its sprites.
		const top, bottom, step = 2 * mapSide, 6 * mapSide, mapSide / 2
		shown := browser.Evaluate[[][]string](s.Tab, "Array.from({length: %d}, (_, y) => Array.from({length: 24}, (_, x) => kocka.game.pixel(%d * x, %d + %[2]d * y)))",
			(bottom-top)/step, step, top)
		drawn, sky := s.drawnByTiled("level.tmx"), s.pixel(0, top)
		for y, row := range shown {
			for x, colour := range row {
				if want := drawn(x*step, top+y*step); colour != want && (want != "" || colour != sky) {
					s.Fatalf("pixel %d,%d is %s in the game, and %q in Tiled", x*step, top+y*step, colour, want)
				}
			}
		}
		growTileset(s)
	})
}

// growTileset replaces the tileset's picture on the disk with a grey one of two rows.
func growTileset(s *studio) {
	var file bytes.Buffer
	s.Check(png.Encode(&file, image.NewPaletted(image.Rect(0, 0, 4*mapSide, 2*mapSide), color.Palette{color.Gray{Y: 0x84}})))
	s.writeFile("tiles.png", file.String())
	awaitGrey := func(column, row float64, want bool) {
		s.Helper()
		at, box := s.mapPoint((column+0.5)*mapSide, (row+0.5)*mapSide), s.BoxOf(mapBoard)
		s.Await(`(String(find(%q).getContext("2d").getImageData(%v, %v, 1, 1).data) === "132,132,132,255") === %t`, mapBoard, at.X-box.Left, at.Y-box.Top, want)
	}
	awaitGrey(2, 0, true)
	s.Click("label=Layers >> label=Ground")
	s.ClickAt(s.BoxOf(mapTiles).At(0.9, 0.9))
	s.mapDrag(browser.Left, 15, 1, 17, 1)
	s.awaitFileText("level.tmx", `tilecount="8" columns="4">`)
	s.Press("E")
	s.mapDrag(browser.Left, 16, 1)
	awaitGrey(16, 1, false)
	awaitGrey(15, 1, true)
	s.awaitPixel(17*mapSide, 2*mapSide-1, "#848484")
	s.Click("label=Edit the tiles in Sprites")
	s.AwaitShown("main[data-pane=sprites] >> text=tiles.png")
}

func paintCells(s *studio) {
	await := func(rows ...string) {
		s.Helper()
		s.awaitFileText("level.tmx", `<data encoding="csv">`+mapRows(20, rows...))
	}
	// The game follows a stroke before the button is let go.
	s.Mouse(s.mapPoint(8, 40), browser.Left)
	s.Mouse(s.mapPoint(56, 40), browser.Left)
	s.awaitPixel(60, 44, mapTileColours[0])
	s.Mouse(s.mapPoint(56, 40), 0)
	s.Press("Ctrl+Z")
	await("", "", "")
	s.Press("Ctrl+Shift+Z")
	await("", "", "1111")

	s.mapTakeTiles(1, 2)
	s.Press("X")
	s.mapDrag(browser.Left, 6, 2)
	await("", "", "1111.cb")
	s.Press("X", "P")
	s.mapDrag(browser.Left, 0, 3, 4, 5)
	s.Press("E")
	s.mapDrag(browser.Right, 1, 4, 3, 4)
	s.mapTakeTiles(3, 3)
	s.Press("F")
	s.mapDrag(browser.Left, 2, 4)
	await("", "", "1111.cb", "23232", "24442", "23232")

	s.Press("B")
	s.mapDrag(browser.Right, 0, 2)
	s.Down("Shift")
	s.mapDrag(browser.Left, 0, 0)
	s.mapDrag(browser.Left, 2, 0)
	s.Up("Shift")
	s.Press("E")
	s.mapDrag(browser.Left, 1, 0)
	await("1.1", "", "1111.cb")

	s.Press("R")
	s.mapDrag(browser.Left, 5, 2, 6, 2)
	s.mapDrag(browser.Left, 5, 2, 6, 3)
	s.Press("Ctrl+C", "Ctrl+V")
	s.mapDrag(browser.Left, 7, 5)
	s.Press("R")
	s.mapDrag(browser.Left, 3, 4, 4, 5)
	s.Press("Delete", "Escape")
	await("1.1", "", "1111", "23232.cb", "244", "232...cb")

	s.mapTakeTiles(0, 1)
	s.choose("Walls", "Make the chosen tiles solid")
	s.awaitFileText("main.kasm", " + 0, 8, TILE_SOLID)")
	s.Await(`await kocka.game.number("_tile_kinds[LEVEL_TILE + 7]") === 1`)
}

func changeLayers(s *studio) {
	s.Press("F2")
	s.answer("Floor")
	s.awaitFileText("main.kasm", `map("level.tmx", "Floor", `)
	s.Press("Ctrl+Z")
	s.awaitFileText("main.kasm", `map("level.tmx", "Ground", `)

	s.choose("Add a layer", "Tile layer…")
	s.answer("Front")
	s.Click("text=Add the lines")
	s.awaitFileText("main.kasm", "map_draw(MAP_FRONT, level_front")
	s.mapTakeTiles(3, 3)
	s.Press("Y")
	s.mapDrag(browser.Left, 0, 3)
	s.awaitPixel(4, 3*mapSide+4, mapTileColours[3])
	s.Click("label=Delete the layer")
	s.AwaitText("loads it as level_front")
	s.Click("dialog >> text=Cancel")
}

func placeObjects(s *studio) {
	s.Click("label=Layers >> label=Things")
	s.Press("R")
	s.mapDrag(browser.Left, 2, 7, 3, 8)
	s.Fill("label=Class", "COIN")
	s.Press("Enter")
	s.Await("kocka.game.failed()")
	s.awaitReload(func() { s.Click("text=Add it") })
	s.awaitFileText("main.kasm", "enum COIN = 100")
	s.Fill("label=Name", "first")
	s.Press("Enter", "S")
	s.mapDrag(browser.Left, 2, 7, 4.2, 6.2)
	s.Drag(browser.Left, s.mapPoint(6*mapSide+2, 7*mapSide), s.mapPoint(7*mapSide, 7*mapSide))
	s.Press("ArrowRight", "Ctrl+D", "Delete", "I")
	s.mapDrag(browser.Left, 9.4, 7.4)
	s.Press("T")
	s.mapTakeTiles(1, 1)
	s.mapDrag(browser.Left, 12, 7)
	s.awaitFileText("level.tmx", `
  <object id="1" name="first" type="COIN" x="65" y="96" width="48" height="32"/>
  <object id="3" type="COIN" x="160" y="128">
   <point/>
  </object>
  <object id="4" type="COIN" gid="2" x="192" y="128" width="16" height="16"/>
 </objectgroup>`)
	s.awaitNumber("len(level_objects)", 3)
	s.Click("label=Hide Things")
}
