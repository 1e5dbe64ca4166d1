package launch

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"kocka/internal/files"
)

// FromCartridge is the usual reason to protect a file.
const FromCartridge = "the cartridge comes from this file"

// Guard keeps a command from writing over a file that it reads, or that another
// of its outputs names. The zero value protects nothing.
type Guard struct{ inputs, outputs []guarded }

// guarded is an input with the reason to keep it, or an output with its flag.
type guarded struct{ path, label string }

// Protect notes files that the command reads.
func (g *Guard) Protect(reason string, paths ...string) {
	for _, path := range paths {
		if input := (guarded{path, reason}); !slices.Contains(g.inputs, input) {
			g.inputs = append(g.inputs, input)
		}
	}
}

// Check returns an error if writer, which is a flag or a command, may not write path.
func (g *Guard) Check(writer, path string) error {
	if path == "" || isDevice(path) {
		return nil // a device takes any number of files
	}
	for _, input := range g.inputs {
		if files.Same(input.path, path) {
			return fmt.Errorf("%s: %s, so %s does not overwrite it", path, input.label, writer)
		}
	}
	// A source may belong to the game without being read now, as one under a false `when` does.
	if _, err := os.Stat(path); err == nil && strings.EqualFold(filepath.Ext(files.Target(path)), ".kasm") {
		return fmt.Errorf("%s: this is a source file, so %s does not overwrite it", path, writer)
	}
	for _, output := range g.outputs {
		if files.Target(output.path) == files.Target(path) || files.Same(output.path, path) {
			return Usagef("%s and %s both name %s", output.label, writer, path)
		}
	}
	return nil
}

// Claim is Check for a file that is written later. It keeps the file for that flag,
// and finds a mistyped folder now, rather than when an evening's play is to be written there.
func (g *Guard) Claim(flag, path string) error {
	if path == "" || isDevice(path) {
		return nil
	}
	if err := g.Check(flag, path); err != nil {
		return err
	}
	g.outputs = append(g.outputs, guarded{path, flag})
	draft, err := files.Create(path)
	if err == nil {
		draft.Discard()
	}
	return err
}

func isDevice(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

func absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		return whole
	}
	return path
}
