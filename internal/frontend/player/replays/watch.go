package replays

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"kocka/internal/frontend/player"
	"kocka/internal/frontend/player/controls"
	"kocka/internal/frontend/player/overlay"
	"kocka/internal/runner/runs"
	"kocka/vm/isa"
)

// jump is how far an arrow seeks while the run plays.
const jump = 2 * isa.FramesPerSecond

// watching is the scene that shows a run.
type watching struct {
	*Library
	*runs.Viewer
	pad   pad
	cells cells
	// takesOver is set once the player has asked to play from here.
	takesOver, done bool
}

// watch reports whether the player wants to play from where the viewer is.
func (l *Library) watch(v *runs.Viewer) bool {
	s := &watching{Library: l, Viewer: v, pad: newPad(l.window)}
	if !v.Seeking() {
		l.window.Show(v.Machine())
	}
	s.layOut()
	l.window.Run(s)
	l.window.SetBar(nil)
	return s.takesOver && !v.Seeking()
}

// Actions implements [player.Scene].
func (s *watching) Actions() controls.Actions {
	return controls.Of(controls.Pause, controls.Step, controls.Runs)
}

// Tick implements [player.Scene].
func (s *watching) Tick(in player.Input) bool {
	pressed := s.pad.pressed(s.window)
	s.cells.click(in)
	s.press(pressed)
	if in.Pressed.Has(controls.Step) {
		s.Step(1)
	}
	if in.Dragging {
		s.Seek(in.Sought)
	}
	deadline := s.window.Now() + player.WorkTime
	moved := s.Viewer.Tick(func() bool { return s.window.Now() >= deadline })
	if moved || in.Relabelled && !s.Seeking() {
		s.window.Show(s.Machine())
	}
	if moved && s.Audible() && !in.Dragging {
		s.window.Play(s.Machine())
	}
	if moved || pressed != 0 || in.Clicked || in.Relabelled || s.Seeking() {
		s.layOut()
	}
	return !s.done && !(s.takesOver && !s.Seeking()) && !goesBack(in, pressed) && !s.stopped()
}

func (s *watching) press(pressed isa.Buttons) {
	stride := jump
	if s.Paused {
		stride = 1
	}
	switch {
	case pressed&isa.BtnLeft != 0:
		s.Seek(s.Frame() - stride)
	case pressed&isa.BtnRight != 0:
		s.Seek(s.Frame() + stride)
	case pressed&isa.BtnUp != 0:
		s.Faster()
	case pressed&isa.BtnDown != 0:
		s.Slower()
	case pressed&(isa.BtnX|isa.BtnA) != 0:
		s.Toggle()
	case pressed&isa.BtnStart != 0:
		s.takeOver()
	}
}

func (s *watching) takeOver() { s.Paused, s.takesOver = true, true }

func (s *watching) layOut() {
	s.cells = cells{}
	clock := runs.Clock(s.Frame()) + " / " + runs.Clock(s.Length())
	s.cells.add(overlay.Cell{Text: Describe(&s.Run.Summary), Width: overlay.SheetColumns - len(clock) - 1, Style: overlay.Binding}, nil)
	s.cells.add(overlay.Cell{Text: clock, Column: overlay.SheetColumns - len(clock)}, nil)
	s.addPad(1)

	toggle, arrows := "pause", "seek"
	if s.Paused {
		toggle, arrows = "play", "step"
	}
	column := 0
	for _, b := range []button{
		{fmt.Sprintf("%-5s", strings.ToUpper(toggle[:1])+toggle[1:]), s.Toggle},
		{"<", func() { s.Step(-1) }}, {">", func() { s.Step(1) }},
		{" -", s.Slower}, {fmt.Sprintf("%-4s", s.Speed), nil}, {"+ ", s.Faster},
		{"Play from here", s.takeOver}, {"Back", func() { s.done = true }},
	} {
		style := overlay.Button
		if b.press == nil {
			style = overlay.Label
		}
		column = s.cells.add(overlay.Cell{Text: b.text, Row: 2, Column: column, Style: style}, b.press)
	}
	w := s.window
	hints := fmt.Sprintf("%s: %-5s  %s%s: %s  %s%s: speed  %s: play here", label(w, isa.BtnX), toggle,
		label(w, isa.BtnLeft), label(w, isa.BtnRight), arrows, label(w, isa.BtnUp), label(w, isa.BtnDown), label(w, isa.BtnStart))
	s.cells.add(overlay.Cell{Text: hints, Row: 3, Width: overlay.SheetColumns, Style: overlay.Heading}, nil)
	w.SetBar(&overlay.Bar{Done: s.Frame(), Length: s.Length(), Cells: s.cells.shown})
}

// addPad lights the buttons that are down on either pad, and names what they do.
func (s *watching) addPad(row int) {
	pads, names := s.Input().Pads, &s.Run.Recording.Cartridge.Buttons
	var doing []string
	column := 0
	for button, text := range [controls.NumButtons]string{"↑", "↓", "←", "→", "A", "B", "X", "Y", "L", "R", "ST", "SE"} {
		isDown := (pads[0]|pads[1])>>button&1 != 0
		style := overlay.Heading
		if isDown {
			style, doing = overlay.Label, append(doing, cmp.Or(names[button], isa.ButtonNames[button]))
		}
		column = s.cells.add(overlay.Cell{Text: text, Row: row, Column: column, Style: style, Selected: isDown}, nil) - 1
	}
	s.cells.add(overlay.Cell{Text: strings.Join(slices.Compact(doing), ", "), Row: row, Column: column + 1, Width: overlay.SheetColumns - column - 1}, nil)
}
