package player

import (
	"errors"
	"fmt"
	"time"

	"kocka/internal/frontend/player/device"
	"kocka/internal/frontend/player/settings"
	"kocka/vm"
	"kocka/vm/isa"
)

// Amounts of sound are in stereo samples, of which a frame has 800.
const (
	// leastCushion is what the queue should hold as a frame's sound arrives: 29 ms.
	// That lets a frame come a whole tick late.
	leastCushion = isa.SamplesPerFrame + device.SoundBuffer + fadeLength
	// mostCushion is as far as the cushion grows on a computer that keeps running dry.
	mostCushion = 3600
	// mostExcess is how far the queue may rise above the cushion before sound is dropped.
	mostExcess = 2400
	// stretchPerSample is how much faster sound plays for each sample too many in the queue.
	stretchPerSample = 0.01 / isa.SamplesPerFrame
	// mostStretch bounds the change of pitch at a third of a semitone.
	mostStretch = 0.02
	// fadeLength is long enough to take the click out of a start or a stop.
	fadeLength = 128
)

// speaker feeds frames of sound to a device whose clock is not the picture's.
// It stretches them ever so slightly, so that the queue neither runs dry nor grows.
type speaker struct {
	device device.Device
	volume int
	report func(message string)

	working, reported bool
	onTrialUntil      time.Duration
	// playing is set while each frame joins on to the last.
	playing   bool
	idleTicks int
	// cushion is the length of queue that is aimed at, and level the mean of the real one.
	cushion, level float64

	// recent holds the last samples that came in. The next to go out lies
	// between the middle two, by the fraction at.
	recent [4][2]float64
	at     float64
	gain   float64
	out    []int16
}

// open tries to open the loudspeaker, unless it works already.
func (s *speaker) open() {
	if s.working {
		return
	}
	if err := s.device.OpenSound(); err != nil {
		s.fail(err)
		return
	}
	s.working, s.playing, s.cushion = true, false, leastCushion
	s.out = make([]int16, 0, 2*(mostCushion+2*isa.SamplesPerFrame))
}

// lose moves on to another loudspeaker, if the computer has one that does not go at once too.
func (s *speaker) lose() {
	const trial = 10 * time.Second
	if now := s.device.Now(); now < s.onTrialUntil {
		s.fail(errors.New("the sound device has gone"))
	} else {
		s.working, s.onTrialUntil = false, now+trial
		s.open()
	}
}

func (s *speaker) fail(err error) {
	if !s.reported {
		s.report(fmt.Sprintf("there is no sound, so the game plays silently: %v", err))
	}
	s.working, s.reported = false, true
}

// tick takes the frames of sound that a tick has brought.
func (s *speaker) tick(frames []vm.Samples) {
	for i := range frames {
		s.play(&frames[i])
		s.idleTicks = 0
	}
	// One tick without sound may be jitter, if the queue lasts until the next.
	if len(frames) == 0 && s.working && s.playing {
		s.idleTicks++
		if s.idleTicks > 1 || s.device.QueuedSound() < leastCushion {
			s.fadeOut()
		}
	}
}

func (s *speaker) play(frame *vm.Samples) {
	if !s.working {
		return
	}
	queued := float64(s.device.QueuedSound())
	if s.playing && queued == 0 {
		s.playing, s.cushion = false, min(s.cushion+isa.SamplesPerFrame/2, mostCushion)
	}
	if s.playing && queued > s.cushion+mostExcess || !s.playing && queued > s.cushion+isa.SamplesPerFrame {
		s.fadeOut()
		return
	}
	s.out = s.out[:0]
	if !s.playing {
		s.out = s.out[:2*int(max(0, s.cushion-queued))]
		clear(s.out)
		queued = max(queued, s.cushion)
		s.playing, s.level, s.gain = true, queued, 0
	}
	const smoothing, cushionDecay = 0.05, 0.1
	s.level += (queued - s.level) * smoothing
	s.cushion = max(leastCushion, s.cushion-cushionDecay)
	s.resample(frame, 1+max(-mostStretch, min((s.level-s.cushion)*stretchPerSample, mostStretch)))
	s.queue()
}

// resample moves through the frame by step for each sample that it puts out.
func (s *speaker) resample(frame *vm.Samples, step float64) {
	// The square makes equal steps of volume sound about equal.
	loudness := float64(s.volume*s.volume) / (settings.MaxVolume * settings.MaxVolume)
	for i := 0; i < len(frame); i += 2 {
		copy(s.recent[:], s.recent[1:])
		s.recent[3] = [2]float64{float64(frame[i]), float64(frame[i+1])}
		for ; s.at < 1; s.at += step {
			s.gain += max(-1.0/fadeLength, min(loudness-s.gain, 1.0/fadeLength))
			s.put(s.gain)
		}
		s.at--
	}
}

// put adds a sample from the Catmull-Rom curve through the recent ones.
func (s *speaker) put(gain float64) {
	for side := range 2 {
		a, b, c, d, t := s.recent[0][side], s.recent[1][side], s.recent[2][side], s.recent[3][side], s.at
		value := b + t*(c-a+t*(2*a-5*b+4*c-d+t*(3*(b-c)+d-a)))/2
		s.out = append(s.out, int16(max(-32768, min(value*gain, 32767))))
	}
}

func (s *speaker) fadeOut() {
	if !s.playing {
		return
	}
	s.playing, s.out = false, s.out[:0]
	for left := fadeLength; left >= 0; left-- {
		s.put(s.gain * float64(left) / fadeLength)
	}
	s.queue()
}

func (s *speaker) queue() {
	if err := s.device.QueueSound(s.out); err != nil {
		s.fail(err)
	}
}
