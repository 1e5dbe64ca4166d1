// Package starter writes the small game that a new project starts from.
package starter

import (
	_ "embed"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"kocka/cart"
	"kocka/internal/files"
	"kocka/internal/runner/capture"
	"kocka/internal/toolchain/project"
)

var (
	//go:embed template/main.kasm
	source string
	//go:embed template/art.png
	art []byte
	//go:embed template/sounds.ksound
	sounds string
)

// A File is one file of the game.
type File struct {
	Name string
	Data []byte
}

// Files returns the files of a new game with a given name, the main file first.
func Files(name string) []File {
	return []File{{project.MainFile, Named(source, name)}, {"art.png", slices.Clone(art)}, {"sounds.ksound", []byte(sounds)}}
}

// Create writes a game into a folder, which it makes if need be. It overwrites
// nothing, and if it fails it removes whatever it made.
func Create(folder string) (err error) {
	absolute, err := filepath.Abs(folder)
	if err != nil {
		return err
	}
	var made []string
	defer func() {
		if err != nil {
			for _, path := range slices.Backward(made) {
				os.Remove(path)
			}
		}
	}()
	made = missingFolders(folder)
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return files.Named(folder, err)
	}
	for _, file := range Files(filepath.Base(absolute)) {
		path := filepath.Join(folder, file.Name)
		out, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if errors.Is(err, fs.ErrExist) {
			return fmt.Errorf("%s: this is there already, so nothing was written; choose another folder", path)
		} else if err != nil {
			return files.Named(path, err)
		}
		made = append(made, path)
		_, err = out.Write(file.Data)
		if err = errors.Join(err, out.Close()); err != nil {
			return files.Named(path, err)
		}
	}
	return nil
}

// missingFolders lists the folders on the way to one that do not exist yet, outermost first.
func missingFolders(folder string) []string {
	folder = filepath.Clean(folder)
	if _, err := os.Lstat(folder); err == nil || folder == filepath.Dir(folder) {
		return nil
	}
	return append(missingFolders(filepath.Dir(folder)), folder)
}

// title is the folder's name, as far as a title can hold it.
func title(name string) string {
	return strings.ToValidUTF8(name[:min(len(name), cart.MaxTitleSize)], "")
}

// id names the save file. Where it loses some of the name's letters it gains a
// checksum, so that games named in another script do not share one save.
func id(name string) string {
	const longest, checksumSize = 32, len("-00000000")
	safe := capture.SafeName(name)
	if len(name) <= longest && !strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII }) {
		return safe
	}
	return fmt.Sprintf("%.*s-%08x", longest-checksumSize, safe, crc32.ChecksumIEEE([]byte(name)))
}
