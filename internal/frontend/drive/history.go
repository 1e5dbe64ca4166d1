package drive

import (
	"slices"

	"kocka/timeline"
)

// event is an input or a write, with all that came before it. Saved states
// branch the history, and each branch shares its past with the others.
type event struct {
	previous *event
	input    *timeline.Input
	write    *timeline.Write
}

func (d *Driver) log(e event) {
	if d.Record {
		e.previous, d.history = d.history, &e
	}
}

// Recording returns the run that leads from power-on to the present state.
func (d *Driver) Recording() *timeline.Recording {
	m := d.machine
	r := &timeline.Recording{Cartridge: m.Cartridge(), Boot: m.Boot(), End: timeline.PositionOf(&m.Core), Checksum: m.Checksum()}
	for e := d.history; e != nil; e = e.previous {
		if e.input != nil {
			r.Inputs = append(r.Inputs, *e.input)
		} else {
			r.Writes = append(r.Writes, *e.write)
		}
	}
	slices.Reverse(r.Inputs)
	slices.Reverse(r.Writes)
	return r
}
