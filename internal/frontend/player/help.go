package player

import (
	"fmt"
	"strings"

	"kocka/internal/frontend/player/controls"
	"kocka/internal/frontend/player/device"
	"kocka/internal/frontend/player/help"
	"kocka/vm/isa"
)

// greet puts the most needed keys in the title bar for a while. If the buttons have no names, the
// cartridge probably has no prompts either, and its "press A" does not mean the A key.
func (w *Window) greet() {
	var parts []string
	for button, name := range isa.ButtonNames {
		if keys := w.settings.Keyboard[0][button]; len(keys) > 0 && w.game.names.Named() == 0 && !w.game.isMenu && (isa.BtnA|isa.BtnB|isa.BtnStart)>>button&1 != 0 {
			parts = append(parts, w.label(keys[0])+" is button "+name)
		}
	}
	if key := w.KeyName(controls.Help); key != "" {
		parts = append(parts, key+" lists the keys")
	}
	if key := w.KeyName(controls.Menu); key != "" && w.scene.Actions().Has(controls.Menu) {
		parts = append(parts, key+" shows more games")
	}
	if parts != nil {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.shared.greeting, w.shared.greetingTicks = " - "+strings.Join(parts, ", "), 20*isa.FramesPerSecond
	}
}

func (w *Window) openHelp(by *gamepad) {
	options := help.Options{
		Names: w.game.names, Actions: ownActions | w.scene.Actions(), Online: w.inputs.asOne,
		Bindings: &w.settings.Bindings, Rebind: w.rebind, Label: w.label, OnGamepad: by != nil,
	}
	if by != nil {
		options.Style = by.style
	} else if len(w.inputs.gamepads) > 0 {
		options.Style = w.inputs.gamepads[0].style
	}
	w.help = help.Open(options)
}

// closeHelp keeps the press that closed it from reaching the game.
func (w *Window) closeHelp() {
	if w.help.WantsMenu {
		w.input.Leave = true
	}
	w.help = nil
	w.inputs.ignoreHeld()
}

func (w *Window) rebind(change func(*controls.Bindings)) error {
	err := w.settings.Rebind(change)
	if err != nil {
		w.options.Notify(fmt.Sprintf("the change of controls is not stored: %v", err))
	}
	w.relabel()
	return err
}

// opensHelp reports whether a gamepad's press asks for the help.
func (w *Window) opensHelp(g *gamepad, event device.Event) bool {
	_, isBound := w.settings.JobOfInput(event.Input)
	return event.Input == controls.Guide && !isBound || g.down[controls.Back] && g.down[controls.Start]
}

// KeyName returns what is printed on the action's key, or "" if it has none.
func (w *Window) KeyName(action controls.Action) string {
	if keys := w.settings.Hotkeys[action]; len(keys) > 0 {
		return w.label(keys[0])
	}
	return ""
}

// label gives what the user's layout has on a key.
func (w *Window) label(key controls.Key) string { return key.Prompt(w.device.KeyLabel(key)) }

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(char rune) bool { return char < ' ' || char > '~' })
}
