package tui

import (
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"kocka/internal/debug/shell"
)

// commandLine is the input field, with the lines that were entered before.
type commandLine struct {
	field *tview.InputField
	// history ends with the line being typed; at is the entry in the field.
	history []string
	at      int
}

func (c *commandLine) init(submit func(line string)) {
	c.history = []string{""}
	style := tcell.StyleDefault.Background(backgroundColor).Foreground(normal.color)
	c.field = tview.NewInputField().SetLabel(" " + shell.Prompt).SetLabelStyle(style.Foreground(opcode.color).Bold(true)).SetFieldStyle(style)
	c.field.SetBackgroundColor(backgroundColor)
	c.field.SetDoneFunc(func(key tcell.Key) {
		if key == tcell.KeyEnter {
			submit(c.take())
		}
	})
}

func (c *commandLine) take() string {
	line := strings.TrimSpace(c.field.GetText())
	c.history[len(c.history)-1] = line
	c.history = slices.Compact(append(c.history, ""))
	c.at = len(c.history) - 1
	c.field.SetText("")
	return line
}

func (c *commandLine) recall(by int) {
	if c.at == len(c.history)-1 {
		c.history[c.at] = c.field.GetText()
	}
	c.at = max(0, min(c.at+by, len(c.history)-1))
	c.field.SetText(c.history[c.at])
}
