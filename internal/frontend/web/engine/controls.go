//go:build js

package main

import (
	"cmp"
	"syscall/js"

	"kocka/internal/frontend/player/controls"
	"kocka/vm"
	"kocka/vm/isa"
)

// setPads(pad1, pad2) takes the buttons that are down now. The console never sees a tap during a pause.
func (e *engine) setPads(args []js.Value) any {
	for player := range e.inputs.Pads {
		e.inputs.Pads[player].Set(isa.Buttons(args[player].Int()))
	}
	e.dropIfPaused()
	return nil
}

// setPointer(x, y, buttons) takes the pointer, in pixels of the console's screen.
func (e *engine) setPointer(args []js.Value) any {
	e.inputs.Pointer.Set(args[0].Float(), args[1].Float(), isa.PointerButtons(args[2].Int()))
	e.dropIfPaused()
	return nil
}

func (e *engine) dropIfPaused() {
	if e.isPaused() {
		e.inputs.Drop()
	}
}

// setPrompts(labels) takes a label for each player and button, or null for a button that nothing works.
func (e *engine) setPrompts(args []js.Value) any {
	var labels vm.Labels
	for player := range labels {
		for bit := range labels[player] {
			labels[player][bit] = controls.Unbound
			if label := args[0].Index(player).Index(bit); !label.IsNull() {
				labels[player][bit] = label.String()
			}
		}
	}
	e.prompts = vm.NewPrompts(labels)
	return nil
}

// keyPrompt(code, typed) returns the label of a key for setPrompts.
func keyPrompt(args []js.Value) any {
	return cmp.Or(controls.KeyWithCode(args[0].String()).Prompt(args[1].String()), args[0].String())
}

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

// usage() tells which controls the cartridge uses, as {names, pads, pointer}.
func (e *engine) usage([]js.Value) any {
	m := e.machine()
	if m == nil {
		return map[string]any{"names": listFrom(make([]string, controls.NumButtons)), "pads": true, "pointer": false}
	}
	c := m.Cartridge()
	// A cartridge may reach the pads by an address that it works out, so only one with a pointer is taken to do without them.
	return map[string]any{"names": listFrom(c.Buttons[:]), "pads": c.ReadsPads() || !c.ReadsPointer(), "pointer": c.ReadsPointer()}
}
