// Package menu is the scene in which a player picks one of the built-in cartridges.
package menu

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"kocka/internal/frontend/player"
	"kocka/internal/frontend/player/controls"
	"kocka/internal/frontend/player/overlay"
	"kocka/internal/toolchain/project"
	"kocka/vm"
	"kocka/vm/isa"
)

// rowsEach leaves a blank row between the titles, while they all fit.
const rowsEach = 2

type menu struct {
	window   *player.Window
	games    []project.Builtin
	selected int
	// preview plays the selected game, silently and with no buttons pressed.
	preview *vm.Machine
	held    isa.Buttons
	chosen  bool
}

// Choose shows the games, starting at the one with this name. It returns the name
// of the player's choice, or "" if they have quit.
func Choose(window *player.Window, games []project.Builtin, name string) string {
	m := &menu{window: window, games: games, held: isa.AllButtons}
	m.selected = max(0, slices.IndexFunc(games, func(game project.Builtin) bool { return game.Name == name }))
	window.SetTitle("")
	window.DropPresses()
	m.show()
	window.Run(m)
	window.SetMenu(nil)
	if !m.chosen {
		return ""
	}
	window.IgnoreHeld()
	return games[m.selected].Name
}

// Actions implements [player.Scene].
func (m *menu) Actions() controls.Actions { return controls.Of(controls.Pause) }

// Tick implements [player.Scene].
func (m *menu) Tick(in player.Input) bool {
	held := m.window.InputAsOne().Buttons
	pressed, before := held&^m.held, m.selected
	m.held = held
	switch {
	case in.Pointed:
		m.selected = in.Cell
	case pressed&isa.BtnUp != 0:
		m.selected = (m.selected + len(m.games) - 1) % len(m.games)
	case pressed&isa.BtnDown != 0:
		m.selected = (m.selected + 1) % len(m.games)
	}
	if m.selected != before {
		m.preview = nil
	}
	m.chosen = in.Clicked || pressed&(isa.BtnA|isa.BtnStart) != 0
	if !in.Away || m.preview == nil {
		m.show()
	}
	return !m.chosen && !in.Pressed.Has(controls.Pause)
}

func (m *menu) show() {
	game := m.games[m.selected]
	sheet := &overlay.Sheet{Title: "KOCKA-16", Picture: new(vm.Picture), Footer: m.footer()}
	if game.Summary != "" {
		sheet.Note = strings.ToUpper(game.Summary[:1]) + game.Summary[1:] + "."
	}
	spacing := min(rowsEach, max(1, overlay.SheetRows/len(m.games)))
	for i, game := range m.games {
		cell := overlay.Cell{Text: game.Cartridge.Title, Row: i * spacing, Width: overlay.PictureColumn - 2, Style: overlay.Button, Selected: i == m.selected}
		sheet.Cells = append(sheet.Cells, cell)
	}
	if m.preview == nil {
		m.preview, _ = vm.New(game.Cartridge, vm.Boot{}) // if it fails, starting the game says why
	}
	if m.preview != nil {
		m.preview.RunFrame(vm.Pads{})
		m.preview.DrawWith(sheet.Picture, m.window.Prompts())
	}
	m.window.SetMenu(sheet)
}

func (m *menu) footer() string {
	label := func(button isa.Buttons) string { return m.window.Labels()[0][bits.TrailingZeros16(uint16(button))] }
	footer := fmt.Sprintf("%s %s: choose   %s: play", label(isa.BtnUp), label(isa.BtnDown), label(isa.BtnStart))
	if key := m.window.KeyName(controls.Pause); key != "" {
		footer += "   " + key + ": quit"
	}
	return footer
}
