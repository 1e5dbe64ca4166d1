//go:build js

// Engine is the console inside the web player, built as WebAssembly. It hands
// its methods to the page's kockaReady, and gets back an object whose methods
// take what the console has to tell. page/engine.ts has the types of both.
package main

import (
	"encoding/binary"
	"fmt"
	"syscall/js"

	"kocka/internal/frontend/player/controls"
	"kocka/vm"
	"kocka/vm/isa"
)

// game is a local game or an online one.
type game interface {
	// step plays a frame, unless it has to wait or is over, and reports whether it did.
	// Unless whole is set, it may leave the rest of a slow frame for the next step.
	step(whole bool) bool
	// shown returns the console to draw, or nil.
	shown() *vm.Machine
}

type engine struct {
	page   page
	game   game
	inputs controls.Inputs
	output output
	// library is empty unless the game is a local one that marks runs.
	library library

	prompts *vm.Prompts
	picture vm.Picture
	samples vm.Samples
	// buffer is where pictures and sounds pass through on their way to the page.
	buffer [4 * isa.ScreenWidth * isa.ScreenHeight]byte
}

func main() {
	e := new(engine)
	methods := js.Global().Get("Object").New()
	for name, method := range map[string]func(args []js.Value) any{
		"open": e.open, "checkSave": checkSave, "restart": e.restart, "setPaused": e.setPaused, "askOwnPause": e.askOwnPause,
		"paused": func([]js.Value) any { return e.isPaused() },
		"join":   e.join, "codeIn": codeIn,
		"setPads": e.setPads, "setPointer": e.setPointer, "setPrompts": e.setPrompts,
		"keyLabels": keyLabels, "keyPrompt": keyPrompt, "padLabel": padLabel, "usage": e.usage,
		"openLibrary": e.openLibrary, "listRuns": e.listRuns, "openRunFile": e.openRunFile, "selectRun": e.selectRun,
		"runFile": e.runFile, "runGIF": e.runGIF,
		"watch": e.watch, "steer": e.steer, "viewing": e.viewing, "playFromHere": e.playFromHere, "backToGame": e.backToGame,
		"race": e.race, "endRace": e.endRace, "drawRival": e.drawRival, "verdict": e.verdict,
		"step": e.step, "draw": e.draw, "sound": e.sound,
		"frame":    e.inspect(func(m *vm.Machine, _ []js.Value) any { return m.Frame }),
		"checksum": e.inspect(func(m *vm.Machine, _ []js.Value) any { return fmt.Sprintf("%016x", m.Checksum()) }),
		"word":     e.inspect(func(m *vm.Machine, address []js.Value) any { return m.Word(isa.Addr(address[0].Int())) }),
	} {
		methods.Set(name, js.FuncOf(func(_ js.Value, args []js.Value) any { return method(args) }))
	}
	e.page = page{js.Global().Call("kockaReady", methods)}
	e.page.Call("start")
	select {}
}

// step(whole) reports whether it played a frame.
func (e *engine) step(args []js.Value) any {
	played := e.game != nil && e.game.step(args[0].Bool())
	e.output.flush(e.page)
	return played
}

func (e *engine) machine() *vm.Machine {
	if e.game == nil {
		return nil
	}
	return e.game.shown()
}

// draw(pixels) fills an ImageData's bytes, and reports whether there is a console to draw.
func (e *engine) draw(args []js.Value) any { return e.drawOn(args[0], e.machine()) }

func (e *engine) drawOn(pixels js.Value, m *vm.Machine) bool {
	if m != nil {
		m.DrawWith(&e.picture, e.prompts)
		e.picture.PutRGBA(e.buffer[:])
		js.CopyBytesToJS(pixels, e.buffer[:])
	}
	return m != nil
}

// sound(bytes) fills the bytes of an Int16Array with the frame that step has played.
func (e *engine) sound(args []js.Value) any {
	e.machine().Sound(&e.samples)
	size, _ := binary.Encode(e.buffer[:], binary.LittleEndian, e.samples[:]) // the buffer has room
	js.CopyBytesToJS(args[0], e.buffer[:size])
	return nil
}

// inspect makes a method that reads the console, and gives null until there is one.
func (e *engine) inspect(read func(m *vm.Machine, args []js.Value) any) func([]js.Value) any {
	return func(args []js.Value) any {
		if m := e.machine(); m != nil {
			return read(m, args)
		}
		return nil
	}
}
