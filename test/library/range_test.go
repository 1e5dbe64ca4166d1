package library

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"kocka/test/harness"
	"kocka/vm"
)

// bench runs some lines once a frame on the words a to d, and keeps r1 and r2.
const bench = `
include "fixed.kasm"
include "input.kasm"
include "music.kasm"
include "palette.kasm"
include "random.kasm"
include "sfx.kasm"
include "text.kasm"
include "walls.kasm"
var a, b, c, d, first, second: word
var n, m: long
var box, other: Body
var sound: Instrument
var keys: KeyRepeat
data beep
    effect 0, 0
    tone WAVE_SAW, C4, 1, 100
    end_effect
end
proc main
    loop
        %s
        st [first], r1
        st [second], r2
        wait
    end
end`

// word is an argument, which a model reads as signed or as unsigned.
type word uint16

func (w word) s() int { return int(int16(w)) }
func (w word) u() int { return int(w) }

func long(low, high word) int { return high.u()<<16 | low.u() }

func truth(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func clamp(n, low, high int) int { return max(min(n, high), low) }

func edgyWord(random *rand.Rand) word {
	switch near := word(random.IntN(1<<random.IntN(10)) * (1 - 2*random.IntN(2))); random.IntN(3) {
	case 0:
		return near
	case 1:
		return 0x8000 + near
	}
	return word(random.Uint32())
}

// startBench starts the bench with some lines, which have | between them.
func startBench(t *testing.T, lines string) *harness.Console {
	// The bench reads r2 after every routine, which is a warning after those with one result.
	return harness.Start(t, harness.Source(fmt.Sprintf(bench, strings.ReplaceAll(lines, "|", "\n"))).Cartridge(t), vm.Boot{})
}

// eachWords runs lines, with | between them, on many arguments. A model returns r1 and
// perhaps r2, or what is printed, or nil for arguments outside the routine's range.
func eachWords(t *testing.T, lines string, model func(a, b, c, d word) any) {
	t.Helper()
	console := startBench(t, lines)
	random, checked := rand.New(rand.NewPCG(3, 4)), 0
	for range harness.Effort(3000, 300_000) {
		args := [4]word{edgyWord(random), edgyWord(random), edgyWord(random), edgyWord(random)}
		want := model(args[0], args[1], args[2], args[3])
		if want == nil {
			continue
		}
		for i, arg := range args {
			console.Set("abcd"[i:i+1], arg.u())
		}
		console.Printed.Reset()
		console.Run(1, 0)
		var got any = console.Printed.String()
		switch numbers := want.(type) {
		case int:
			got, want = word(console.Get("first")), word(numbers)
		case [2]int:
			got, want = [2]word{word(console.Get("first")), word(console.Get("second"))}, [2]word{word(numbers[0]), word(numbers[1])}
		}
		if got != want {
			t.Errorf("%s with %v: got %v, want %v", lines, args, got, want)
			return
		}
		checked++
	}
	if checked < 50 {
		t.Errorf("%s: only %d samples were in range", lines, checked)
	}
}

func only(inRange bool, result any) any {
	if inRange {
		return result
	}
	return nil
}

func TestFractionsAtTheEndsOfTheirRange(t *testing.T) {
	sine := func(angle int) int { return int(math.Round(256 * math.Sin(float64(angle)*math.Pi/128))) }
	eachWords(t, "call fixed_between([a], [b], [c])", func(a, b, c, _ word) any { return a.s() + ((b.s()-a.s())*c.s()+128)>>8 })
	eachWords(t, "call fixed_sin([a])", func(a, _, _, _ word) any { return sine(a.u()) })
	eachWords(t, "call fixed_cos([a])", func(a, _, _, _ word) any { return sine(a.u() + 64) })
	eachWords(t, "call vector_at([a], [b])", func(a, b, _, _ word) any {
		return [2]int{(sine(a.u()+64)*b.s() + 128) >> 8, (sine(a.u())*b.s() + 128) >> 8}
	})
	eachWords(t, "call square_root([a])", func(a, _, _, _ word) any { return int(math.Sqrt(float64(a))) })
	eachWords(t, "call absolute([a])", func(a, _, _, _ word) any { return max(a.s(), -a.s()) })
	eachWords(t, "call sign([a])", func(a, _, _, _ word) any { return cmp.Compare(a.s(), 0) })
	eachWords(t, "call clamp([a], [b], [c])", func(a, b, c, _ word) any { return clamp(a.s(), b.s(), c.s()) })
	eachWords(t, "call approach([a], [b], [c])", func(a, b, c, _ word) any { return only(c.s() >= 0, clamp(b.s(), a.s()-c.s(), a.s()+c.s())) })
}

func TestLongsAtTheEndsOfTheirRange(t *testing.T) {
	const set, show = "call long_set(n, [a], [b]) | call long_set(m, [c], [d]) |", "| call out_long(n)"
	eachWords(t, set+"call long_add_word(n, [c])"+show, func(a, b, c, _ word) any { return fmt.Sprint(uint32(long(a, b) + c.u())) })
	eachWords(t, set+"call long_add_saturating(n, m)"+show, func(a, b, c, d word) any { return fmt.Sprint(min(long(a, b)+long(c, d), math.MaxUint32)) })
	eachWords(t, set+"call long_add_word_saturating(n, [c])"+show, func(a, b, c, _ word) any { return fmt.Sprint(min(long(a, b)+c.u(), math.MaxUint32)) })
	eachWords(t, set+"call long_divide_long(n, m)", func(a, b, c, d word) any {
		rest := long(a, b) % max(long(c, d), 1)
		return only(long(c, d) != 0, [2]int{rest, rest >> 16})
	})
}

func TestFormatsAtTheEndsOfTheirRange(t *testing.T) {
	const set, show = "call long_set(n, [a], [b]) |", "| call out_string(r1)"
	clock := func(frames int) string {
		if seconds := frames / 60; seconds >= 3600 {
			return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
		}
		return fmt.Sprintf("%d:%02d", frames/3600, frames/60%60)
	}
	eachWords(t, "call format_hex([a])"+show, func(a, _, _, _ word) any { return fmt.Sprintf("%04X", a) })
	eachWords(t, "call format_number([a]) | call format_pad(r1, [b], '0')"+show, func(a, b, _, _ word) any { return fmt.Sprintf("%0*d", clamp(b.s(), 0, 40), a) })
	eachWords(t, "ld r2, [b] | and r2, 3 | call format_decimal([a], r2 + 1)"+show, func(a, b, _, _ word) any {
		return fmt.Sprintf("%.*f", b.u()&3+1, float64(a)/math.Pow10(b.u()&3+1))
	})
	eachWords(t, set+"call format_clock(n)"+show, func(a, b, _, _ word) any { return clock(long(a, b)) })
	eachWords(t, set+"call format_time(n)"+show, func(a, b, _, _ word) any { return fmt.Sprintf("%s.%02d", clock(long(a, b)), long(a, b)%60*100/60) })
	eachWords(t, set+"call format_grouped(n, ',')"+show, func(a, b, _, _ word) any {
		text := fmt.Sprint(long(a, b))
		for i := len(text) - 3; i > 0; i -= 3 {
			text = text[:i] + "," + text[i:]
		}
		return text
	})
	eachWords(t, set+"call format_long(n) | call string_to_number(r1)", func(a, b, _, _ word) any { return a.u() * truth(b == 0) })
}

func TestBodiesAndViewsAtTheEndsOfTheirRange(t *testing.T) {
	store := func(places ...string) (lines string) {
		for i, place := range places {
			lines += fmt.Sprintf("ld r1, [%c] | st [%s], r1 |", 'a'+i, place)
		}
		return lines
	}
	eachWords(t, store("box.speed_y")+"call body_fall(box, [b], [c]) | ld r1, [box.speed_y]", func(a, b, c, _ word) any { return clamp(a.s()+b.s(), math.MinInt16, c.s()) })
	eachWords(t, store("box.x", "box.speed_x")+"ldb r1, [byte(c)] | st [box.fraction_x], r1 | call body_move(box) | ld r1, [box.x] | ld r2, [box.fraction_x]", func(a, b, c, _ word) any {
		sum := a.s()<<8 + b.s() + c.u()&255
		return [2]int{sum >> 8, sum & 255}
	})
	eachWords(t, store("box.x", "box.width", "box.y", "box.height")+"call body_centre(box)", func(a, b, c, d word) any { return [2]int{a.s() + b.u()/2, c.s() + d.u()/2} })
	eachWords(t, store("box.x", "box.width", "other.x", "other.width")+"st [box.height], 1 | st [other.height], 1 | call body_overlaps(box, other)", func(a, b, c, d word) any {
		return truth(max(a.s(), c.s()) < min(a.s()+b.u(), c.s()+d.u()))
	})
	eachWords(t, store("box.y", "box.height")+"st [box.width], 1 | call body_contains(box, 0, [c])", func(a, b, c, _ word) any { return truth(a.s() <= c.s() && c.s() < a.s()+b.u()) })
	eachWords(t, "call _tiles_spanned([a], [b])", func(a, b, _, _ word) any { return only(b.s() >= 0, [2]int{a.s() >> 3, (a.s() + b.u() + 7) >> 3}) })
	eachWords(t, store("camera_x", "camera_y")+"call sprite_clear() | call sprite_draw([c], [d], 1, 0) | sltu r1, 0, r1", func(a, b, c, d word) any {
		x, y := c.s()-a.s(), d.s()-b.s()
		return truth(-32 < x && x < 320 && -32 < y && y < 180)
	})
	eachWords(t, "st [_level.map], MAP_BACK | st [_level.columns], 4095 | call map_look_at([a], 0) | ld r1, [camera_x]", func(a, _, _, _ word) any { return clamp(a.s()-160, 0, 4095*8-320) })
	eachWords(t, "call text_cell([a], [b]) | sub r1, MAP_FRONT", func(a, b, _, _ word) any { return b.u()%32*128 + a.u()%64*2 })
	eachWords(t, "st [keys.held], 0 | call input_repeat(keys, 1, [a], 1) | call input_repeat(keys, 1, [a], 1)", func(a, _, _, _ word) any { return truth(a <= 1) })
	eachWords(t, "call rng_between(0, [a], [b]) | ld r2, [a] | ld r3, [b] | sub r1, r2 | sub r3, r2 | sltu r1, r3, r1", func(_, _, _, _ word) any { return 0 })
}

func TestColoursAndSoundAtTheEndsOfTheirRange(t *testing.T) {
	eachWords(t, "ld r3, [c] | modu r3, 257 | call colour_mix([a], [b], r3)", func(a, b, c, _ word) any {
		mixed, amount := 0, c.u()%257
		for shift := 0; shift < 15; shift += 5 {
			mixed |= (a.u()>>shift&31*(256-amount) + b.u()>>shift&31*amount + 128) >> 8 << shift
		}
		return mixed
	})
	eachWords(t, "st [_palette_fade.amount], 0 | call palette_fade_out([a]) | call palette_update() | ld r1, [_palette_fade.level]", func(a, _, _, _ word) any {
		return only(a != 0, 256*64/max(a.u(), 1))
	})
	eachWords(t, "copy sound.slide, a, 2 | copy sound.fade, b, 1 | copy sound.vibrato, c, 1 | ldb r2, [byte(b) + 1] | ld r3, [d] | and r3, 0x7F00 | call _music_pitch(sound, r2, r3)", func(a, b, c, d word) any {
		age := b.u() >> 8
		vibrato := []int{0, 9, 16, 16, 9, 0, -9, -16, -16, -9}[age%10] * (c.u() & 255) >> 4 * truth(age >= 10)
		return clamp(d.u()&0x7F00+vibrato+a.s()*min(age, b.u()&255), 0, math.MaxInt16)
	})
	eachWords(t, "copy sound.volume, a, 2 | copy sound.sustain, b, 1 | ldb r2, [byte(c)] | call _music_loudness(sound, r2)", func(a, b, c, _ word) any {
		volume, fade := a.u()&255, a.u()>>8
		age := min(c.u()&255, fade)
		return only(fade > 0, (volume*(fade-age)+b.u()&255*age)/max(fade, 1))
	})
	eachWords(t, "call sfx_volume(100) | call sfx_play_with(beep, [a], 0) | call sfx_volume([b]) | call sfx_update() | ld r1, [VOICE_PITCH] | ld r2, [VOICE_VOLUME]", func(a, b, _, _ word) any {
		return [2]int{clamp(60+a.s(), 0, 127) << 8, clamp(b.s(), 0, 100)}
	})
}
