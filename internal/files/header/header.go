// Package header reads and writes the start of each file that Kocka-16 stores:
// four magic bytes, then the version of the format in 16 bits.
package header

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// Size is the length of a header in bytes.
const Size = 6

// ErrNewer marks a file that a later release wrote, which must be left alone.
var ErrNewer = errors.New("from a newer version of Kocka-16")

// Format is a kind of file. Name is what messages call it, and Version is the newest that can be read.
type Format struct {
	Name, Magic string
	Version     uint16
}

// Begin returns the header of a file of the given version.
func (f Format) Begin(version uint16) []byte {
	return binary.LittleEndian.AppendUint16([]byte(f.Magic), version)
}

// Cut checks a file's header, and returns its version and the rest of the file.
func (f Format) Cut(file []byte) (version uint16, rest []byte, err error) {
	switch start := min(len(file), len(f.Magic)); {
	case string(file[:start]) != f.Magic[:start]:
		return 0, nil, fmt.Errorf("this is not a Kocka-16 %s", f.Name)
	case len(file) < Size:
		return 0, nil, fmt.Errorf("the %s is cut short: its header ends after %d bytes", f.Name, len(file))
	}
	version = binary.LittleEndian.Uint16(file[len(f.Magic):])
	if version > f.Version {
		return 0, nil, fmt.Errorf("the %s is %w: its format is version %d, and this program reads up to %d", f.Name, ErrNewer, version, f.Version)
	}
	return version, file[Size:], nil
}
