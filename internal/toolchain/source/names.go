package source

import (
	"errors"
	"io/fs"

	"golang.org/x/text/unicode/norm"

	"kocka/internal/toolchain/diag"
)

// appleDouble starts the file ._x.kasm, in which macOS keeps the attributes of x.kasm in archives and on other systems' disks.
const appleDouble = "\x00\x05\x16\x07"

var errAppleDouble = errors.New("it is no source, but a file in which macOS keeps the attributes of the one without ._ in its name; it can be deleted")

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
