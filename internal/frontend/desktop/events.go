//go:build cgo

package desktop

import (
	"fmt"
	"image"

	"github.com/veandco/go-sdl2/sdl"

	"kocka/internal/frontend/player/controls"
	"kocka/internal/frontend/player/device"
	"kocka/vm/isa"
)

var windowEvents = map[uint8]device.EventKind{
	sdl.WINDOWEVENT_CLOSE:        device.Closed,
	sdl.WINDOWEVENT_EXPOSED:      device.Exposed,
	sdl.WINDOWEVENT_SIZE_CHANGED: device.Exposed,
	sdl.WINDOWEVENT_FOCUS_LOST:   device.FocusLost,
	sdl.WINDOWEVENT_FOCUS_GAINED: device.FocusGained,
}

// buttons is in the order of SDL_GameControllerButton.
var buttons = [...]controls.PadInput{
	controls.South, controls.East, controls.West, controls.North, controls.Back, controls.Guide, controls.Start,
	controls.LeftStickPress, controls.RightStickPress, controls.LeftShoulder, controls.RightShoulder,
	controls.DpadUp, controls.DpadDown, controls.DpadLeft, controls.DpadRight,
}

// axes is in the order of SDL_GameControllerAxis. A trigger has just one direction.
var axes = [...]struct{ negative, positive controls.PadInput }{
	{controls.LeftStickLeft, controls.LeftStickRight}, {controls.LeftStickUp, controls.LeftStickDown},
	{controls.RightStickLeft, controls.RightStickRight}, {controls.RightStickUp, controls.RightStickDown},
	{controls.LeftTrigger, controls.LeftTrigger}, {controls.RightTrigger, controls.RightTrigger},
}

func (d *desktop) Poll() (device.Event, bool) {
	if event := d.opposite; event.Kind == device.GamepadMoved {
		d.opposite = device.Event{}
		return event, true
	}
	for raw := sdl.PollEvent(); raw != nil; raw = sdl.PollEvent() {
		if event, ok := d.translate(raw); ok {
			return event, true
		}
	}
	return device.Event{}, false
}

func (d *desktop) translate(raw sdl.Event) (device.Event, bool) {
	switch e := raw.(type) {
	case *sdl.QuitEvent:
		return device.Event{Kind: device.Closed}, true
	case *sdl.RenderEvent:
		d.texturesLost = d.texturesLost || e.Type == sdl.RENDER_DEVICE_RESET
		return device.Event{Kind: device.Exposed}, true
	case *sdl.WindowEvent:
		kind, ok := windowEvents[e.Event]
		return device.Event{Kind: kind}, ok
	case *sdl.KeyboardEvent:
		return keyEvent(e), e.Keysym.Scancode < controls.NumKeys
	case *sdl.CommonEvent:
		return device.Event{Kind: device.LayoutChanged}, e.Type == sdl.KEYMAPCHANGED
	case *sdl.MouseMotionEvent:
		return d.mouseAt(e.X, e.Y), true
	case *sdl.MouseButtonEvent:
		d.mouseButtons &^= mouseButtons[e.Button]
		if e.State == sdl.PRESSED {
			d.mouseButtons |= mouseButtons[e.Button]
		}
		// SDL before 2.0.22 does not follow a drag out of the window by itself. If this fails, the drag stops at the edge.
		_ = sdl.CaptureMouse(d.mouseButtons != 0)
		return d.mouseAt(e.X, e.Y), true
	case *sdl.ControllerDeviceEvent:
		return d.plug(e)
	case *sdl.ControllerButtonEvent:
		if int(e.Button) < len(buttons) {
			return moved(e.Which, buttons[e.Button], int(e.State)*device.FullTravel), true
		}
	case *sdl.ControllerAxisEvent:
		if int(e.Axis) < len(axes) {
			axis := axes[e.Axis]
			if axis.negative != axis.positive {
				d.opposite = moved(e.Which, axis.negative, -int(e.Value))
			}
			return moved(e.Which, axis.positive, int(e.Value)), true
		}
	case *sdl.AudioDeviceEvent:
		if e.Type == sdl.AUDIODEVICEADDED {
			return device.Event{Kind: device.SoundAdded}, e.IsCapture == 0
		}
		return device.Event{Kind: device.SoundLost}, e.IsCapture == 0 && sdl.AudioDeviceID(e.Which) == d.speaker
	}
	return device.Event{}, false
}

var mouseButtons = map[uint8]isa.PointerButtons{
	sdl.BUTTON_LEFT: isa.PointerLeft, sdl.BUTTON_RIGHT: isa.PointerRight, sdl.BUTTON_MIDDLE: isa.PointerMiddle,
}

// mouseAt takes SDL's window coordinates, of which one is several pixels on a dense display.
func (d *desktop) mouseAt(x, y int32) device.Event {
	width, height := d.window.GetSize()
	pixels := d.Size()
	at := image.Pt(int(x)*pixels.X/max(1, int(width)), int(y)*pixels.Y/max(1, int(height)))
	return device.Event{Kind: device.MouseChanged, At: at, Buttons: d.mouseButtons}
}

func keyEvent(e *sdl.KeyboardEvent) device.Event {
	event := device.Event{Kind: device.KeyDown, Key: controls.Key(e.Keysym.Scancode)}
	if e.State == sdl.RELEASED {
		event.Kind = device.KeyUp
	} else if e.Repeat != 0 {
		event.Kind = device.KeyRepeated
	}
	return event
}

func moved(id sdl.JoystickID, input controls.PadInput, travel int) device.Event {
	return device.Event{Kind: device.GamepadMoved, Gamepad: device.GamepadID(id), Input: input, Travel: travel}
}

// plug opens or closes a gamepad. Which is an index for one that is added, and an id for one that is removed.
func (d *desktop) plug(e *sdl.ControllerDeviceEvent) (device.Event, bool) {
	if gamepad := d.gamepads[e.Which]; e.Type == sdl.CONTROLLERDEVICEREMOVED && gamepad != nil {
		gamepad.Close()
		delete(d.gamepads, e.Which)
		return device.Event{Kind: device.GamepadRemoved, Gamepad: device.GamepadID(e.Which)}, true
	}
	if e.Type != sdl.CONTROLLERDEVICEADDED || d.gamepads[sdl.JoystickGetDeviceInstanceID(int(e.Which))] != nil {
		return device.Event{}, false
	}
	gamepad := sdl.GameControllerOpen(int(e.Which))
	if gamepad == nil {
		return device.Event{}, false
	}
	id := gamepad.Joystick().InstanceID()
	d.gamepads[id] = gamepad
	style := controls.PadStyleOf(fmt.Sprintf("%s (Vendor: %04x)", gamepad.Name(), gamepad.Vendor()))
	return device.Event{Kind: device.GamepadAdded, Gamepad: device.GamepadID(id), Name: gamepad.Name(), Style: style}, true
}
