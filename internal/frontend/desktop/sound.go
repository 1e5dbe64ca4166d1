//go:build cgo

package desktop

import (
	"unsafe"

	"github.com/veandco/go-sdl2/sdl"

	"kocka/internal/frontend/player/device"
	"kocka/vm/isa"
)

const bytesPerSample = 4

func (d *desktop) OpenSound() (err error) {
	d.closeSound()
	if sdl.WasInit(sdl.INIT_AUDIO) == 0 {
		if err := sdl.InitSubSystem(sdl.INIT_AUDIO); err != nil {
			return err
		}
	}
	spec := sdl.AudioSpec{Freq: isa.SampleRate, Format: sdl.AUDIO_S16SYS, Channels: 2, Samples: device.SoundBuffer}
	if d.speaker, err = sdl.OpenAudioDevice("", false, &spec, nil, 0); err != nil {
		return err
	}
	sdl.PauseAudioDevice(d.speaker, false)
	return nil
}

func (d *desktop) closeSound() {
	if d.speaker != 0 {
		sdl.CloseAudioDevice(d.speaker)
		d.speaker = 0
	}
}

func (d *desktop) QueuedSound() int { return int(sdl.GetQueuedAudioSize(d.speaker)) / bytesPerSample }

func (d *desktop) QueueSound(samples []int16) error {
	return sdl.QueueAudio(d.speaker, unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(samples))), 2*len(samples)))
}
