// Package settings reads the player's settings file, which users edit by hand.
package settings

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"kocka/internal/files"
	"kocka/internal/frontend/player/controls"
)

const (
	version     = 1
	maxFileSize = 1 << 20
	// MaxVolume is the console's own loudness.
	MaxVolume = 100
)

// Settings holds what the file says.
type Settings struct {
	// Path is the file, or "" if there is none.
	Path string

	Scale int
	// Fit lets the picture take any size, and not only whole multiples.
	Fit        bool
	FullScreen bool
	VSync      bool
	Volume     int
	// Captures is the folder for screenshots and GIFs; "" is the current one.
	Captures   string
	GIFSeconds int
	// FirstGamepad is the pad, 1 or 2, that the first gamepad works.
	FirstGamepad int
	controls.Bindings
}

// Default returns what holds where the file is silent.
func Default() Settings {
	return Settings{Scale: 4, VSync: true, Volume: 80, GIFSeconds: 10, FirstGamepad: 1, Bindings: controls.Default()}
}

// Load reads the file at path. If there is none, it writes one with the
// defaults, for the user to edit.
func Load(path string) (Settings, error) {
	text, err := files.Read(path, maxFileSize)
	if errors.Is(err, fs.ErrNotExist) {
		s := Default()
		// On a disk that cannot be written, the defaults serve without a file.
		if os.MkdirAll(filepath.Dir(path), 0o777) == nil && files.Write(path, []byte(s.Text())) == nil {
			s.Path = path
		}
		return s, nil
	} else if err != nil {
		return Settings{}, err
	}
	return parse(path, string(text))
}
