package shell

import (
	"strings"

	"kocka/internal/debug/debugger"
	"kocka/internal/debug/graphics"
	"kocka/vm/isa"
)

// pointAfter returns X and Y of "word X, Y".
func pointAfter(word, text string) (args []string, found bool) {
	first, rest := cutWord(text)
	args = strings.Split(rest, ",")
	return args, first == word && len(args) == 2
}

func (sh *Shell) point(args []string) (x, y int, err error) {
	n, err := sh.numbers(args, bounded{"x", 0, isa.ScreenWidth - 1}, bounded{"y", 0, isa.ScreenHeight - 1})
	if err != nil {
		return 0, 0, err
	}
	return int(n[0]), int(n[1]), nil
}

// whoShows answers "who screen X, Y".
func (sh *Shell) whoShows(r request, args []string) error {
	x, y, err := sh.point(args)
	if err != nil {
		return err
	}
	pixel := sh.Machine.PixelAt(x, y, nil)
	trail, err := sh.PixelTrail(r, pixel)
	if err != nil {
		return err
	}
	look := graphics.ColorName(pixel.Index)
	if tile := graphics.TileName(pixel); tile != "" {
		look = tile + ", " + look
	}
	sh.say("Pixel %d, %d shows %s: %s.", x, y, graphics.Thing(pixel), look)
	sh.lastWrite = nil
	if trail == nil {
		sh.say("No line was found that put it there.")
	}
	verb := "It was put there"
	for _, origin := range trail {
		switch {
		case origin.Site == 0:
			sh.say("%s from outside the console, as by set, in frame %d.", verb, origin.At.Frame)
		case origin.Replayed:
			sh.say("%s before the history starts; a new run from power-on does it at %s:", verb, sh.Where(origin.Site))
		default:
			sh.say("%s at %s, frame %d:", verb, sh.Where(origin.Site), origin.At.Frame)
		}
		if origin.Site != 0 {
			sh.showStatement(origin.Site)
		}
		if !origin.Replayed {
			sh.lastWrite = &debugger.Access{At: origin.At}
		}
		verb = "That passed on what was written"
	}
	return nil
}
