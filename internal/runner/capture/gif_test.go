package capture

import (
	"bytes"
	"image"
	"image/draw"
	"image/gif"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"kocka/cart"
	"kocka/vm"
	"kocka/vm/isa"
)

// film records the frames that change makes, and returns each with the GIF.
func film(t *testing.T, frames int, change func(m *vm.Machine, frame int)) (pictures []*image.RGBA, file []byte, animation *gif.GIF) {
	m, err := vm.New(&cart.Cartridge{Entry: 1, Code: []isa.Instr{{Op: isa.Halt}}}, vm.Boot{})
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "f.gif")
	recorder, err := GIF(path)
	if err != nil {
		t.Fatal(err)
	}
	for frame := range frames {
		change(m, frame)
		var picture vm.Picture
		m.Draw(&picture)
		pictures = append(pictures, picture.Image())
		if err := recorder.Add(m); err != nil {
			t.Fatal(err)
		}
	}
	if err := recorder.Close(); err != nil {
		t.Fatal(err)
	}
	if file, err = os.ReadFile(path); err == nil {
		animation, err = gif.DecodeAll(bytes.NewReader(file))
	}
	if err != nil {
		t.Fatal(err)
	}
	return pictures, file, animation
}

func TestGIFShowsEachImageExactlyAndOnTime(t *testing.T) {
	const frames = 90
	random := rand.NewChaCha8([32]byte{})
	pictures, _, animation := film(t, frames, func(m *vm.Machine, frame int) {
		switch {
		case frame%40 == 0: // every colour of the console at once
			_, _ = random.Read(m.Mem[isa.Tiles:isa.StackBottom])
		case frame < 20:
			m.SetWord(isa.FrontX, uint16(frame))
		case frame%7 == 0 || frame == frames-1:
			m.SetWord(isa.MapFront+isa.Addr(2*(frame%30+64*(frame%20))), uint16(frame))
		}
	})
	screen, now := image.NewRGBA(pictures[0].Rect), 0
	for i, img := range animation.Image {
		draw.Draw(screen, img.Rect, img, img.Rect.Min, draw.Over)
		frame := (now*60 + 50) / 100
		if i == len(animation.Image)-1 {
			frame = frames - 1
		}
		const leastDelay = 2 // viewers slow down a shorter image
		if !slices.Equal(screen.Pix, pictures[frame].Pix) || animation.Delay[i] < leastDelay {
			t.Fatalf("image %d, at %d hundredths for %d, is not frame %d", i, now, animation.Delay[i], frame)
		}
		now += animation.Delay[i]
	}
	if now != frames*100/60 || animation.LoopCount != 0 {
		t.Errorf("the GIF lasts %d hundredths, and loops %d times", now, animation.LoopCount)
	}
}

func TestGIFStoresOnlyWhatChanges(t *testing.T) {
	_, file, animation := film(t, 120, func(m *vm.Machine, frame int) { m.SetWord(isa.MapFront+130, uint16('A'+frame/12)) })
	if len(animation.Image) != 10 || len(file) > 1500 {
		t.Errorf("ten letters take %d images and %d bytes", len(animation.Image), len(file))
	}
}

func TestGIFOfNoFramesIsValid(t *testing.T) {
	if _, _, animation := film(t, 0, nil); len(animation.Image) != 1 {
		t.Errorf("it has %d images", len(animation.Image))
	}
}

func TestACartridgeCannotNameAPath(t *testing.T) {
	for title, want := range map[string]string{"Tetris": "tetris", "../../.bashrc": "bashrc", "-rf *": "rf", "Кубик": "kocka"} {
		if got := SafeName(title); got != want {
			t.Errorf("%q gives %q, want %q", title, got, want)
		}
	}
}
