package local

import (
	"testing"

	"kocka/vm/isa"
)

// timed starts a run at once, and another at each press of A.
const timed = `
proc main
    st   [RUN_MARK], RUN_STARTS
    loop
        wait
        ld   r1, [PAD1_PRESSED]
        if r1 & BTN_A
            st   [RUN_MARK], RUN_STARTS
        end
    end
end
`

func TestHelpMakesARunAssisted(t *testing.T) {
	for name, test := range map[string]struct {
		do   func(r *rig, edit func(string))
		want uint16
	}{
		"a pause": {func(r *rig, _ func(string)) {
			r.run(3, "Escape")
			r.run(1, "Escape")
		}, 0},
		"the help": {func(r *rig, _ func(string)) {
			r.run(3, "F1")
			r.run(1, "F1")
		}, 0},
		"a saved state": {func(r *rig, _ func(string)) { r.run(1, "F5") }, 0},
		"rewind":        {func(r *rig, _ func(string)) { r.hold(2, "R") }, 1},
		"a loaded state": {func(r *rig, _ func(string)) {
			r.run(1, "F5")
			r.run(1, "F7")
		}, 1},
		"a frame step": {func(r *rig, _ func(string)) {
			r.run(1, "Period")
			r.run(1, "Period")
			r.run(1, "Escape")
		}, 1},
		"more speed": {func(r *rig, _ func(string)) { r.hold(1, "Tab") }, 1},
		"a reload":   {func(_ *rig, edit func(string)) { edit("var added: word\n" + timed) }, 1},
	} {
		r, edit := watching(t, timed, func(*setup) {})
		r.run(10)
		if r.Machine.Ended() {
			t.Fatal(r.terminal.String())
		}
		test.do(r, edit)
		r.run(2)
		if got := r.Machine.Word(isa.Assisted); got != test.want {
			t.Errorf("after %s, ASSISTED is %d", name, got)
		}
		r.run(2, "X")
		if r.Machine.Word(isa.Assisted) != 0 {
			t.Errorf("after %s, the next run is assisted too", name)
		}
	}
}
