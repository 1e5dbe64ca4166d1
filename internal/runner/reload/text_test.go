package reload

import (
	"fmt"
	"testing"

	"kocka/vm"
)

func TestATunePlaysOnWhileItsNotesAreEdited(t *testing.T) {
	const source = `
include "music.kasm"
data tune: Tune = {240, track}
data track
    loop_from_here
    notes %q
    end_track
end
proc main
    call music_play(tune)
    loop
        call end_frame()
    end
end`
	versions := []string{"C4:1 D4:4 E4 F4", "C#4:1 D4:4 E4 F4", "C4:16 D4 E4", "C4:1. Bb3:8  kkh|F#4", "C4"}
	for i, before := range versions {
		for step, frames := range []int{5, 70, 107} {
			after := versions[(i+1+step)%len(versions)]
			p := start(t, fmt.Sprintf(source, before))
			p.play(frames, vm.Pads{})
			p.reload(fmt.Sprintf(source, after))
			p.play(120, vm.Pads{})
			if p.Machine.Ended() {
				t.Errorf("%q to %q after %d frames: %s", before, after, frames, p.output.String())
			}
		}
	}
}
