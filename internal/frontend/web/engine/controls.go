//go:build js

package main

import (
	"syscall/js"

	"kocka/internal/frontend/player/controls"
	"kocka/vm"
	"kocka/vm/isa"
)

// setPads(pad1, pad2) takes the buttons that are down now. The console never sees a tap during a pause.
func (e *engine) setPads(args []js.Value) any {
	for player := range e.latches {
		e.latches[player].Set(isa.Buttons(args[player].Int()))
	}
	if e.isPaused() {
		e.dropPresses()
	}
	return nil
}

func (e *engine) dropPresses() {
	for player := range e.latches {
		e.latches[player].Drop()
	}
}

func (e *engine) takePads() vm.Pads { return vm.Pads{e.latches[0].Take(), e.latches[1].Take()} }

// keyLabels(codes, typed) returns what the user sees on some keys, given what each types.
func keyLabels(args []js.Value) any {
	var labels []string
	for i := range args[0].Length() {
		label := args[0].Index(i).String()
		if key := controls.KeyWithCode(label); key != 0 {
			label = key.Label(args[1].Index(i).String())
		}
		labels = append(labels, label)
	}
	return listFrom(controls.JoinSides(labels))
}

// padLabel(input, name) returns what the user sees on an input of the gamepad with that name.
func padLabel(args []js.Value) any {
	return controls.PadInput(args[0].Int()).Label(controls.PadStyleOf(args[1].String()))
}

// buttonNames() returns what each button does in this game.
func (e *engine) buttonNames([]js.Value) any {
	return listFrom(make([]string, controls.NumButtons))
}
