// Package project turns the CART argument of a command into a cartridge.
package project

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"unicode/utf8"

	"kocka/asm"
	"kocka/cart"
	"kocka/internal/files"
	"kocka/internal/text/spelling"
	"kocka/roms"
	"kocka/timeline"
)

// MainFile is the source that a folder, or a built-in cartridge, starts from.
const MainFile = "main.kasm"

// prebuilt holds the built-in cartridges as files, if this program was built with them.
var prebuilt embed.FS

// headroom is memory that a build holds and never touches. Nearly all that a build
// allocates lives to its end, and this saves the collections while the heap is small.
const headroom = 12 << 20

// Options says how a source is assembled.
type Options struct {
	// Root is the project's folder; by default, that of the main file.
	Root    string
	Defines map[string]int64
	// Tests keeps the test blocks.
	Tests bool
	// Twin asks for the twin that hot reload needs.
	Twin bool
}

// Result is a cartridge, and where it came from.
type Result struct {
	// Program has only its Cartridge if that came from a .k16 file. Its
	// diagnostics name their files as the user would, from the working folder.
	asm.Program
	Builtin bool
	// Root is the folder that the names in the debug information start from. It
	// is empty for a built-in cartridge and for a .k16 file.
	Root string
	// Files are the paths on disk whose change could change the result.
	Files []string
}

// SourceError is the failure of a source with errors.
type SourceError struct{ Diagnostics asm.Diagnostics }

func (e *SourceError) Error() string { return strings.TrimSuffix(e.Diagnostics.String(), "\n") }

// Cartridge loads a built-in name, a .kasm file, a folder with a main.kasm, or a
// .k16 file. A built-in name wins over a file; "./tetris" is the file. With a
// [SourceError] it still returns a Result, for its Files.
func Cartridge(name string, options Options) (*Result, error) {
	if source, isBuiltin := roms.Source(name); isBuiltin {
		result := &Result{Builtin: true}
		if file, err := prebuilt.ReadFile("built/" + name + ".k16"); err == nil && len(options.Defines) == 0 && !options.Tests {
			result.Cartridge, err = cart.Decode(file)
			return result, err
		}
		return result, result.assemble(source, MainFile, options)
	}
	info, err := os.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist) && filepath.Base(name) == name && filepath.Ext(name) == "":
		return nil, fmt.Errorf("%s: there is no such file, and no such built-in cartridge%s", name, spelling.Hint(name, roms.Names()))
	case err == nil && info.IsDir():
		return fromSource(filepath.Join(name, MainFile), options)
	case strings.EqualFold(filepath.Ext(name), ".kasm"):
		return fromSource(name, options)
	}
	data, err := files.Read(name, cart.MaxFileSize)
	if err != nil {
		return nil, err
	}
	result := &Result{Files: []string{name}}
	if result.Cartridge, err = cart.Decode(data); err != nil {
		if timeline.IsRecording(data) {
			err = errors.New("this is a recording or a saved state, not a cartridge; --replay opens it")
		} else if len(data) > 0 && utf8.Valid(data) {
			err = fmt.Errorf("%w; the name of a source ends in .kasm", err)
		}
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return result, nil
}

func fromSource(path string, options Options) (*Result, error) {
	folder, main, err := locate(path, options.Root)
	if err != nil {
		return nil, err
	}
	project, err := OpenProject(folder)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	defer project.Close()
	result := &Result{Root: folder}
	err = result.assemble(project, main, options)
	for _, input := range result.Inputs {
		result.Files = append(result.Files, result.Path(input))
	}
	return result, err
}

// locate returns a project's folder, and its main file's name from there.
func locate(path, root string) (folder, main string, err error) {
	if root == "" {
		return filepath.Dir(path), filepath.Base(path), nil
	}
	absoluteRoot, rootErr := filepath.Abs(root)
	absolutePath, pathErr := filepath.Abs(path)
	if err := errors.Join(rootErr, pathErr); err != nil {
		return "", "", err
	}
	if main, err = filepath.Rel(absoluteRoot, absolutePath); err != nil || !filepath.IsLocal(main) {
		return "", "", fmt.Errorf("%s: the file lies outside the project's root, %s", path, root)
	}
	return root, filepath.ToSlash(main), nil
}

func (r *Result) assemble(source fs.FS, main string, options Options) error {
	defer runtime.KeepAlive(make([]byte, headroom))
	r.Program = *asm.Build(source, main, asm.Options{Library: roms.Library, Defines: options.Defines, Tests: options.Tests, Twin: options.Twin})
	rename := func(l *asm.Location) {
		if !l.Library {
			l.File = r.Path(l.File)
		}
	}
	for i := range r.Diagnostics {
		d := &r.Diagnostics[i]
		rename(&d.Location)
		for j := range d.Notes {
			rename(&d.Notes[j].Location)
		}
	}
	if r.Cartridge == nil {
		return &SourceError{r.Diagnostics}
	}
	return nil
}

// Path returns the path, from the working folder, of a file of the project.
func (r *Result) Path(name string) string { return filepath.Join(r.Root, filepath.FromSlash(name)) }
