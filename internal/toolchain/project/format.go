package project

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"kocka/asm"
	"kocka/internal/files"
	"kocka/internal/toolchain/source"
	"kocka/internal/toolchain/syntax"
)

// IsSource reports whether a file's name is that of a source. The ._ files in which macOS keeps attributes are not.
func IsSource(path string) bool {
	return strings.EqualFold(filepath.Ext(path), ".kasm") && !strings.HasPrefix(filepath.Base(path), "._")
}

// Includes returns the paths that a source's includes would have beside it, under any when.
func Includes(path, text string) (paths []string) {
	for s := range syntax.Parse(text).All {
		if s.Kind == syntax.Include && !s.Bad {
			paths = append(paths, filepath.Join(filepath.Dir(path), filepath.FromSlash(s.Args[0].Name.Text)))
		}
	}
	return paths
}

// Format is [asm.Format] for a file on disk. It also keeps the case of the
// mnemonics if a source beside or above the file includes it, and so may bring macros.
func Format(path string, text []byte) ([]byte, asm.Diagnostics) {
	return FormatPart(path, text, func() bool { return isIncluded(path) })
}

// FormatPart is [Format] for a file anywhere. It asks whether another includes it only if that matters.
func FormatPart(path string, text []byte, included func() bool) ([]byte, asm.Diagnostics) {
	formatted, diagnostics := asm.Format(path, text)
	if diagnostics != nil || string(formatted) == string(text) {
		return formatted, diagnostics
	}
	if careful, _ := syntax.Format(string(text), true); careful != string(formatted) && included() {
		return []byte(careful), nil
	}
	return formatted, nil
}

func isIncluded(path string) bool {
	path, _ = filepath.Abs(path) // without a working folder there is nothing to find
	for inner, folder := path, filepath.Dir(path); folder != inner; inner, folder = folder, filepath.Dir(folder) {
		entries, _ := os.ReadDir(folder) // a folder that cannot be read has no sources
		for _, entry := range entries {
			if other := filepath.Join(folder, entry.Name()); IsSource(other) && entry.Type().IsRegular() {
				text, _ := files.Read(other, source.MaxFileSize)
				if strings.Contains(string(text), filepath.Base(path)) && slices.Contains(Includes(other, string(text)), path) {
					return true
				}
			}
		}
	}
	return false
}
