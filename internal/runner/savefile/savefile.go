// Package savefile keeps a cartridge's SAVE memory: its file, its way from one
// build into another, and what happens when two games write it.
package savefile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"kocka/internal/files"
	"kocka/internal/files/header"
)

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

// Read returns the save at path, or zeros if there is none or the file is empty. It changes nothing.
func Read(path string) (Save, error) {
	file, err := files.Read(path, maxFileSize)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(file) == 0 {
		return Save{}, nil
	} else if err != nil {
		return Save{}, err
	}
	save, err := Decode(file)
	if err != nil && !errors.Is(err, header.ErrNewer) {
		err = damage{err}
	}
	return save, files.Named(path, err)
}

// damage is the error of a file that was read, but holds no save.
type damage struct{ error }

func (d damage) Unwrap() error { return d.error }

// Recover is like [Read], but sets a damaged save aside, says so, and returns zeros.
func Recover(path string, notify func(message string)) (Save, error) {
	save, err := Read(path)
	if _, damaged := errors.AsType[damage](err); !damaged {
		return save, err
	}
	aside := unusedName(path + ".damaged")
	if stuck := os.Rename(path, aside); stuck != nil {
		return Save{}, fmt.Errorf("%w, and cannot be set aside: %w", err, stuck)
	}
	notify(fmt.Sprintf("%v; it is set aside as %s, and the cartridge starts without a save", err, aside))
	return Save{}, nil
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
