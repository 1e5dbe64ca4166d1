//go:build cgo

// Package virtualpad plugs SDL's virtual gamepads in, for tests. The Go
// bindings lack these calls, and a test file cannot use cgo.
package virtualpad

// #cgo pkg-config: sdl2
// #include <SDL.h>
import "C"

// Pad is a gamepad whose buttons and axes are numbered as SDL's game controller's.
type Pad struct {
	index    C.int
	joystick *C.SDL_Joystick
}

// Plug plugs in a pad.
func Plug() Pad {
	index := C.SDL_JoystickAttachVirtual(C.SDL_JOYSTICK_TYPE_GAMECONTROLLER, C.SDL_CONTROLLER_AXIS_MAX, C.SDL_CONTROLLER_BUTTON_MAX, 0)
	return Pad{index, C.SDL_JoystickOpen(index)}
}

// Press holds a button down.
func (p Pad) Press(button int) { C.SDL_JoystickSetVirtualButton(p.joystick, C.int(button), 1) }

// Tilt moves an axis.
func (p Pad) Tilt(axis int, value int16) {
	C.SDL_JoystickSetVirtualAxis(p.joystick, C.int(axis), C.Sint16(value))
}

// Unplug pulls out the pad that was plugged in last.
func (p Pad) Unplug() {
	C.SDL_JoystickDetachVirtual(p.index)
	C.SDL_JoystickClose(p.joystick)
}
