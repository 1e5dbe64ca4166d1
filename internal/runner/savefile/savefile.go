// Package savefile keeps a cartridge's SAVE memory on the disk.
package savefile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"

	"kocka/internal/files"
	"kocka/vm/isa"
)

// Data is the contents of SAVE.
type Data [isa.SaveSize]byte

// A file is the magic, a 16-bit version, the data, and the CRC-32 of all that.
const (
	magic      = "\x89KSV"
	version    = 1
	headerSize = len(magic) + 2
	fileSize   = headerSize + isa.SaveSize + 4
	// maxFileSize leaves room to recognise the files of later versions.
	maxFileSize = 1 << 20
)

// ErrNewer marks a save that must be left alone.
var ErrNewer = errors.New("the save is from a newer version of Kocka-16")

// Encode returns the save as a file.
func Encode(data *Data) []byte {
	file := append(binary.LittleEndian.AppendUint16([]byte(magic), version), data[:]...)
	return binary.LittleEndian.AppendUint32(file, crc32.ChecksumIEEE(file))
}

// Decode reads what Encode wrote.
func Decode(file []byte) (Data, error) {
	switch start := min(len(file), len(magic)); {
	case string(file[:start]) != magic[:start]:
		return Data{}, errors.New("the file is damaged, or is not a save")
	case len(file) >= headerSize && binary.LittleEndian.Uint16(file[len(magic):]) > version:
		return Data{}, fmt.Errorf("%w: its format is version %d, and this program reads up to %d",
			ErrNewer, binary.LittleEndian.Uint16(file[len(magic):]), version)
	case len(file) < fileSize:
		return Data{}, fmt.Errorf("the save is cut short: it has %d of its %d bytes", len(file), fileSize)
	}
	data := Data(file[headerSize:])
	if string(Encode(&data)) != string(file) {
		return Data{}, errors.New("the save is damaged: it does not match its checksum")
	}
	return data, nil
}

// DefaultPath returns where a window keeps the save of the cartridge with this
// id. Those of built-in cartridges lie apart, where no other id can reach.
func DefaultPath(id string, builtin bool) (string, error) {
	dir, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("there is no folder for saves: %w", err)
	}
	dir = filepath.Join(dir, "kocka", "saves")
	if builtin {
		dir = filepath.Join(dir, "builtin")
	}
	// The prefix keeps an id such as "nul" or "con" from naming a device on Windows.
	return filepath.Join(dir, "save-"+id+".sav"), os.MkdirAll(dir, 0o777)
}

// Read returns the save at path, or zeros if there is none. It changes nothing.
func Read(path string) (Data, error) {
	data, damage, err := read(path)
	return data, errors.Join(damage, err)
}

// Recover is like [Read], but sets a damaged save aside, tells of it, and returns zeros.
func Recover(path string, notify func(message string)) (Data, error) {
	data, damage, err := read(path)
	if damage == nil {
		return data, err
	}
	aside := unusedName(path + ".damaged")
	if err := os.Rename(path, aside); err != nil {
		return Data{}, fmt.Errorf("%w, and cannot be set aside: %w", damage, err)
	}
	notify(fmt.Sprintf("%v; it is set aside as %s, and the cartridge starts afresh", damage, aside))
	return Data{}, nil
}

func read(path string) (data Data, damage, err error) {
	file, err := files.Read(path, maxFileSize)
	if errors.Is(err, fs.ErrNotExist) {
		return Data{}, nil, nil
	} else if err != nil {
		return Data{}, nil, err
	}
	if data, err = Decode(file); errors.Is(err, ErrNewer) {
		return Data{}, nil, fmt.Errorf("%s: %w", path, err)
	} else if err != nil {
		return Data{}, fmt.Errorf("%s: %w", path, err), nil
	}
	return data, nil, nil
}

// unusedName returns path, with a number after it if a file has that name.
func unusedName(path string) string {
	name := path
	for n := 2; ; n++ {
		if _, err := os.Lstat(name); err != nil {
			return name
		}
		name = fmt.Sprintf("%s-%d", path, n)
	}
}
