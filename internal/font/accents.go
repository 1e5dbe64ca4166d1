package font

import (
	"slices"
	"strings"
	"unicode"
)

// accent is a mark, and the letters that are made with it. A letter that has a drawing of its own is left alone.
type accent struct {
	letters, bases string
	// large and small draw it in two rows, or in one if it goes below the letter.
	large, small string
}

var accents = []accent{
	{"ÀÈÌÒÙàèìòù", "AEIOUaeıou", ".##..... ...#....", "#.. .#."},
	{"ÁÉÍÓÚÝáéíóúýĆćĹĺŃńŔŕŚśŹź", "AEIOUYaeıouyCcLlNnRrSsZz", "....##.. ...#....", "..# .#."},
	{"ÂÊÎÔÛâêîôûĈĉĜĝĤĥĴĵŜŝŴŵŶŷ", "AEIOUaeıouCcGgHhJjSsWwYy", "..###... .#...#..", ".#. #.#"},
	{"ČčĎĚěŇňŘřŠšŤŽž", "CcDEeNnRrSsTZz", ".##.##.. ..###...", "#.# .#."},
	{"ĂăĔĕĞğĬĭŎŏŬŭ", "AaEeGgIıOoUu", ".#...#.. ..###...", "#.# ###"},
	{"ÃÑÕãñõĨĩŨũ", "ANOanoIıUu", ".###..#. #...##..", ".## ##."},
	{"ÄËÏÖÜäëïöüÿŸ", "AEIOUaeıouyY", ".##.##.. ........", "... #.#"},
	{"ÅåŮů", "AaUu", "..###... ..#.#...", ".#. .#."},
	{"ĀāĒēĪīŌōŪū", "AaEeIıOoUu", ".#####.. ........", "... ###"},
	{"ĊċĖėĠġİŻż", "CcEeGgIZz", "...##... ........", "... .#."},
	{"ŐőŰű", "OoUu", "..##.##. .#..#...", "#.# #.#"},
	{"ģ", "g", "...#.... ..##....", "..# .##"},
	{"ÇçĢĶķĻļŅņŖŗŞşŢţ", "CcGKkLlNnRrSsTt", "..##....", ".#."},
	{"ĄąĘęĮįŲų", "AaEeIiUu", "....###.", "..#"},
}

func eachAccented(visit func(letter, base rune, a *accent)) {
	for i := range accents {
		bases := []rune(accents[i].bases)
		for n, letter := range []rune(accents[i].letters) {
			visit(letter, bases[n], &accents[i])
		}
	}
}

func isTall(base rune) bool { return unicode.IsUpper(base) || base == 'h' || base == 'l' }

// squashed returns a tall letter without two of its rows, in the rows of a small one.
func (g Glyph) squashed() Glyph { return Glyph{2: g[0], g[2], g[3], g[4], g[6]} }

// lowered returns a capital without one of its rows, below the two that an accent takes. It
// reaches one row under the line: in five rows, C, O, S, U, W and Z would be their small letters.
func (g Glyph) lowered() (low Glyph) {
	const lastInnerRow = 5
	dropped := 1
	for dropped < lastInnerRow && g[dropped] != g[dropped+1] {
		dropped++
	}
	copy(low[2:], slices.Delete(g[:], dropped, dropped+1))
	return low
}

func (a *accent) onLarge(g Glyph, base rune) Glyph {
	rows := strings.Fields(a.large)
	if len(rows) == 1 {
		g[len(g)-1] |= parseRow(rows[0])
		return g
	}
	if unicode.IsUpper(base) {
		g = g.lowered()
	} else if isTall(base) {
		g = g.squashed()
	}
	parseRows(g[:], rows)
	return g
}

// onSmall centres the accent, and widens a letter that is narrower than it.
func (a *accent) onSmall(g SmallGlyph, base rune) SmallGlyph {
	const accentAdvance = 4
	if g.Advance < accentAdvance {
		for y := range g.Rows {
			g.Rows[y] >>= (accentAdvance - g.Advance) / 2
		}
		g.Advance = accentAdvance
	}
	rows, top := strings.Fields(a.small), 1
	switch {
	case len(rows) == 1:
		top = len(g.Rows) - 1
	case isTall(base):
		top = 0
	default:
		g.Rows[SmallAscent] = 0 // the dot of a j
	}
	for y, row := range rows {
		g.Rows[top+y] = parseRow(row) >> ((g.Advance - accentAdvance) / 2)
	}
	return g
}
