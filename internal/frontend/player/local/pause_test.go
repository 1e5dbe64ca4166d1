package local

import (
	"testing"

	"kocka/vm/isa"
)

const withOwnPause = `
func main
    OWN_PAUSE = PAUSE_READY
    loop
        wait
        if PAD1_PRESSED & BTN_START
            OWN_PAUSE = PAUSE_READY + PAUSE_SHOWN - OWN_PAUSE
        end
    end
end
`

func TestACartridgesOwnPauseReplacesTheWindows(t *testing.T) {
	r := newRig(t, withOwnPause, func(*setup) {})
	r.run(2)
	for i, step := range []struct {
		key  string
		want uint16
	}{
		{"Escape", isa.PauseShown}, {"Escape", isa.PauseReady},
		{"F1", isa.PauseShown}, {"F1", isa.PauseShown}, {"Enter", isa.PauseReady},
	} {
		r.run(5, step.key)
		if got := r.Machine.OwnPause(); got != step.want || r.Paused {
			t.Errorf("step %d: OWN_PAUSE is %d, and the window's pause %t", i, got, r.Paused)
		}
	}
}
