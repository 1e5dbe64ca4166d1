package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"kocka/internal/debug/debugger"
)

func (v *view) stateLabel() span {
	switch {
	case v.Stop().Reason == debugger.Faulted:
		return badge("FAULT", alarm)
	case v.Stop().Reason == debugger.TestFailed:
		return badge("FAILED", alarm)
	case v.Stop().Reason == debugger.Halted:
		return badge("HALTED", faint)
	case v.Timeline.InPast():
		return badge("PAST", keyword)
	}
	return badge("STOPPED", changed)
}

func badge(text string, like ink) span {
	return span{fmt.Sprintf(" %-7s ", text), ink{backgroundColor, like.color, true}}
}

// statusRow ends with the history as a line, and the current frame on it.
func (v *view) statusRow(width int) row {
	s := &v.shown
	title := span{fmt.Sprintf(" %.20s  ", cmp.Or(v.Title, "Kocka-16")), strong}
	if v.finished != nil && time.Since(s.started) >= redrawEvery {
		return rowOf(badge("RUNNING", literal), title, span{"Ctrl-C interrupts", faint})
	}
	clock := fmt.Sprintf("frame %d of %d  cycle %d  ", s.frame, s.lastFrame, s.cycles)
	length := max(0, width-len(s.state.text+title.text+clock)-2)
	behind := length
	if s.lastFrame > s.firstFrame {
		behind = int(float64(length) * float64(s.frame-s.firstFrame) / float64(s.lastFrame-s.firstFrame))
	}
	return rowOf(s.state, title, span{clock, normal},
		span{strings.Repeat("━", behind), opcode}, span{"●", changed}, span{strings.Repeat("─", length-behind), faint})
}

// keysRow leaves out the keys that matter least, until it fits.
func keysRow(width int) (r row) {
	keys := [][2]string{
		{"F5", "continue"}, {"F10", "next"}, {"F11", "step"}, {"F12", "finish"}, {"+Shift", "backwards"},
		{"F9", "break"}, {"F2", "view"}, {"^C", "interrupt"}, {"^D", "quit"},
	}
	for _, spare := range []string{"^C", "F2", "F12", "F9", "+Shift", "F11", "F10", "F5", "^D"} {
		r.spans = nil
		length := 0
		for _, key := range keys {
			r.spans = append(r.spans, span{" " + key[0], changed}, span{" " + key[1] + " ", normal})
			length += len(" " + key[0] + " " + key[1] + " ")
		}
		if length-1 <= width { // the last space may be cut
			break
		}
		keys = slices.DeleteFunc(keys, func(key [2]string) bool { return key[0] == spare })
	}
	return r
}
