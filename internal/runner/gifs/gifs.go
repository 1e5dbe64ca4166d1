// Package gifs makes animations in the console's exact colours. It uses no OS, so the page shares it.
package gifs

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/gif"
	"io"
	"math"

	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

// A GIF counts time in hundredths of a second, and viewers slow down any image
// that lasts under two. So an image lasts at least two frames.
const (
	leastFrames = 2
	leastDelay  = 2
	// mostFrames keeps a delay within its 16 bits.
	mostFrames = (math.MaxUint16/100 - 1) * isa.FramesPerSecond

	gifHeaderSize = 13
	gifTrailer    = ";"
	// loopForEver is the extension block that makes an animation repeat.
	loopForEver = "\x21\xFF\x0BNETSCAPE2.0\x03\x01\x00\x00\x00"
)

// Writer writes each image once it knows how long it lasts, so that a long run takes no more memory.
type Writer struct {
	out     io.Writer
	prompts *vm.Prompts
	// written is what the file shows so far, if started is set.
	written vm.Picture
	started bool
	// pending has been on the screen since the frame pendingSince.
	pending, latest      vm.Picture
	pendingSince, frames int64
}

// NewWriter starts an animation.
func NewWriter(out io.Writer, prompts *vm.Prompts) *Writer {
	return &Writer{out: out, prompts: prompts}
}

func header() []byte {
	header := binary.LittleEndian.AppendUint16([]byte("GIF89a"), isa.ScreenWidth)
	header = append(binary.LittleEndian.AppendUint16(header, isa.ScreenHeight), 0, 0, 0) // no global colours
	return append(header, loopForEver...)
}

// Add takes the frame that has just ended.
func (g *Writer) Add(m *vm.Machine) (err error) {
	m.DrawWith(&g.latest, g.prompts)
	switch age := g.frames - g.pendingSince; {
	case g.frames == 0:
		g.pending = g.latest
	case age >= mostFrames || age >= leastFrames && g.latest != g.pending:
		err = g.writePending()
		g.pending, g.pendingSince = g.latest, g.frames
	}
	g.frames++
	return err
}

// Close completes the animation.
func (g *Writer) Close() error {
	g.pending = g.latest // the last picture shows, even if it came too soon
	if err := g.writePending(); err != nil {
		return err
	}
	_, err := io.WriteString(g.out, gifTrailer)
	return err
}

// hundredths rounds each moment, rather than each delay, so that no error adds up.
func hundredths(frame int64) int64 {
	return (100*frame + isa.FramesPerSecond/2) / isa.FramesPerSecond
}

// writePending writes the part of the picture that has changed. Unchanged pixels
// inside it pack best as transparent where little moves, and as themselves where all does.
func (g *Writer) writePending() error {
	area := image.Rect(0, 0, isa.ScreenWidth, isa.ScreenHeight)
	delay := int(max(leastDelay, hundredths(g.frames)-hundredths(g.pendingSince)))
	if g.started {
		area = changedArea(&g.written, &g.pending)
	}
	block, err := gifBlock(paletted(&g.pending, nil, area), delay)
	if err != nil {
		return err
	}
	if g.started {
		if sparse, err := gifBlock(paletted(&g.pending, &g.written, area), delay); err == nil && len(sparse) < len(block) {
			block = sparse
		}
	} else {
		block = append(header(), block...)
	}
	g.written, g.started = g.pending, true
	_, err = g.out.Write(block)
	return err
}

// changedArea is never empty, as a GIF has no empty images.
func changedArea(before, after *vm.Picture) (area image.Rectangle) {
	for y := range after {
		if before[y] == after[y] {
			continue
		}
		left, right := 0, isa.ScreenWidth
		for before[y][left] == after[y][left] {
			left++
		}
		for before[y][right-1] == after[y][right-1] {
			right--
		}
		area = area.Union(image.Rect(left, y, right, y+1))
	}
	if area.Empty() {
		return image.Rect(0, 0, 1, 1)
	}
	return area
}

// paletted returns an area of a picture, transparent where it equals under, which
// may be nil. The console's 128 colours always fit a GIF's palette.
func paletted(picture, under *vm.Picture, area image.Rectangle) *image.Paletted {
	const transparent = vm.Color(1 << 15)
	var numbers [transparent + 1]uint8 // from 1
	img := image.NewPaletted(area, nil)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			pixel := picture[y][x] &^ transparent
			if under != nil && under[y][x] == picture[y][x] {
				pixel = transparent
			}
			if numbers[pixel] == 0 {
				var ink color.RGBA
				if pixel != transparent {
					ink.R, ink.G, ink.B = pixel.RGB()
					ink.A = math.MaxUint8
				}
				img.Palette = append(img.Palette, ink)
				numbers[pixel] = uint8(len(img.Palette))
			}
			img.Pix[img.PixOffset(x, y)] = numbers[pixel] - 1
		}
	}
	return img
}

// gifBlock returns the bytes of one image: a GIF of that image alone, without its two ends.
func gifBlock(img *image.Paletted, delay int) ([]byte, error) {
	var file bytes.Buffer
	err := gif.EncodeAll(&file, &gif.GIF{
		Image: []*image.Paletted{img}, Delay: []int{delay}, Disposal: []byte{gif.DisposalNone},
		Config: image.Config{Width: isa.ScreenWidth, Height: isa.ScreenHeight},
	})
	if err != nil {
		return nil, err
	}
	return file.Bytes()[gifHeaderSize : file.Len()-len(gifTrailer)], nil
}

// Write plays a recording, and writes what follows first as a GIF. It calls yield after each frame.
func Write(out io.Writer, recording *timeline.Recording, first timeline.Position, prompts *vm.Prompts, yield func()) error {
	t, err := timeline.Open(recording)
	if err != nil {
		return err
	}
	t.Keep = timeline.KeepNone
	for t.Now().Before(first) && t.InPast() && !t.Machine.Ended() {
		t.RunUntil(vm.Pads{}, first)
		yield()
	}
	g := NewWriter(out, prompts)
	// There is an image even if nothing follows.
	for more := true; more; more = t.InPast() && !t.Machine.Ended() {
		t.RunUntil(vm.Pads{}, recording.End)
		if err := g.Add(t.Machine); err != nil {
			return err
		}
		yield()
	}
	return g.Close()
}
