package capture

import (
	"kocka/timeline"
	"kocka/vm"
)

// GIFOf plays a recording, and writes what follows first as a GIF.
func GIFOf(recording *timeline.Recording, first timeline.Position, path string) error {
	t, err := timeline.Open(recording)
	if err != nil {
		return err
	}
	recorder, err := GIF(path)
	if err != nil {
		return err
	}
	defer recorder.Discard()
	t.Keep = timeline.KeepNone
	t.Seek(first)
	// There is an image even if nothing follows.
	for more := true; more; more = t.InPast() && !t.Machine.Ended() {
		t.RunUntil(vm.Pads{}, recording.End)
		if err := recorder.Add(t.Machine); err != nil {
			return err
		}
	}
	return recorder.Close()
}
