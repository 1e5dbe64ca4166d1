package player

import (
	"fmt"
	"slices"

	"kocka/internal/frontend/player/controls"
	"kocka/internal/frontend/player/device"
	"kocka/internal/frontend/player/settings"
	"kocka/vm"
)

const volumeStep = 10

var (
	// ownActions are those that work in every scene.
	ownActions = controls.Of(controls.Screenshot, controls.FullScreen, controls.Mute, controls.Quieter, controls.Louder, controls.Help)
	// repeating actions go on while their key is held.
	repeating = controls.Of(controls.Step, controls.Quieter, controls.Louder)

	keyEnter, keyQ = controls.KeyNamed("Enter"), controls.KeyNamed("Q")

	altKeys     = []controls.Key{controls.KeyNamed("AltLeft"), controls.KeyNamed("AltRight")}
	metaKeys    = []controls.Key{controls.KeyNamed("MetaLeft"), controls.KeyNamed("MetaRight")}
	controlKeys = []controls.Key{controls.KeyNamed("ControlLeft"), controls.KeyNamed("ControlRight")}
)

func (w *Window) handle(event device.Event) {
	switch event.Kind {
	case device.Closed:
		w.quit()
	case device.Exposed:
		w.screen.expose()
	case device.FocusLost:
		w.input.Away = true
		clear(w.inputs.keys[:])
		w.inputs.mouse.ignored, w.inputs.mouse.dragging = w.inputs.mouse.buttons, false
	case device.FocusGained:
		w.input.Away = false
	case device.KeyDown:
		w.pressKey(event.Key)
	case device.KeyRepeated:
		if w.help != nil {
			w.help.Repeat(event.Key)
		} else {
			w.press(w.actionsOf(event.Key) & repeating)
		}
	case device.KeyUp:
		w.inputs.keys[event.Key] = false
	case device.LayoutChanged:
		w.relabel()
	case device.MouseChanged:
		w.moveMouse(event)
	case device.GamepadMoved:
		w.moveGamepad(event)
	case device.GamepadAdded:
		w.inputs.gamepads = append(w.inputs.gamepads, &gamepad{id: event.Gamepad, name: event.Name, style: event.Style, seat: noSeat})
		w.seatGamepad()
	case device.GamepadRemoved:
		w.removeGamepad(event.Gamepad)
	case device.SoundAdded:
		w.speaker.open()
	case device.SoundLost:
		w.speaker.lose()
	}
	if w.help != nil && w.help.Closed {
		w.closeHelp()
	}
	w.latch()
}

// latch passes on what is down, unless the help is open.
func (w *Window) latch() {
	var pads vm.Pads
	w.input.Held = 0
	if w.help == nil {
		pads, w.input.Held = w.inputs.pads(), w.inputs.actions(w.inputs.anyDown)
	}
	if w.inputs.asOne {
		pads = vm.Pads{pads[0] | pads[1]}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	for player, held := range pads {
		w.shared.latches.Pads[player].Set(held)
	}
	w.latchPointer()
}

func (w *Window) pressKey(key controls.Key) {
	if isWanted := w.help != nil && w.help.WaitsForKey(); !isWanted && w.shortcut(key) {
		return
	}
	if w.help != nil && w.help.Key(key) {
		return
	}
	w.inputs.keys[key] = true
	actions := w.actionsOf(key)
	if w.help != nil {
		actions &= ownActions
	} else {
		w.useKey(key)
	}
	w.press(actions)
}

func (w *Window) moveGamepad(event device.Event) {
	g := w.inputs.gamepad(event.Gamepad)
	if g == nil || !g.move(event) {
		return
	}
	if g.seat != noSeat {
		w.use(g.seat, source{gamepad: g, keys: g.seat})
	}
	if w.help != nil {
		w.help.Press(event.Input, g.style)
	} else if w.opensHelp(g, event) {
		w.openHelp(g)
	}
}

func (w *Window) removeGamepad(id device.GamepadID) {
	for player, used := range w.inputs.used {
		if used.gamepad != nil && used.gamepad.id == id {
			w.use(player, source{keys: player})
			break
		}
	}
	if seat := w.inputs.pullOut(id); seat != noSeat {
		w.Say(fmt.Sprintf("Pad %d is unplugged", seat+1))
	}
	w.seatGamepad()
}

func (w *Window) seatGamepad() {
	if g := w.inputs.seatOne(); g != nil {
		w.Say(fmt.Sprintf("Pad %d is %s", g.seat+1, g.name))
	}
}

func (w *Window) actionsOf(key controls.Key) controls.Actions {
	return w.inputs.actions(func(keys []controls.Key) bool { return slices.Contains(keys, key) })
}

// modifier reports whether one of these keys is down, and is not serving as a pad's button.
func (w *Window) modifier(keys []controls.Key) bool {
	for _, buttons := range &w.settings.Keyboard {
		for _, bound := range &buttons {
			if slices.ContainsFunc(keys, func(key controls.Key) bool { return slices.Contains(bound, key) }) {
				return false
			}
		}
	}
	return w.inputs.anyDown(keys)
}

// shortcut handles the keys that mean the same in every program, and reports whether it took the key.
func (w *Window) shortcut(key controls.Key) bool {
	switch {
	case key == keyEnter && w.modifier(altKeys):
		w.press(controls.Of(controls.FullScreen))
	case w.modifier(controlKeys) && (w.device.KeyLabel(key) == "Q" || key == keyQ && !isASCII(w.device.KeyLabel(key))):
		w.quit()
	default:
		// Alt+Tab and the like are meant for the desktop.
		return w.modifier(altKeys) || w.modifier(metaKeys)
	}
	return true
}

func (w *Window) press(actions controls.Actions) {
	w.input.Pressed |= actions &^ ownActions
	switch {
	case actions.Has(controls.Help) && w.help == nil:
		w.openHelp(nil)
	case actions.Has(controls.Help):
		w.closeHelp()
	case actions.Has(controls.Screenshot):
		w.screenshot()
	case actions.Has(controls.FullScreen):
		if err := w.device.SetFullScreen(!w.settings.FullScreen); err != nil {
			w.Tell(fmt.Sprintf("the screen mode does not change: %v", err))
			return
		}
		w.settings.FullScreen = !w.settings.FullScreen
	case actions.Has(controls.Mute) && w.speaker.volume > 0:
		w.speaker.volume = 0
		w.Say("Volume off")
	case actions.Has(controls.Mute):
		w.changeVolume(0)
	case actions.Has(controls.Quieter):
		w.changeVolume(-volumeStep)
	case actions.Has(controls.Louder):
		w.changeVolume(volumeStep)
	}
}

func (w *Window) changeVolume(by int) {
	w.settings.Volume = max(0, min(w.settings.Volume+by, settings.MaxVolume))
	w.speaker.volume = w.settings.Volume
	w.Say(fmt.Sprintf("Volume %d%%", w.settings.Volume))
}
