package capture

import (
	"fmt"
	"math"

	"github.com/go-audio/audio"
	"github.com/go-audio/wav"

	"kocka/internal/files"
	"kocka/internal/runner"
	"kocka/vm"
	"kocka/vm/isa"
)

const (
	formatPCM = 1
	// maxWAVBytes leaves room for a last frame under the format's 32-bit length.
	maxWAVBytes = math.MaxUint32 - 1<<16
)

type wavRecorder struct {
	*files.Draft
	path    string
	encoder *wav.Encoder
	samples vm.Samples
	buffer  audio.IntBuffer
}

// WAV starts a file of 48 kHz, 16-bit stereo sound.
func WAV(path string) (runner.Output, error) {
	draft, err := files.Create(path)
	if err != nil {
		return nil, err
	}
	w := &wavRecorder{Draft: draft, path: path, encoder: wav.NewEncoder(draft, isa.SampleRate, 16, 2, formatPCM)}
	w.buffer.Format = &audio.Format{NumChannels: 2, SampleRate: isa.SampleRate}
	// An empty write puts the header there even if no frame follows.
	if err := w.encoder.Write(&w.buffer); err != nil {
		draft.Discard()
		return nil, err
	}
	w.buffer.Data = make([]int, len(w.samples))
	return w, nil
}

func (w *wavRecorder) Add(m *vm.Machine) error {
	if int64(w.encoder.WrittenBytes) > maxWAVBytes {
		return fmt.Errorf("%s: the sound has reached a WAV file's limit of 4 GiB", w.path)
	}
	m.Sound(&w.samples)
	for i, sample := range &w.samples {
		w.buffer.Data[i] = int(sample)
	}
	return w.encoder.Write(&w.buffer)
}

func (w *wavRecorder) Close() error {
	defer w.Discard()
	if err := w.encoder.Close(); err != nil {
		return err
	}
	return w.Commit()
}
