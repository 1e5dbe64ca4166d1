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

	keyEnter, keyEscape, keyQ = controls.KeyNamed("Enter"), controls.KeyNamed("Escape"), controls.KeyNamed("Q")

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
	case device.FocusGained:
		w.input.Away = false
	case device.KeyDown:
		if !w.shortcut(event.Key) {
			w.inputs.keys[event.Key] = true
			w.press(w.actionsOf(event.Key))
		}
	case device.KeyRepeated:
		w.press(w.actionsOf(event.Key) & repeating)
	case device.KeyUp:
		w.inputs.keys[event.Key] = false
	case device.GamepadMoved:
		w.inputs.move(event)
	case device.GamepadAdded:
		w.inputs.gamepads = append(w.inputs.gamepads, gamepad{id: event.Gamepad, name: event.Name, seat: noSeat})
		w.seatGamepad()
	case device.GamepadRemoved:
		if seat := w.inputs.pullOut(event.Gamepad); seat != noSeat {
			w.Say(fmt.Sprintf("Pad %d is unplugged", seat+1))
		}
		w.seatGamepad()
	case device.SoundAdded:
		w.speaker.open()
	case device.SoundLost:
		w.speaker.lose()
	}
	w.input.Held = w.inputs.actions(w.inputs.anyDown)
	w.latch(w.inputs.pads())
}

func (w *Window) latch(pads vm.Pads) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for player, held := range pads {
		w.shared.latches[player].Set(held)
	}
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
	case key == keyEscape && w.help != nil:
		w.help = nil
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
		w.help = w.listKeys()
	case actions.Has(controls.Help):
		w.help = nil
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
