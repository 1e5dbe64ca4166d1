package timeline

import (
	"slices"

	"kocka/vm"
)

// Clip returns a recording from the last snapshot that is not after from, up
// to the present position. It runs nothing, and leaves the console where it is.
func (t *Timeline) Clip(from Position) *Recording {
	r := t.Recording()
	from = t.snapshots.latest(from)
	r.Start = new(vm.State)
	t.snapshots.restore(from, r.Start)
	r.Writes = slices.Delete(r.Writes, 0, r.writesBefore(from))
	return r
}
