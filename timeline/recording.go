package timeline

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"

	"kocka/cart"
	"kocka/internal/files"
	"kocka/internal/files/header"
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

// MaxRecordingSize is the limit in bytes on a recording's file, and on what it unpacks to.
const MaxRecordingSize = 128 << 20

// The second version has room for every kind of input, where the first has only the pads.
const (
	firstVersion  = 1
	secondVersion = 2
)

// A file is the header and a gzip stream of the body.
var format = header.Format{Name: "recording", Magic: "\x89KRC", Version: secondVersion}

// Verify reports whether a console that has come to End is in the recorded state.
func (r *Recording) Verify(m *vm.Machine) error {
	if sum := m.Checksum(); sum != r.Checksum {
		return fmt.Errorf("the replay ends in state %016x, but the recording ended in %016x", sum, r.Checksum)
	}
	return nil
}

// Encode returns the recording as a file.
func (r *Recording) Encode() ([]byte, error) {
	version := r.version()
	body, err := r.encodeBody(version)
	if err != nil {
		return nil, err
	}
	if len(body) > MaxRecordingSize {
		return nil, errors.New("the recording is larger than the limit of 128 MiB")
	}
	file := bytes.NewBuffer(format.Begin(version))
	packer := gzip.NewWriter(file)
	_, err = packer.Write(body)
	err = errors.Join(err, packer.Close())
	return file.Bytes(), err
}

// Decode reads what Encode wrote.
func Decode(file []byte) (*Recording, error) {
	version, packed, err := format.Cut(file)
	if err != nil {
		return nil, err
	}
	var body []byte
	unpacker, err := gzip.NewReader(bytes.NewReader(packed))
	if err == nil {
		body, err = io.ReadAll(io.LimitReader(unpacker, MaxRecordingSize+1))
	}
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		return nil, errors.New("the recording is cut short")
	case err != nil:
		return nil, fmt.Errorf("the recording is damaged: %w", err)
	case len(body) > MaxRecordingSize:
		return nil, errors.New("the recording unpacks to more than the limit of 128 MiB")
	}
	r, err := decodeBody(version, body)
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
func IsRecording(file []byte) bool { return bytes.HasPrefix(file, []byte(format.Magic)) }
