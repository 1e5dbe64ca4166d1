package debugger

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"kocka/test/harness"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

var scene = harness.Source(`include "game.kasm"
include "map.kasm"
include "canvas.kasm"
asset solid = data
    repeat 32, n
        byte 0x33
    end
end
asset colours = data
    repeat 16, n
        word n
    end
end
asset level = data
    repeat 100, n
        word 128 + PAL1
    end
end
var shadow: Sprite
func main
    load_tiles 128, solid
    palette_load(1, colours)
    palette_fade_in(4)
    for number, 2, 8
        palette_load(number, colours)
    end
    word_at(PALETTE + 2) = 9
    fill MAP_FRONT + 10 * MAP_ROW, 128, 8
    map_open(MAP_BACK, level, 100, 1)
    loop
        if PAD1_PRESSED & BTN_A
            text_print(0, 12, "H")
        end
        if FRAME == 7
            word_at(MAP_FRONT + 14 * MAP_ROW) = 128
            canvas_fill_rect(200, 100, 9, 9, 5)
        end
        sprite_draw(50, 50, 128, SIZE_8X8)
        shadow.x, shadow.y, shadow.tile, shadow.flags = 70, 50, 128, SPRITE_VISIBLE
        copy SPRITES + 100 * SPRITE_SIZE, &shadow, SPRITE_SIZE
        end_frame()
    end
end
`)

// played returns a session after some frames, with A pressed in the tenth.
func played(t *testing.T, frames uint64) *Session {
	line, err := timeline.New(scene.Cartridge(t), vm.Boot{})
	if err != nil {
		t.Fatal(err)
	}
	for frame := range frames {
		line.RunFrame(map[uint64]vm.Pads{10: {isa.BtnA}}[frame])
	}
	return New(line)
}

// told returns the first word of each line of a trail.
func told(s *Session, trail []Origin) (words []string) {
	for _, origin := range trail {
		line, _ := s.Debug.LineAt(origin.Site)
		words = append(words, strings.FieldsFunc(s.Debug.SourceLine(line.Pos), func(r rune) bool { return strings.ContainsRune(" (,", r) })[0])
	}
	return words
}

func TestAPixelLeadsToTheAuthorsLine(t *testing.T) {
	reloaded := func(s *Session) *Session {
		line, err := timeline.Open(s.Timeline.SavedState())
		if err != nil {
			t.Fatal(err)
		}
		next := New(line)
		next.Earlier = s.Timeline.Log().Inputs
		next.Goto(t.Context(), timeline.FrameStart(s.Machine.Frame+2))
		return next
	}
	for name, s := range map[string]*Session{"young": played(t, 20), "old": played(t, 2*exactFrames), "reloaded": reloaded(played(t, 20))} {
		for _, c := range []struct {
			x, y       int
			want       string
			everyFrame bool
		}{
			{52, 52, "sprite_draw", true}, {72, 52, "copy shadow.x", true}, {3, 82, "fill", false}, {100, 3, "map_open", false},
			{1, 98, "text_print", false}, {1, 113, "word_at", false}, {204, 104, "canvas_fill_rect", false},
		} {
			t.Run(fmt.Sprint(name, " ", c.want), func(t *testing.T) {
				state := s.Machine.State
				trail, err := s.PixelTrail(t.Context(), s.Machine.PixelAt(c.x, c.y, nil))
				if got := strings.Join(told(s, trail), " "); err != nil || got != c.want || s.Machine.State != state {
					t.Fatalf("got %q, %v", got, err)
				}
				last := trail[len(trail)-1]
				if last.Replayed != (name == "reloaded" && !c.everyFrame) {
					t.Fatalf("got %+v", last)
				} else if last.Replayed {
					return
				}
				defer s.keepPlace()()
				s.Visit(t.Context(), last)
				if here := told(s, []Origin{{Site: s.Machine.PC}}); !strings.HasSuffix(c.want, here[0]) || !s.StartsStatement(s.Machine.PC) {
					t.Errorf("the visit ends at %s", s.Where(s.Machine.PC))
				}
			})
		}
		pixel := s.Machine.PixelAt(100, 3, nil)
		for span, want := range map[vm.Span]string{pixel.Ink: "load_tiles", pixel.ColorWord: "palette_load", s.Machine.PixelAt(1, 98, nil).Ink: ""} {
			trail, err := s.Trail(t.Context(), span)
			if got := strings.Join(told(s, trail), " "); err != nil || got != want {
				t.Errorf("%s: %v was written by %q, %v; want %q", name, span, got, err, want)
			}
		}
	}
}

func TestAShapeOnTheCanvasHasItsBounds(t *testing.T) {
	s := played(t, 20)
	trail, err := s.PixelTrail(t.Context(), s.Machine.PixelAt(204, 104, nil))
	if err != nil {
		t.Fatal(err)
	}
	var got image.Rectangle
	s.Look([]timeline.Position{trail[0].At}, func(m *vm.Machine) { got = m.NextShape() })
	if got != image.Rect(200, 100, 209, 109) || s.Machine.Frame != 20 {
		t.Errorf("got %v, in frame %d", got, s.Machine.Frame)
	}
}

func TestAColourIsFollowedThroughAFade(t *testing.T) {
	s := played(t, 2)
	trail, err := s.Trail(t.Context(), s.Machine.PixelAt(100, 3, nil).ColorWord)
	if got := strings.Join(told(s, trail), " "); err != nil || got != "end_frame palette_load" {
		t.Fatalf("got %q, %v", got, err)
	}
	if line, _ := s.Debug.LineAt(trail[1].Site); !strings.Contains(s.Debug.SourceLine(line.Pos), "(1,") {
		t.Errorf("it was set at %s", s.Where(trail[1].Site))
	}
}

func TestEveryThingInTheBuiltInGamesHasALine(t *testing.T) {
	for _, name := range []string{"wickling", "scrap", "paint", "vista", "tetris"} {
		line, err := timeline.New(harness.Builtin(name).Cartridge(t), vm.Boot{})
		if err != nil {
			t.Fatal(err)
		}
		random := rand.New(rand.NewPCG(1, 2))
		for frame := range 400 {
			line.RunFrame(vm.Pads{[]isa.Buttons{isa.BtnA, isa.BtnRight, isa.BtnRight, 0}[frame/15%4]})
		}
		s := New(line)
		for range harness.Effort(12, 300) {
			pixel := s.Machine.PixelAt(random.IntN(isa.ScreenWidth), random.IntN(isa.ScreenHeight), nil)
			trail, err := s.PixelTrail(t.Context(), pixel)
			if err != nil || trail == nil && pixel.Layer != vm.InBackdrop || slices.ContainsFunc(trail, func(o Origin) bool { return s.InLibrary(o.Site) }) {
				t.Fatalf("%s: %+v has the trail %+v, %v", name, pixel, trail, err)
			}
		}
	}
}
