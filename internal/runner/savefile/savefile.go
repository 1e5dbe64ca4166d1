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
	"strings"

	"kocka/internal/files"
	"kocka/internal/files/header"
	"kocka/vm/isa"
)

// Data is the contents of SAVE.
type Data [isa.SaveSize]byte

// A file is a header, the data, and the CRC-32 of both.
var format = header.Format{Name: "save", Magic: "\x89KSV", Version: 1}

const (
	fileSize = header.Size + isa.SaveSize + 4
	// maxFileSize leaves room to recognise the files of later versions.
	maxFileSize = 1 << 20
)

// ErrNotASave marks a file that does not start as a save does.
var ErrNotASave = errors.New("the file is damaged, or is not a save")

// Encode returns the save as a file.
func Encode(data *Data) []byte {
	file := append(format.Begin(format.Version), data[:]...)
	return binary.LittleEndian.AppendUint32(file, crc32.ChecksumIEEE(file))
}

// Decode reads what Encode wrote.
func Decode(file []byte) (Data, error) {
	_, body, err := format.Cut(file)
	switch {
	case !strings.HasPrefix(format.Magic, string(file[:min(len(file), len(format.Magic))])):
		return Data{}, ErrNotASave
	case err != nil:
		return Data{}, err
	case len(file) < fileSize:
		return Data{}, fmt.Errorf("the save is cut short: it has %d of its %d bytes", len(file), fileSize)
	}
	data := Data(body)
	if string(Encode(&data)) != string(file) {
		return Data{}, errors.New("the save is damaged: it does not match its checksum")
	}
	return data, nil
}

// DefaultPath returns where a window keeps the save of the cartridge with this
// id. Those of built-in cartridges lie apart, where no other id can reach.
func DefaultPath(id string, builtin bool) (string, error) {
	dir, err := files.UserFolder()
	if err != nil {
		return "", fmt.Errorf("there is no folder for saves: %w", err)
	}
	dir = filepath.Join(dir, "saves")
	if builtin {
		dir = filepath.Join(dir, "builtin")
	}
	// The prefix keeps an id such as "nul" or "con" from naming a device on Windows.
	return filepath.Join(dir, "save-"+id+".sav"), os.MkdirAll(dir, 0o777)
}

// Read returns the save at path, or zeros if there is none. It changes nothing.
func Read(path string) (Data, error) {
	file, err := files.Read(path, maxFileSize)
	if errors.Is(err, fs.ErrNotExist) {
		return Data{}, nil
	} else if err != nil {
		return Data{}, err
	}
	data, err := Decode(file)
	if err != nil && !errors.Is(err, header.ErrNewer) {
		err = damage{err}
	}
	return data, files.Named(path, err)
}

// damage is the error of a file that was read, but holds no save.
type damage struct{ error }

func (d damage) Unwrap() error { return d.error }

// Recover is like [Read], but sets a damaged save aside, says so, and returns zeros.
func Recover(path string, notify func(message string)) (Data, error) {
	data, err := Read(path)
	if _, damaged := errors.AsType[damage](err); !damaged {
		return data, err
	}
	aside := unusedName(path + ".damaged")
	if stuck := os.Rename(path, aside); stuck != nil {
		return Data{}, fmt.Errorf("%w, and cannot be set aside: %w", err, stuck)
	}
	notify(fmt.Sprintf("%v; it is set aside as %s, and the cartridge starts without a save", err, aside))
	return Data{}, nil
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
