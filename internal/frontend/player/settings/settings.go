// Package settings reads the player's settings file, which users edit by hand.
package settings

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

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

	Scale      int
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

// Remember puts the volume and the choice of full screen into the file, where
// they differ from what it held at the start. The rest stays as the user wrote it.
func (s Settings) Remember(atStart Settings) error {
	if s.Path == "" || s.Volume == atStart.Volume && s.FullScreen == atStart.FullScreen {
		return nil
	}
	file, err := files.Read(s.Path, maxFileSize)
	if err != nil {
		return err
	}
	text := string(file)
	if s.Volume != atStart.Volume {
		text = assign(text, "volume", fmt.Sprint(s.Volume))
	}
	if s.FullScreen != atStart.FullScreen {
		text = assign(text, "full_screen", fmt.Sprint(s.FullScreen))
	}
	if _, err := parse(s.Path, text); err != nil {
		return err
	}
	return files.Write(s.Path, []byte(text))
}

var versionLine = regexp.MustCompile(`(?m)^\x{FEFF}?[ \t]*version[ \t]*=[^\r\n]*`)

// assign changes a number or a truth value, or adds it after the version.
func assign(text, name, value string) string {
	line := regexp.MustCompile(`(?m)^(\x{FEFF}?[ \t]*` + name + `[ \t]*=[ \t]*)\w+`)
	if line.MatchString(text) {
		return line.ReplaceAllString(text, "${1}"+value)
	}
	return versionLine.ReplaceAllString(text, "${0}\n"+name+" = "+value)
}
