package timeline

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"kocka/cart"
	"kocka/internal/files"
	"kocka/vm"
)

// Recording is a run, complete with its cartridge. A saved state is a
// recording that starts where it ends.
type Recording struct {
	Cartridge *cart.Cartridge
	Boot      vm.Boot
	// Start is the first state, or nil for power-on.
	Start *vm.State
	Log
	End Position
	// Checksum is that of the state at End.
	Checksum uint64
}

// A file is the magic, a 16-bit version, and a gzip stream of the body.
const (
	magic      = "\x89KRC"
	version    = 1
	headerSize = len(magic) + 2
	// MaxRecordingSize bounds both the file and its unpacked body.
	MaxRecordingSize = 128 << 20
)

// Verify reports whether a console that has come to End is in the recorded state.
func (r *Recording) Verify(m *vm.Machine) error {
	if sum := m.Checksum(); sum != r.Checksum {
		return fmt.Errorf("the replay ends in state %016x, but the recording ended in %016x", sum, r.Checksum)
	}
	return nil
}

// Encode returns the recording as a file.
func (r *Recording) Encode() ([]byte, error) {
	body, err := r.encodeBody()
	if err != nil {
		return nil, err
	}
	if len(body) > MaxRecordingSize {
		return nil, errors.New("the recording is larger than the limit of 128 MiB")
	}
	file := bytes.NewBuffer(binary.LittleEndian.AppendUint16([]byte(magic), version))
	packer := gzip.NewWriter(file)
	_, err = packer.Write(body)
	err = errors.Join(err, packer.Close())
	return file.Bytes(), err
}

// Decode reads what Encode wrote.
func Decode(file []byte) (*Recording, error) {
	errCut := errors.New("the recording is cut short")
	switch start := min(len(file), len(magic)); {
	case string(file[:start]) != magic[:start]:
		return nil, errors.New("this is not a Kocka-16 recording or saved state")
	case len(file) <= headerSize:
		return nil, errCut
	}
	if found := binary.LittleEndian.Uint16(file[len(magic):]); found > version {
		return nil, fmt.Errorf("the recording is from a newer version of Kocka-16: its format is version %d, and this program reads up to %d", found, version)
	}
	var body []byte
	unpacker, err := gzip.NewReader(bytes.NewReader(file[headerSize:]))
	if err == nil {
		body, err = io.ReadAll(io.LimitReader(unpacker, MaxRecordingSize+1))
	}
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errCut
	case err != nil:
		return nil, fmt.Errorf("the recording is damaged: %w", err)
	case len(body) > MaxRecordingSize:
		return nil, errors.New("the recording unpacks to more than the limit of 128 MiB")
	}
	r, err := decodeBody(body)
	if err != nil {
		return nil, fmt.Errorf("the recording is not valid: %w", err)
	}
	return r, nil
}

// ReadFile reads a recording or a saved state.
func ReadFile(path string) (*Recording, error) {
	file, err := files.Read(path, MaxRecordingSize)
	if err != nil {
		return nil, err
	}
	r, err := Decode(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return r, nil
}

// WriteFile writes the recording whole, or not at all.
func (r *Recording) WriteFile(path string) error {
	file, err := r.Encode()
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return files.Write(path, file)
}

// IsRecording reports whether a file starts as a recording does.
func IsRecording(file []byte) bool { return bytes.HasPrefix(file, []byte(magic)) }
