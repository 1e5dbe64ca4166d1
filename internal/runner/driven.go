package runner

import (
	"slices"

	"kocka/timeline"
	"kocka/vm"
)

// Driven is a game that a program plays. A program goes back far more often
// than a person, and into any branch of its past. So its history is a tree,
// which stands in for the timeline's log, and going back is one assignment.
type Driven struct {
	game    *Game
	history *event
}

// event is an input or a write, with all that came before it.
type event struct {
	previous *event
	input    *timeline.Input
	write    *timeline.Write
}

// Mark is a moment of a driven game.
type Mark struct {
	state   vm.State
	history *event
}

// Drive gives a game that has just been powered on to a program.
func (g *Game) Drive() *Driven {
	g.driven = &Driven{game: g}
	return g.driven
}

// Mark returns the present moment.
func (d *Driven) Mark() Mark { return Mark{d.game.Machine.State, d.history} }

// Return goes to a marked moment.
func (d *Driven) Return(to *Mark) { d.game.Machine.State, d.history = to.state, to.history }

// Write changes the console from outside.
func (d *Driven) Write(write timeline.Write) {
	write.At = d.game.Now()
	write.Apply(d.game.Machine)
	d.note(event{write: &write})
}

// Play plays a frame.
func (d *Driven) Play(pads vm.Pads) {
	m := d.game.Machine
	if pads != m.Held {
		d.note(event{input: &timeline.Input{Frame: m.Frame, Pads: pads}})
	}
	m.RunFrame(pads)
}

// Commit publishes what has been played, since a return to loaded unless that is nil.
// A return to another save ends the saving, as a backup for each would fill the store.
func (d *Driven) Commit(loaded *Mark) {
	if loaded != nil && d.game.saves.differs(loaded.state.SaveData()) {
		d.game.Tell("the loaded state has another save, so the save file is left as it is from here on")
		d.game.lost = d.game.saves.close()
	}
	d.game.Publish()
}

func (d *Driven) note(e event) {
	if d.game.Recorded {
		e.previous, d.history = d.history, &e
	}
}

func (d *Driven) log() (log timeline.Log) {
	for e := d.history; e != nil; e = e.previous {
		if e.input != nil {
			log.Inputs = append(log.Inputs, *e.input)
		} else {
			log.Writes = append(log.Writes, *e.write)
		}
	}
	slices.Reverse(log.Inputs)
	slices.Reverse(log.Writes)
	return log
}
