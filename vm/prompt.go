package vm

import (
	"sync"

	"kocka/internal/font"
	"kocka/vm/isa"
)

const (
	glyphSide       = 8
	numPromptGlyphs = NumPlayers * len(isa.ButtonNames) * isa.PromptWidth
)

// Labels says what each player presses for each button of their pad, from bit 0:
// a key such as "Space", "Z" or "←", or a button of a gamepad. "" stands for the pad's own name.
//
// A prompt has room for about five letters, which it shows as capitals. The usual
// names of keys are shortened as on a keyboard, and other long labels are cut.
// "Up", "Down", "Left" and "Right" become arrows, and ✕ ○ □ △ are drawn too.
type Labels [NumPlayers][len(isa.ButtonNames)]string

// CanLabel reports whether a prompt can show every character of a label. If it
// cannot, as with a Cyrillic key, the key's name on a Latin keyboard is the better label.
func CanLabel(label string) bool { return font.CanLabel(label) }

// Prompts holds the pictures of some labels, for [Machine.DrawWith]. It never changes, so goroutines may share it.
type Prompts struct {
	glyphs [numPromptGlyphs]font.Glyph
}

// NewPrompts draws labels. A host calls it when a binding or the device in use changes.
func NewPrompts(labels Labels) *Prompts {
	p := new(Prompts)
	for pad := range labels {
		for bit, label := range labels[pad] {
			if label == "" {
				label = isa.ButtonNames[bit]
			}
			key := font.KeyCap(label)
			copy(p.glyphs[isa.PromptWord(pad, bit)&isa.TileMask-isa.FirstPrompt:], key[:])
		}
	}
	return p
}

var padPrompts = sync.OnceValue(func() *Prompts { return NewPrompts(Labels{}) })

func isPrompt(glyph int) bool {
	return glyph >= isa.FirstPrompt && glyph < isa.FirstPrompt+numPromptGlyphs
}

// glyph returns any built-in glyph.
func (p *Prompts) glyph(number int) *font.Glyph {
	if isPrompt(number) {
		return &p.glyphs[number-isa.FirstPrompt]
	}
	return font.Large(number)
}
