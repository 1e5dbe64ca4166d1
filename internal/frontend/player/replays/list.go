package replays

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"kocka/internal/files"
	"kocka/internal/frontend/player"
	"kocka/internal/frontend/player/controls"
	"kocka/internal/frontend/player/overlay"
	"kocka/internal/runner/capture"
	"kocka/internal/runner/runs"
	"kocka/internal/text/plain"
	"kocka/timeline"
	"kocka/vm/isa"
)

// Below the tabs come the headings and the runs, and the last row holds buttons.
const (
	headingRow = 2
	buttonRow  = overlay.SheetRows - 1
	runsShown  = buttonRow - headingRow - 2
	// onTabs is the selected run while the tabs are selected.
	onTabs    = -1
	rowFormat = "%-18.18s %10s  %-10s  %12s"
)

// list is the scene that lists the kept runs.
type list struct {
	*Library
	racing bool
	pad    pad
	cells  cells

	showsBest bool
	entries   []runs.Entry
	// selected and top are indexes of entries, and button is one of buttons.
	selected, top, button int
	note                  string

	done   bool
	choice Choice
}

type button struct {
	text  string
	press func()
}

func (l *list) show() Choice {
	l.pad, l.done = newPad(l.window), false
	l.read()
	l.layOut()
	l.window.Run(l)
	l.window.SetMenu(nil)
	return l.choice
}

// read fills the open tab, and keeps the selection on its run.
func (l *list) read() {
	entries, err := l.shelf.List()
	if err != nil {
		l.note = fmt.Sprintf("The runs cannot be read: %v", err)
	}
	if l.showsBest {
		entries = slices.DeleteFunc(entries, func(e runs.Entry) bool { return e.Place > runs.BestKept || e.Place > 1 && e.Standing == runs.Assisted })
		slices.SortFunc(entries, func(a, b runs.Entry) int {
			return cmp.Or(cmp.Compare(a.Category.String(), b.Category.String()), cmp.Compare(a.Standing, b.Standing), cmp.Compare(a.Place, b.Place))
		})
	}
	if before := l.entry(); before != nil {
		l.selected = max(0, slices.IndexFunc(entries, func(e runs.Entry) bool { return e.Name == before.Name }))
	}
	l.entries = entries
	l.moveTo(l.selected)
}

// entry returns the selected run, or nil.
func (l *list) entry() *runs.Entry {
	if l.selected < 0 || l.selected >= len(l.entries) {
		return nil
	}
	return &l.entries[l.selected]
}

func (l *list) moveTo(index int) {
	l.selected = max(onTabs, min(index, max(0, len(l.entries)-1)))
	l.top = max(0, min(l.top, l.selected, len(l.entries)-runsShown), l.selected-runsShown+1)
}

func (l *list) turnTo(best bool) {
	l.showsBest, l.entries, l.selected = best, nil, min(l.selected, 0)
	l.read()
}

// Actions implements [player.Scene].
func (l *list) Actions() controls.Actions { return controls.Of(controls.Pause, controls.Runs) }

// Tick implements [player.Scene].
func (l *list) Tick(in player.Input) bool {
	pressed := l.pad.pressed(l.window)
	if pressed != 0 || in.Clicked {
		l.note = ""
	}
	l.cells.click(in)
	l.press(pressed)
	news, changed := l.news.Swap(nil), l.changed.Swap(false)
	if news != nil {
		l.note = *news
	}
	if changed {
		l.read()
	}
	if pressed != 0 || in.Clicked || in.Relabelled || news != nil || changed {
		l.layOut()
	}
	return !l.done && !goesBack(in, pressed) && !l.stopped()
}

func (l *list) press(pressed isa.Buttons) {
	buttons, confirmed := l.buttons(), pressed&(isa.BtnA|isa.BtnStart) != 0
	l.button = min(l.button, len(buttons)-1)
	switch {
	case pressed&isa.BtnUp != 0:
		l.moveTo(l.selected - 1)
	case pressed&isa.BtnDown != 0, confirmed && l.selected == onTabs:
		l.moveTo(l.selected + 1)
	case pressed&(isa.BtnLeft|isa.BtnRight) != 0 && l.selected == onTabs:
		l.turnTo(pressed&isa.BtnRight != 0)
	case pressed&isa.BtnLeft != 0:
		l.button = (l.button + len(buttons) - 1) % len(buttons)
	case pressed&isa.BtnRight != 0:
		l.button = (l.button + 1) % len(buttons)
	case confirmed:
		buttons[l.button].press()
	}
}

func (l *list) buttons() (buttons []button) {
	if len(l.entries) > 0 {
		buttons = []button{{"Watch", l.withRun(l.view)}, {"Race", l.withRun(l.race)}, {"Save file", l.withRun(l.saveFile)}, {"Save GIF", l.withRun(l.saveGIF)}}
	}
	if l.racing {
		buttons = append(buttons, button{"End the race", func() { l.choice.EndRace, l.done = true, true }})
	}
	return append(buttons, button{"Close", func() { l.done = true }})
}

// withRun makes a button that reads the selected run.
func (l *list) withRun(use func(*runs.Run) error) func() {
	return func() {
		l.moveTo(max(l.selected, 0))
		run, err := l.shelf.Open(l.entry().Name)
		if err == nil {
			err = use(run)
		}
		if err != nil {
			l.note = fmt.Sprintf("The run does not open: %v", err)
			l.read()
		}
	}
}

func (l *list) view(run *runs.Run) (err error) {
	l.watched, err = runs.NewViewer(run)
	l.done = err == nil
	return err
}

func (l *list) race(run *runs.Run) error {
	l.choice.Race, l.done = run, true
	return nil
}

func (l *list) saveFile(run *runs.Run) error {
	file, err := run.Encode()
	if err == nil {
		l.save(run, runs.Extension, func(path string) error { return files.Write(path, file) })
	}
	return err
}

func (l *list) saveGIF(run *runs.Run) error {
	prompts := l.window.Prompts()
	l.save(run, ".gif", func(path string) error {
		return capture.GIFOf(run.Recording, timeline.FrameStart(run.FirstFrame), prompts, path)
	})
	return nil
}

func (l *list) save(run *runs.Run, extension string, write func(path string) error) {
	l.note = "Saving..."
	news := &l.news
	l.window.CaptureAs(run.Recording.Cartridge.Title+" "+run.Category.String(), extension, write, func(message string) { news.Store(&message) })
}

func (l *list) layOut() {
	l.cells = cells{}
	column := 0
	for i, text := range []string{"Latest", "Best"} {
		tab := overlay.Cell{Text: text, Column: column, Style: overlay.Button}
		if best := i == 1; best == l.showsBest {
			tab.Style, tab.Selected = overlay.OpenTab, l.selected == onTabs
		}
		column = l.cells.add(tab, func() { l.turnTo(i == 1) }) + 1
	}
	l.addRuns()
	column = 0
	buttons := l.buttons()
	for i, b := range buttons {
		selected := i == min(l.button, len(buttons)-1) && l.selected != onTabs
		column = l.cells.add(overlay.Cell{Text: b.text, Row: buttonRow, Column: column, Style: overlay.Button, Selected: selected}, func() {
			l.button = i
			b.press()
		})
	}
	w := l.window
	footer := fmt.Sprintf("%s %s: run   %s %s: action   %s: do it", label(w, isa.BtnUp), label(w, isa.BtnDown), label(w, isa.BtnLeft), label(w, isa.BtnRight), label(w, isa.BtnStart))
	if key := w.KeyName(controls.Pause); key != "" {
		footer += "   " + key + ": close"
	}
	w.SetMenu(&overlay.Sheet{Title: "YOUR RUNS", Cells: l.cells.shown, Note: cmp.Or(l.note, l.details()), Warning: l.note != "", Footer: footer})
}

func (l *list) addRuns() {
	if len(l.entries) == 0 {
		l.cells.add(overlay.Cell{Text: "No run has been kept yet.", Row: headingRow}, nil)
		return
	}
	l.cells.add(overlay.Cell{Text: fmt.Sprintf(rowFormat, "CATEGORY", "RESULT", "", "PLAYED"), Row: headingRow, Style: overlay.Heading}, nil)
	end := min(l.top+runsShown, len(l.entries))
	for i := l.top; i < end; i++ {
		e := &l.entries[i]
		remark, style := "", overlay.Label
		if e.Standing != runs.Unassisted {
			remark, style = e.Standing.String(), overlay.Heading
		} else if e.Place == 1 {
			remark, style = "best", overlay.Binding
		}
		text := fmt.Sprintf(rowFormat, plain.Line(e.Category.String()), e.Result(), remark, time.Unix(e.When, 0).Format("2 Jan 15:04"))
		l.cells.add(overlay.Cell{Text: text, Row: headingRow + 1 + i - l.top, Width: overlay.SheetColumns, Style: style, Selected: i == l.selected}, func() {
			if i == l.selected {
				l.withRun(l.view)()
			}
			l.moveTo(i)
		})
	}
	if len(l.entries) > runsShown {
		count := fmt.Sprintf("%d-%d of %d", l.top+1, end, len(l.entries))
		column := l.cells.add(overlay.Cell{Text: count, Column: overlay.SheetColumns - len(count) - 6, Style: overlay.Heading}, nil)
		column = l.cells.add(overlay.Cell{Text: "↑", Column: column, Style: overlay.Button}, func() { l.moveTo(max(0, l.top-runsShown)) })
		l.cells.add(overlay.Cell{Text: "↓", Column: column, Style: overlay.Button}, func() { l.moveTo(end - 1 + runsShown) })
	}
}

// details describes the selected run.
func (l *list) details() string {
	e := l.entry()
	switch {
	case len(l.entries) == 0:
		return "When a game marks a run, such as a sprint or a level, your best and latest ones are kept here."
	case e == nil:
		return label(l.window, isa.BtnLeft) + " " + label(l.window, isa.BtnRight) + " turns to the other list."
	}
	meaning := [...]string{
		runs.Unassisted: "It replays from power-on, with no help.",
		runs.Unproven:   "It shows no help, but starts from a stored state.",
		runs.Assisted:   "It had help, such as rewind or a changed speed.",
	}
	return fmt.Sprintf("Seed %d, %s long.\n%s", e.Seed, runs.Clock(int(e.LastFrame-e.FirstFrame)), meaning[e.Standing])
}
