package runner

import (
	"encoding/binary"
	"errors"
	"slices"

	"kocka/cart"
	"kocka/timeline"
	"kocka/vm"
)

// Driven is a game that a program plays. A program goes back far more often
// than a person, and into any branch of its past. So its history is a tree,
// which stands in for the timeline's log, and going back is one assignment.
type Driven struct {
	game    *Game
	history *event
	// input is that of the last frame.
	input vm.Input
	// room is how many bytes the log may take in the recording.
	room int
}

// event is an input or a write, with all that came before it.
type event struct {
	previous *event
	input    *timeline.Input
	write    *timeline.Write
	// size is that of the log up to here, in bytes.
	size int
}

// Mark is a moment of a driven game.
type Mark struct {
	state    vm.Snapshot
	history  *event
	input    vm.Input
	assisted bool
}

// Drive gives a game that has just been powered on to a program.
func (g *Game) Drive() *Driven {
	g.driven = &Driven{game: g}
	if g.Recorded {
		const bootSettings = 1 << 16                  // more than they can take
		file, _ := cart.Encode(g.Machine.Cartridge()) // if that fails, so does Close
		g.driven.room = timeline.MaxRecordingSize - len(file) - bootSettings
	}
	return g.driven
}

// These are the bytes that a recording takes for an input and, at most, for a write without its data.
var inputSize, writeSize = binary.Size(timeline.Input{}), binary.Size(timeline.Position{}) + 12

func (e *event) logSize() int {
	if e == nil {
		return 0
	}
	return e.size
}

// CheckRoom returns an error if the recording could not hold these writes and a change
// of the pads, made now or, unless from is nil, at that mark.
func (d *Driven) CheckRoom(from *Mark, writes []timeline.Write) error {
	size := d.history.logSize()
	if from != nil {
		size = from.history.logSize()
	}
	for _, write := range writes {
		size += writeSize + len(write.Data)
	}
	if d.game.Recorded && size+inputSize > d.room {
		return errors.New("the recording has reached its limit of 128 MiB; load an earlier state, or end the run to write it")
	}
	return nil
}

// Mark returns the present moment.
func (d *Driven) Mark() (mark Mark) {
	mark.state.Take(&d.game.Machine.State)
	mark.history, mark.input, mark.assisted = d.history, d.input, d.game.assisted
	return mark
}

// Return goes to a marked moment.
func (d *Driven) Return(to *Mark) {
	to.state.Restore(&d.game.Machine.State)
	d.history, d.input, d.game.assisted = to.history, to.input, to.assisted
}

// Assist is [Game.Assist].
func (d *Driven) Assist() { d.game.Assist() }

// Write changes the console from outside.
func (d *Driven) Write(write timeline.Write) {
	write.At = d.game.Now()
	write.Apply(d.game.Machine)
	d.note(event{write: &write, size: writeSize + len(write.Data)})
}

// Play plays a frame.
func (d *Driven) Play(in vm.Input) {
	m := d.game.Machine
	in.Assisted, d.game.assisted = in.Assisted || d.game.assisted, false
	in = in.For(m.Cartridge().Revision)
	if in != d.input {
		d.input = in
		d.note(event{input: new(timeline.NewInput(m.Frame, in)), size: inputSize})
	}
	m.RunFrameWith(in)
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
		e.size += d.history.logSize()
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
