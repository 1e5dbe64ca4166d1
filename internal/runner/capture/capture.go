// Package capture writes what a console shows and plays to files.
package capture

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"kocka/internal/files"
	"kocka/vm"
)

// Screenshot writes the console's picture as a PNG of 320×180.
func Screenshot(m *vm.Machine, path string) error {
	var picture vm.Picture
	m.Draw(&picture)
	return PNG(&picture, path)
}

// PNG writes a picture.
func PNG(picture *vm.Picture, path string) error {
	var file bytes.Buffer
	if err := png.Encode(&file, picture.Image()); err != nil {
		return err
	}
	return files.Write(path, file.Bytes())
}

var notInNames = regexp.MustCompile(`[^a-z0-9_-]+`)

// SafeName turns a cartridge's text into something to start a file's name with.
func SafeName(text string) string {
	name := notInNames.ReplaceAllString(strings.ToLower(text), "-")
	return cmp.Or(strings.Trim(name[:min(len(name), 32)], "-"), "kocka")
}

// WriteNew has write make the first of name-001, name-002 and so on that the
// folder does not hold, and returns its path. It overwrites nothing, even if
// another program is doing the same.
func WriteNew(folder, name, extension string, write func(path string) error) (string, error) {
	if err := os.MkdirAll(filepath.Clean(folder), 0o777); err != nil {
		return "", err
	}
	for n := 1; ; n++ {
		path := filepath.Join(folder, fmt.Sprintf("%s-%03d%s", SafeName(name), n, extension))
		claim, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if errors.Is(err, fs.ErrExist) {
			continue
		} else if err != nil {
			return "", err
		}
		claim.Close()
		if err := write(path); err != nil {
			os.Remove(path)
			return "", err
		}
		return path, nil
	}
}
