package help

import (
	"cmp"
	"fmt"
	"strings"

	"kocka/internal/frontend/player/controls"
	"kocka/internal/frontend/player/overlay"
	"kocka/vm/isa"
)

type page int

const (
	gamePage page = iota
	consolePage
)

// Below the tabs come the headings and the table, and the last row holds buttons.
const (
	headingRow = 2
	firstRow   = headingRow + 1
	lastRow    = overlay.SheetRows - 1
)

// item is a cell, and what it does.
type item struct {
	overlay.Cell
	// choose is nil if the item cannot be selected.
	choose    func()
	isBinding bool
	job       controls.Job
}

func hotkey(action controls.Action) controls.Job {
	return controls.Job{Table: controls.HotKeys, Index: int(action)}
}

func (s *Screen) layOut() {
	s.items = nil
	column := s.addButton(0, 0, "This game", func() { s.turnTo(gamePage) })
	s.addButton(0, column, "The console", func() { s.turnTo(consolePage) })
	s.items[s.page].Style = overlay.OpenTab
	if s.page == gamePage {
		s.addPads()
	} else {
		s.addHotkeys()
	}
	column = s.addButton(lastRow, 0, "Close", func() { s.Closed = true })
	column = s.addButton(lastRow, column, "Restore defaults", s.restore)
	if s.Actions.Has(controls.Menu) {
		s.addButton(lastRow, column, "Leave for another game", func() { s.Closed, s.WantsMenu = true, true })
	}

	s.sheet = &overlay.Sheet{Title: "CONTROLS", Note: s.note, Warning: s.warning, Footer: s.footer()}
	for _, it := range s.items {
		s.sheet.Cells = append(s.sheet.Cells, it.Cell)
	}
	selected := &s.sheet.Cells[s.selected]
	selected.Selected = true
	if job := s.items[s.selected].job; s.waiting > 0 {
		thing := "gamepad's button"
		if s.WaitsForKey() {
			thing = "key"
		}
		selected.Text, selected.Style = "...", overlay.Button
		s.sheet.Note = fmt.Sprintf("Press the %s for %s.", thing, s.describe(job))
	}
}

func (s *Screen) footer() string {
	switch {
	case s.waiting > 0:
		return fmt.Sprintf("Or wait, and it stays as it is: %d", (s.waiting+isa.FramesPerSecond-1)/isa.FramesPerSecond)
	case s.OnGamepad:
		return fmt.Sprintf("D-pad: move   %s: change   %s: next page   %s: close",
			controls.South.Label(s.Style), controls.RightShoulder.Label(s.Style), controls.East.Label(s.Style))
	}
	return "←↑↓→: move  Enter: change  Tab: next page  Esc: close"
}

func (s *Screen) addText(row, column, width int, text string, style overlay.Style) {
	s.items = append(s.items, item{Cell: overlay.Cell{Text: text, Row: row, Column: column, Width: width, Style: style}})
}

// addButton returns the column for the next one.
func (s *Screen) addButton(row, column int, text string, choose func()) int {
	s.addText(row, column, len(text), text, overlay.Button)
	s.items[len(s.items)-1].choose = choose
	return column + len(text) + 3
}

func (s *Screen) addBinding(row, column, width int, job controls.Job) {
	text, style := s.bound(job), overlay.Binding
	if text == controls.Unbound {
		style = overlay.Missing
	}
	s.addText(row, column, width, text, style)
	it := &s.items[len(s.items)-1]
	it.isBinding, it.job, it.choose = true, job, func() { s.waiting = waitTicks }
}

func (s *Screen) addPads() {
	const width = 10
	tables, headings := []controls.Table{controls.Pad1Keys, controls.Pad2Keys, controls.GamepadInputs}, []string{"PLAYER 1", "PLAYER 2", "GAMEPAD"}
	if s.Online {
		tables, headings = []controls.Table{controls.Pad1Keys, controls.GamepadInputs}, []string{"KEYBOARD", "GAMEPAD"}
	}
	firstColumn := overlay.SheetColumns + 1 - len(tables)*(width+1)
	named, row := cmp.Or(s.Names.Named(), isa.AllButtons), headingRow
	for i, heading := range headings {
		s.addText(row, firstColumn+i*(width+1), width, heading, overlay.Heading)
	}
	for button := range controls.NumButtons {
		if named>>button&1 == 0 {
			continue
		}
		row++
		s.addText(row, 0, firstColumn-1, cmp.Or(s.Names[button], isa.ButtonNames[button]), overlay.Label)
		for i, table := range tables {
			s.addBinding(row, firstColumn+i*(width+1), width, controls.Job{Table: table, Index: button})
		}
	}
}

func (s *Screen) addHotkeys() {
	const half, nameWidth, keyWidth = overlay.SheetColumns/2 + 2, 16, 10
	var actions []controls.Action
	for action := range controls.NumActions {
		if s.Actions.Has(action) {
			actions = append(actions, action)
		}
	}
	rows := (len(actions) + 1) / 2
	for i, action := range actions {
		row, column := headingRow+i%rows, i/rows*half
		s.addText(row, column, nameWidth-1, capitalized(action.Meaning()), overlay.Label)
		s.addBinding(row, column+nameWidth, keyWidth, hotkey(action))
	}
	chord := controls.Back.Label(s.Style) + " and " + controls.Start.Label(s.Style)
	s.addText(firstRow+rows, 0, overlay.SheetColumns, "Ctrl+Q quits.", overlay.Heading)
	s.addText(firstRow+rows+1, 0, overlay.SheetColumns, "On a gamepad, "+chord+" together open this.", overlay.Heading)
}

func capitalized(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// bound returns the labels of what works a job.
func (s *Screen) bound(job controls.Job) string {
	var labels []string
	if job.Table == controls.GamepadInputs {
		for _, input := range s.Bindings.Gamepad[job.Index] {
			labels = append(labels, input.Label(s.Style))
		}
	} else {
		for _, key := range *s.Bindings.Keys(job) {
			labels = append(labels, s.Label(key))
		}
	}
	return cmp.Or(strings.Join(controls.JoinSides(labels), " "), controls.Unbound)
}

// describe names a job, even one that this game does not use.
func (s *Screen) describe(job controls.Job) string {
	if job.Table == controls.HotKeys {
		return `"` + capitalized(controls.Action(job.Index).Meaning()) + `"`
	}
	name := `"` + cmp.Or(s.Names[job.Index], "Button "+isa.ButtonNames[job.Index]) + `"`
	if job.Table == controls.Pad2Keys {
		return name + " of player 2"
	}
	return name
}
