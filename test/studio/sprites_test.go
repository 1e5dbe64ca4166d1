package studio

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"slices"
	"strings"
	"testing"

	"kocka/test/browser"
)

// The old sheet's first cell is at the screen's corner, and is shown in the colours of palette 1.
const spritesSource = `title "Sprites"

include "game.kasm"

asset old = image("old.png")
asset old_colours = palette("old.png")
asset plain = image("plain.png")

func main
    load_tiles FIRST_FREE_TILE, old
    palette_load(1, old_colours)
    loop
        sprite_draw(0, 0, FIRST_FREE_TILE + PAL1, SIZE_8X8)
        ; more
        end_frame()
    end
end
`

var (
	spritesRed   = color.NRGBA{255, 0, 0, 255}
	spritesGreen = color.NRGBA{0, 255, 0, 255}
	spritesBlue  = color.NRGBA{0, 0, 255, 255}
	// It has an entry that is unused, one that is there twice, and a transparent one that is not the first.
	spritesPalette = color.Palette{color.NRGBA{9, 8, 7, 255}, spritesRed, spritesGreen, color.NRGBA{255, 0, 255, 0}, spritesRed}
)

func spritesEncode(t *testing.T, picture image.Image) string {
	var file strings.Builder
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func spritesProject(t *testing.T) files {
	old := image.NewPaletted(image.Rect(0, 0, 16, 8), spritesPalette)
	old.Pix = bytes.Repeat([]byte{3}, len(old.Pix))
	copy(old.Pix, []byte{2, 1, 4})
	plain := image.NewNRGBA(image.Rect(0, 0, 8, 8))
	plain.Set(1, 0, spritesBlue)
	plain.Set(2, 0, spritesRed)
	whole := spritesEncode(t, old)
	return files{"main.kasm": spritesSource, "old.png": whole, "plain.png": spritesEncode(t, plain), "torn.png": whole[:len(whole)-20]}
}

// spritesPoints returns where pixels of the picture are in the window. It takes an x and a y for each.
func (s *studio) spritesPoints(places ...int) (points []browser.Point) {
	s.Helper()
	for at := range slices.Chunk(places, 2) {
		points = append(points, s.boardPoint("label=Picture", float64(at[0])+0.5, float64(at[1])+0.5))
	}
	return points
}

func (s *studio) spritesDrag(places ...int) {
	s.Helper()
	s.Drag(browser.Left, s.spritesPoints(places...)...)
}

func (s *studio) spritesDragWith(key string, places ...int) {
	s.Helper()
	s.Down(key)
	s.spritesDrag(places...)
	s.Up(key)
}

// spritesAwait waits until an indexed PNG on the disk starts with these rows of hex digits, where "." is 0 and a space is ignored.
func (s *studio) spritesAwait(path string, rows ...string) (picture *image.Paletted) {
	s.Helper()
	s.Until(func() error {
		decoded, err := png.Decode(bytes.NewReader(s.awaitFile(path, func([]byte) bool { return true })))
		picture, _ = decoded.(*image.Paletted)
		if picture == nil {
			return fmt.Errorf("%s is not an indexed PNG: %v", path, err)
		}
		var got, want strings.Builder
		for y, row := range rows {
			row = strings.ReplaceAll(row, " ", "")
			for x := range row {
				got.WriteByte(".123456789abcdef"[picture.ColorIndexAt(x, y)%16])
			}
			got.WriteString("\n")
			want.WriteString(row + "\n")
		}
		if got.String() != want.String() {
			return fmt.Errorf("%s has\n%swant\n%s", path, &got, &want)
		}
		return nil
	})
	return picture
}

func TestSprites(t *testing.T) {
	project := spritesProject(t)
	inStudio(t, project, func(s *studio) {
		s.showPane("Sprites")
		s.spritesKeepsIndexes(project)
		s.spritesConvertsTrueColour(project)
		s.spritesDrawsNewSheet()
		s.spritesEditsPalette()
		s.choose("File", "torn.png")
		s.AwaitText("It is not a whole PNG file")
		if string(s.readFile("torn.png")) != project["torn.png"] {
			s.Error("a damaged picture was changed")
		}
		s.build()
	})
}

func (s *studio) spritesKeepsIndexes(project files) {
	s.AwaitText("the game's numbers are not the palette's")
	s.Click("label=Colour 4")
	s.AwaitText("Colour 4 (2 in the game)")

	// The game follows a stroke before it has ended.
	stroke := s.spritesPoints(0, 1, 2, 1)
	s.Mouse(stroke[0], browser.Left)
	s.Mouse(stroke[1], browser.Left)
	s.awaitPixel(1, 1, "#ff0000")
	s.Mouse(stroke[1], 0)
	s.Drag(browser.Right, s.spritesPoints(1, 1)...)
	picture := s.spritesAwait("old.png", "2143", "4343")
	for i, want := range spritesPalette {
		if len(picture.Palette) != len(spritesPalette) || color.NRGBAModel.Convert(picture.Palette[i]) != want {
			s.Fatalf("the palette has become %v", picture.Palette)
		}
	}

	s.Press("Ctrl+Z", "Ctrl+Z")
	s.awaitFile("old.png", func(data []byte) bool { return string(data) == project["old.png"] })
	s.Press("Ctrl+Y")
	s.spritesAwait("old.png", "2143", "4443")

	s.awaitReload(func() { s.Click("text=Take the game's") })
	s.awaitFileText("main.kasm", "image(indexed(\"old.png\"))\nasset old_colours = palette(indexed(\"old.png\"))")
	s.spritesAwait("old.png", "122.", "222.")
	s.awaitPixel(0, 0, "#00ff00")
	s.awaitPixel(1, 1, "#ff0000")
}

// No palette asset follows this picture, so its colours must keep their numbers.
func (s *studio) spritesConvertsTrueColour(project files) {
	s.choose("File", "plain.png")
	s.AwaitText("painting can change their numbers")
	s.spritesDragWith("Alt", 2, 0)
	s.spritesDrag(0, 0)
	s.Click("dialog >> text=Cancel")
	if string(s.readFile("plain.png")) != project["plain.png"] {
		s.Error("a picture was written before its first edit")
	}
	s.spritesDrag(0, 1)
	s.spritesAwait("plain.png", ".12", "2..")
	s.spritesDrag(0, 0)
	s.Click("text=Add indexed()")
	s.spritesAwait("plain.png", "212", "2..")
	s.awaitFileText("main.kasm", `image(indexed("plain.png"))`)
}

func (s *studio) spritesDrawsNewSheet() {
	s.Click("label=New sheet")
	s.Fill("label=Name", "hero")
	s.Choose("label=Cell size", "8×8")
	s.Fill("label=Cells across", "2")
	s.Fill("label=Cells down", "1")
	s.Press("Enter")
	source := s.awaitFileText("main.kasm", "load_tiles HERO_TILE, hero_art")
	s.AwaitText("sprite_draw(x, y, HERO_TILE + PAL2, SIZE_8X8)")
	call := strings.Replace(s.TextOf(".code-sample pre"), "x, y", "100, 100", 1)
	s.writeFile("main.kasm", strings.Replace(source, "; more", call, 1))

	s.AwaitShown(`[aria-label="Work on one cell"][aria-pressed=true]`)
	s.Click("label=Colour 6")
	s.Press("U")
	s.spritesDragWith("Shift", 0, 0, 3, 1)
	s.Press("G", "]")
	s.spritesDrag(1, 1)
	s.Press("O", "F", "]")
	s.spritesDrag(4, 0, 7, 3)
	s.Press("L", "]")
	s.spritesDrag(0, 4, 2, 6)
	s.Press("B", "2")
	s.spritesDrag(7, 6)
	s.Press("E", "1")
	s.spritesDrag(0, 0)
	s.spritesDragWith("Shift", 1, 0)
	s.spritesAwait("hero.png",
		"..66.88. .",
		"67768888 .",
		"67768888 .",
		"6666.88. .",
		"9....... .",
		".9...... .",
		"..9....9 .",
		".......9 .")
	s.awaitPixel(101, 101, "#ff8c39")

	// The cell is copied to the next and flipped. There a piece is moved over others, turned, copied and deleted.
	s.Press("Ctrl+C", "ArrowRight")
	s.AwaitText("Cell 1, first tile 1")
	s.Press("Ctrl+V")
	s.AwaitText("8×8 selected")
	s.Press("Shift+H", "Escape")
	s.spritesDrag(13, 4, 15, 6)
	s.spritesDrag(14, 5, 14, 1, 11, 5)
	s.Press("R", "ArrowDown", "ArrowLeft")
	s.spritesDragWith("Ctrl", 10, 6, 13, 6)
	s.spritesDrag(8, 0, 11, 1)
	s.Press("Delete")
	s.spritesAwait("hero.png",
		"..66.88. ....66..",
		"67768888 ....6776",
		"67768888 88886776",
		"6666.88. .88.6666",
		"9....... ........",
		".9...... .9..9...",
		"..9....9 9.9..9..",
		".......9 9..9..9.")

	s.Click("label=Play the animation")
	s.AwaitShown(`[data-cell="0"]`)
	s.AwaitShown(`[data-cell="1"]`)
	s.Click("label=Play the animation")

	// A sheet that is too large for an asset is asked about.
	s.Click("label=Resize")
	s.Fill("label=Cells across", "512")
	s.Fill("label=Cells down", "4")
	s.Press("Enter")
	s.AwaitText("hero.png takes 65536 bytes")
	s.Click("dialog >> text=Cancel")
	s.Click("label=Resize")
	s.Fill("label=Cells down", "2")
	s.Press("Enter")
	s.awaitFile("hero.png", func(data []byte) bool {
		size, _ := png.DecodeConfig(bytes.NewReader(data))
		return size.Width == 16 && size.Height == 16
	})

	// The file is torn while a dialog is open. The blank picture that stands in for it must not be written.
	whole := string(s.readFile("hero.png"))
	s.Click("label=Resize")
	s.Fill("label=Cells down", "3")
	s.writeFile("hero.png", whole[:60])
	s.AwaitText("Cannot edit hero.png")
	s.Press("Enter")
	s.AwaitText("Your last edit was not made, because hero.png changed meanwhile.")
	s.Click("label=Undo")
	s.AwaitText("That undid a change to hero.png from another program or tab.")
	s.awaitFile("hero.png", func(data []byte) bool { return string(data) == whole })
}

func (s *studio) spritesEditsPalette() {
	s.Click("label=Colour 7")
	s.Fill("label=Hex colour", "123456")
	s.Press("Enter")
	s.awaitPixel(101, 101, "#103152")
	s.Click("label=Red")
	s.Press("End")
	s.awaitPixel(101, 101, "#ff3152")

	s.awaitReload(func() { s.Drag(browser.Left, s.Target("label=Colour 7"), s.Target("label=Colour 1")) })
	s.spritesAwait("hero.png", "..77.88.", "71178888")
	s.awaitPixel(101, 101, "#ff3152")

	s.Click("label=Colour 2")
	s.Click("label=Remove the colour")
	if picture := s.spritesAwait("hero.png", "..66.77.", "61167777"); len(picture.Palette) != 15 {
		s.Errorf("the palette has %d entries after one of 16 was removed", len(picture.Palette))
	}
	s.Click("label=Add a colour")
	s.Press("B")
	s.spritesDrag(8, 0)
	s.spritesAwait("hero.png", "..66.77. f")
}
