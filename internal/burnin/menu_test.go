package burnin

import (
	"bytes"
	"strings"
	"testing"

	"kocka/vm"
	"kocka/vm/isa"
)

func (r *run) hold(buttons isa.Buttons, frames int) {
	for range frames {
		r.RunFrame(vm.Pads{buttons})
	}
}

func (r *run) tap(buttons isa.Buttons) {
	r.hold(buttons, 2)
	r.hold(0, 2)
}

// shows reports whether either map holds the text.
func (r *run) shows(text string) bool {
	var screen []byte
	for addr := isa.MapBack; addr < isa.Sprites; addr += 2 {
		screen = append(screen, byte(min(r.Word(addr)&isa.TileMask, 0xFF)))
	}
	return bytes.Contains(screen, []byte(text))
}

func TestFromTheMenuATestShowsItsResultAndReturns(t *testing.T) {
	const selfTestAbout, stressAbout = "Find what is broken", "How many games"
	for name, c := range map[string]struct {
		about, printed, shown string
		faults                []string
		leave                 isa.Buttons
	}{
		"self-test":             {selfTestAbout, "PASS\n", "PASS", nil, 0},
		"self-test, left early": {selfTestAbout, "PASS\n", "PASS", nil, isa.BtnStart},
		"bad save":              {selfTestAbout, "FAIL ram 0xFE00 bit 2\n", "ram 0xFE00", []string{"ram:0xFE00:2:0"}, 0},
		"bad instruction":       {selfTestAbout, "FAIL alu mulh bit 14\n", "alu mulh", []string{"alu:mulh:14:0"}, isa.BtnA},
		"stress":                {stressAbout, "the limit is cycles\n", "CYCLE LIMIT", nil, 0},
	} {
		t.Run(name, func(t *testing.T) {
			r := powerOn(t, vm.Boot{Defects: defects(t, c.faults...)})
			r.hold(0, 10)
			r.tap(isa.BtnStart)
			r.tap(isa.BtnRight) // an option: the marathon's first level
			for i := 0; i < 30 && !r.shows(c.about); i++ {
				r.tap(isa.BtnDown)
			}
			save := bytes.Clone(r.SaveData())
			r.tap(isa.BtnStart)
			for i := 0; i < 600 && !strings.HasSuffix(r.output.String(), c.printed); i++ {
				r.hold(0, 1)
			}
			r.hold(0, 120)
			if !r.shows(c.shown) || r.shows("OPTIONS") {
				t.Fatalf("%q is not on the screen two seconds after the output %q", c.shown, r.output.String())
			}
			r.tap(c.leave)
			if c.leave == 0 {
				r.hold(0, 15*isa.FramesPerSecond)
			}
			r.hold(0, 10)
			if r.Ended() || !r.shows("OPTIONS") || !r.shows(c.about) || !bytes.Equal(r.SaveData(), save) {
				t.Errorf("ended: %v; at the same place in the menu: %v; SAVE is as it was: %v", r.Ended(), r.shows(c.about), bytes.Equal(r.SaveData(), save))
			}
		})
	}
}
