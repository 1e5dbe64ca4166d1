package pictures

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/color"
	"image/png"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func encode(t *testing.T, picture image.Image) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func check(t *testing.T, file []byte, pixels []byte, palette []entry, trueColour bool) {
	t.Helper()
	got, err := decode(file)
	if err != nil || !slices.Equal(got.Bytes, pixels) || !reflect.DeepEqual(got.Palette, palette) || got.TrueColour != trueColour {
		t.Errorf("got %+v, %v; want the pixels %v and the palette %v", got, err, pixels, palette)
	}
}

// The length of the palette chooses the file's bit depth.
func TestIndexesAndPaletteAreKept(t *testing.T) {
	for _, length := range []int{2, 4, 16, 256} {
		picture := image.NewPaletted(image.Rect(0, 0, 13, 3), nil)
		var palette []entry
		for i := range length {
			c := color.NRGBA{uint8(i % 2 * 99), 7, 250, []uint8{255, 0, 100}[i%3]}
			picture.Palette = append(picture.Palette, c)
			palette = append(palette, entry{int(c.R), 7, 250, int(c.A)})
		}
		for i := range picture.Pix {
			picture.Pix[i] = uint8(i * i % length)
		}
		check(t, encode(t, picture), picture.Pix, palette, false)
	}
}

func TestInterlacedWithTwoBits(t *testing.T) {
	file, err := base64.StdEncoding.DecodeString("iVBORw0KGgoAAAANSUhEUgAAAAUAAAADAgMAAAFRXx39AAAADFBMVEUJCAf/AP8JCAcBAgMLc8r/AAAAAnRSTlP/AOW3MEoAAAAFSURBVHicY2JgIlCx3wAAABJJREFUYmBqYFJgKmBiYMpxAAAKRQHLnZJ+2AAAAABJRU5ErkJggg==")
	if err != nil {
		t.Fatal(err)
	}
	pixels := []byte{0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 0, 1, 2, 3, 0}
	check(t, file, pixels, []entry{{9, 8, 7, 255}, {255, 0, 255, 0}, {9, 8, 7, 255}, {1, 2, 3, 255}}, false)
}

func TestOtherPicturesAreNumberedAsInAnAsset(t *testing.T) {
	colours := image.NewNRGBA(image.Rect(0, 0, 2, 2))
	colours.Pix = []byte{9, 9, 9, 127, 201, 0, 0, 128, 0, 0, 0, 255, 207, 7, 7, 255}
	check(t, encode(t, colours), []byte{0, 1, 2, 1}, []entry{{}, {201, 0, 0, 255}, {0, 0, 0, 255}}, true)
	greys := image.NewGray16(image.Rect(0, 0, 3, 1))
	greys.Pix = []byte{0x55, 0xFF, 0, 0, 0x55, 0}
	check(t, encode(t, greys), []byte{1, 2, 1}, []entry{{}, {0x55, 0x55, 0x55, 255}, {0, 0, 0, 255}}, true)
}

func TestRefusals(t *testing.T) {
	photo := image.NewNRGBA(image.Rect(0, 0, 16, 16))
	for i := range 256 {
		photo.SetNRGBA(i%16, i/16, color.NRGBA{uint8(i % 16 * 8), uint8(i / 16 * 8), 0, 255})
	}
	whole := encode(t, photo)
	for _, c := range []struct {
		file []byte
		want string
	}{
		{nil, "not a whole PNG"},
		{whole[:len(whole)-20], "not a whole PNG"},
		{whole, "more than 255 colours"},
		{encode(t, image.NewPaletted(image.Rect(0, 0, 2001, 2000), color.Palette{color.Black})), "the limit is 4 million"},
	} {
		if _, err := decode(c.file); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}
