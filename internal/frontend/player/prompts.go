package player

import (
	"kocka/internal/frontend/player/controls"
	"kocka/vm"
)

// source is what a player presses: a gamepad, or else one of the two sets of keys.
type source struct {
	gamepad *gamepad
	keys    int
}

// use notes that a player has pressed something. Online, it stands for both pads.
func (w *Window) use(seat int, used source) {
	before := w.inputs.used
	for player := range before {
		if player == seat || w.inputs.asOne {
			w.inputs.used[player] = used
		}
	}
	if w.inputs.used != before {
		w.relabel()
	}
}

func (w *Window) useKey(key controls.Key) {
	if job, isBound := w.settings.JobOfKey(key); !isBound {
		w.use(0, source{}) // whoever tries keys at random needs to be shown the right ones
	} else if job.Table != controls.HotKeys {
		w.use(int(job.Table), source{keys: int(job.Table)})
	}
}

// relabel draws the prompts again, after a change of the bindings, the layout or a player's device.
func (w *Window) relabel() {
	var labels vm.Labels
	for player, used := range w.inputs.used {
		for button := range controls.NumButtons {
			labels[player][button] = w.prompt(used, button)
		}
	}
	prompts := vm.NewPrompts(labels)
	w.labels, w.input.Relabelled = labels, true
	w.mu.Lock()
	defer w.mu.Unlock()
	w.shared.prompts = prompts
}

func (w *Window) prompt(used source, button int) string {
	if inputs := w.settings.Gamepad[button]; used.gamepad != nil && len(inputs) > 0 {
		return inputs[0].Label(used.gamepad.style)
	}
	var labels []string
	for _, key := range w.settings.Keyboard[used.keys][button] {
		labels = append(labels, w.label(key))
	}
	return append(controls.JoinSides(labels), controls.Unbound)[0]
}

// Labels returns what the prompts show. It belongs to the main goroutine.
func (w *Window) Labels() *vm.Labels { return &w.labels }

// Prompts returns the pictures of the labels.
func (w *Window) Prompts() *vm.Prompts {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.shared.prompts
}

// PlayAsOne is for an online game, where every key and gamepad works the one pad of this player. Call it before Run.
func (w *Window) PlayAsOne() {
	w.inputs.asOne = true
	w.use(0, source{})
}
