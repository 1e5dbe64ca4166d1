package source

import (
	"io/fs"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"

	"kocka/internal/toolchain/diag"
)

// IsSourceName reports whether a file that is found in a folder is a source. On
// other systems' disks and in archives, macOS keeps notes on x.kasm in ._x.kasm.
func IsSourceName(name string) bool {
	return strings.EqualFold(filepath.Ext(name), ".kasm") && !strings.HasPrefix(filepath.Base(name), "._")
}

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
