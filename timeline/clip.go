package timeline

// Clip returns a recording from the last snapshot that is not after from, up
// to the present position. It runs nothing, and leaves the console where it is.
func (t *Timeline) Clip(from Position) *Recording {
	r := t.SavedState()
	from = t.snapshots.latest(from)
	t.snapshots.restore(from, r.Start)
	r.Log = t.log.upTo(r.End).since(from).clone()
	return r
}

// From returns the part of a recording from the start of a frame, or all of it
// if it starts later. It replays what comes before, on a console of its own.
func (r *Recording) From(frame uint64) (*Recording, error) {
	t, err := Open(r)
	if err != nil {
		return nil, err
	}
	t.Keep = KeepNone
	if t.Now().Before(FrameStart(frame)) {
		t.Seek(FrameStart(frame))
	}
	part, from := *r, t.Now()
	part.Start = new(t.Machine.State)
	part.Log = r.since(from).clone()
	return &part, nil
}
