// Package capture writes what a console shows and plays to files.
package capture

import (
	"bytes"
	"image/png"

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
