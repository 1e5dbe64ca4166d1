package source

import (
	"bytes"
	"errors"
	"io/fs"

	"golang.org/x/text/unicode/norm"

	"kocka/internal/toolchain/diag"
)

// IsAppleDouble reports whether data is that of a file ._x.kasm, in which macOS
// keeps the attributes of x.kasm in archives and on other systems' disks.
func IsAppleDouble(data []byte) bool { return bytes.HasPrefix(data, []byte("\x00\x05\x16\x07")) }

// ErrAppleDouble says what such a file is.
var ErrAppleDouble = errors.New("it is no source, but a file in which macOS keeps the attributes of the one without ._ in its name; it can be deleted")

// Stored returns a file's name as the project stores it. An accent may be part
// of its letter or a separate character, and only macOS takes the two as the same.
func (s *Set) Stored(name diag.Path) diag.Path {
	composed, decomposed := norm.NFC.String(name.Name), norm.NFD.String(name.Name)
	if composed == decomposed || name.Library {
		return name
	}
	for _, form := range []string{name.Name, composed, decomposed} {
		if _, err := fs.Stat(s.project, form); err == nil {
			return diag.Path{Name: form}
		}
	}
	return name
}
