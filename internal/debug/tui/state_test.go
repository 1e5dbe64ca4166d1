package tui

import (
	"strings"
	"testing"
)

func TestTheKeysFitAndAlwaysTellHowToQuit(t *testing.T) {
	for width, kept := range map[int]string{20: "^D quit", 40: "F10 next", 80: "+Shift backwards", 120: "^C interrupt"} {
		text := ""
		for _, part := range keysRow(width).spans {
			text += part.text
		}
		text = strings.TrimSuffix(text, " ")
		if len(text) > width || !strings.Contains(text, kept) || !strings.HasSuffix(text, "^D quit") {
			t.Errorf("%d columns show %q", width, text)
		}
	}
}
