package player

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"kocka/cart"
	"kocka/internal/frontend/player/device"
	"kocka/internal/frontend/player/settings"
	"kocka/test/devicetest"
	"kocka/vm"
	"kocka/vm/isa"
)

// toneConsole plays a low triangle wave, in which any gap or jump stands out.
func toneConsole(t *testing.T) *vm.Machine {
	store := func(port isa.Addr, word uint16) isa.Instr {
		return isa.Instr{Op: isa.St, Mem: isa.Mem{Offset: uint16(port)}, X: isa.K(word)}
	}
	m, err := vm.New(&cart.Cartridge{Entry: 1, Code: []isa.Instr{
		store(isa.VoiceWave, uint16(isa.WaveTriangle)), store(isa.VoicePitch, 46*256), store(isa.VoiceVolume, 255), store(isa.VoiceTrigger, 1),
		{Op: isa.Wait}, {Op: isa.Jmp, X: isa.K(5)},
	}}, vm.Boot{})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// listener notes what reaches the ear.
type listener struct {
	last, loudest, steepest int
	longestQueue            int
}

// smooth is a step that the tone, with a fade on top, stays under.
const smooth = 200

func (r *rig) playTone(t *testing.T) *listener {
	m, l := toneConsole(t), &listener{}
	r.each = func() {
		m.RunFrame(vm.Pads{})
		r.Play(m)
		l.longestQueue = max(l.longestQueue, r.fake.QueuedSound())
	}
	r.fake.Heard = func(sample int16) {
		step := int(sample) - l.last
		l.last, l.loudest, l.steepest = int(sample), max(l.loudest, int(sample)), max(l.steepest, step, -step)
	}
	return l
}

func TestSoundNeitherCracklesNorLags(t *testing.T) {
	for _, c := range []struct{ soundRate, refresh float64 }{{48000, 0}, {47520, 0}, {48240, 0}, {48050, 50}, {47950, 59.94}, {48050, 144}} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			r := newRig(t, func(d *devicetest.Device, _ *settings.Settings) { d.SoundRate, d.Refresh = c.soundRate, c.refresh })
			l := r.playTone(t)
			if c.refresh > 0 {
				r.animate()
			}
			r.run(20 * 60)
			if l.loudest < 10*smooth || l.steepest > smooth {
				t.Errorf("a tone that reaches %d has a step of %d", l.loudest, l.steepest)
			}
			if delay := time.Duration(l.longestQueue) * time.Second / isa.SampleRate; delay > 60*time.Millisecond {
				t.Errorf("sound waited up to %v", delay)
			}
		})
	}
}

func TestSoundStopsAndStartsWithoutAClick(t *testing.T) {
	r := newRig(t, nil)
	l := r.playTone(t)
	play, tick := r.each, 0
	r.each = func() {
		tick++
		if tick%17 < 9 {
			play()
		}
	}
	r.run(300)
	if l.loudest < 10*smooth || l.steepest > smooth {
		t.Errorf("a tone that reaches %d has a step of %d", l.loudest, l.steepest)
	}
}

func TestAStuckLoudspeakerBuildsNoBacklog(t *testing.T) {
	r := newRig(t, func(d *devicetest.Device, _ *settings.Settings) { d.SoundRate = 0 })
	l := r.playTone(t)
	r.run(600)
	if l.longestQueue > isa.SampleRate/10 {
		t.Errorf("%d samples are queued", l.longestQueue)
	}
}

func TestWithoutSoundTheGamePlaysOnWithOneMessage(t *testing.T) {
	absent := errors.New("no such device")
	lost, added := device.Event{Kind: device.SoundLost}, device.Event{Kind: device.SoundAdded}
	for name, c := range map[string]struct {
		atStart, later error
		events         []device.Event
	}{
		"never there":      {absent, absent, []device.Event{added, added}},
		"goes away":        {nil, absent, []device.Event{lost, added}},
		"keeps going away": {nil, nil, []device.Event{lost, lost}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, func(d *devicetest.Device, _ *settings.Settings) { d.SoundError = c.atStart })
			l := r.playTone(t)
			r.fake.SoundError = c.later
			r.fake.Send(c.events...)
			r.run(60)
			if l.loudest != 0 || len(r.notices) != 1 || !strings.Contains(r.notices[0], "no sound") {
				t.Errorf("the sound reaches %d, and the messages are %q", l.loudest, r.notices)
			}
			r.fake.SoundError = nil
			r.fake.Send(added)
			r.run(60)
			if l.loudest == 0 {
				t.Error("a loudspeaker that is plugged in stays silent")
			}
		})
	}
}
