package savefile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"strings"

	"kocka/internal/files/header"
	"kocka/vm/isa"
)

// A file is a header, the data, from version 2 its names, and the CRC-32 of all those.
var format = header.Format{Name: "save", Magic: "\x89KSV", Version: 2}

const (
	checksumSize = 4
	minFileSize  = header.Size + isa.SaveSize + checksumSize
	maxFileSize  = 16 << 20
)

// ErrNotASave marks a file that does not start as a save does.
var ErrNotASave = errors.New("the file is damaged, or is not a save")

// Encode returns the save as a file, in the oldest version that can hold it.
func (s *Save) Encode() []byte {
	file := append(format.Begin(1), s.Data[:]...)
	if len(s.layout) > 0 || len(s.spare) > 0 {
		file = s.appendNames(append(format.Begin(2), s.Data[:]...))
	}
	return binary.LittleEndian.AppendUint32(file, crc32.ChecksumIEEE(file))
}

// Decode reads what Encode wrote.
func Decode(file []byte) (Save, error) {
	version, body, err := format.Cut(file)
	end := len(file) - checksumSize
	switch {
	case !strings.HasPrefix(format.Magic, string(file[:min(len(file), len(format.Magic))])):
		return Save{}, ErrNotASave
	case err != nil:
		return Save{}, err
	case len(file) < minFileSize:
		return Save{}, fmt.Errorf("the save is cut short: it has %d of at least %d bytes", len(file), minFileSize)
	case crc32.ChecksumIEEE(file[:end]) != binary.LittleEndian.Uint32(file[end:]):
		return Save{}, errors.New("the save is damaged: it does not match its checksum")
	case version == 1 && len(file) == minFileSize:
		return Of(body), nil
	}
	save := Of(body)
	if version != 2 || !save.readNames(body[isa.SaveSize:len(body)-checksumSize]) {
		return Save{}, errors.New("the save is damaged: its list of variables is not valid")
	}
	return save, nil
}
