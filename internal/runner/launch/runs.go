package launch

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"kocka/cart"
	"kocka/internal/files"
	"kocka/internal/runner/runs"
	"kocka/roms"
	"kocka/timeline"
)

// shelfRoom is how many bytes one cartridge's kept runs may take.
const shelfRoom = 16 << 20

// shelf returns where a window keeps a cartridge's runs, or nil for nowhere.
func (c *Config) shelf(origin Origin) *runs.Shelf {
	folder, err := files.UserFolder()
	if err != nil || c.Headless || c.Replay != "" || c.Test != "" {
		return nil
	}
	return &runs.Shelf{Store: runFolder(filepath.Join(folder, "runs", c.keptName(origin, ""))), Room: shelfRoom}
}

// runFolder is a [runs.Store].
type runFolder string

func (f runFolder) path(name string) string { return filepath.Join(string(f), name) }

func (f runFolder) Names() ([]string, error) {
	return fs.Glob(os.DirFS(string(f)), "[0-9]*-????????"+runs.Extension) // other files are the user's
}

func (f runFolder) Read(name string) ([]byte, error) { return files.Read(f.path(name), shelfRoom) }

func (f runFolder) Write(name string, file []byte) error {
	if err := os.MkdirAll(string(f), 0o777); err != nil {
		return err
	}
	return files.Write(f.path(name), file)
}

func (f runFolder) Remove(name string) error {
	if err := os.Remove(f.path(name)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// ReadRun reads a run's file, or the last run of a recording, and verifies it.
func ReadRun(path string) (*runs.Run, error) {
	file, err := files.Read(path, timeline.MaxRecordingSize)
	if err != nil {
		return nil, err
	}
	run, err := runs.Open(file, nil)
	if err == nil && runs.IsRun(file) { // a recording has just been replayed
		err = run.Verify(nil)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return run, nil
}

// readRecording reads a recording or a saved state, or the recording in a run's file.
func readRecording(path string) (*timeline.Recording, error) {
	file, err := files.Read(path, timeline.MaxRecordingSize)
	if err != nil || !runs.IsRun(file) {
		return timeline.ReadFile(path)
	}
	run, err := runs.Decode(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return run.Recording, nil
}

// readRace reads the run to race. Without a Cart, it chooses the built-in cartridge with the run's id, or else the run's own.
func (c *Config) readRace() (*runs.Run, error) {
	if c.Replay != "" || c.Headless || c.SeedGiven || c.Boot.Arg != "" {
		return nil, Usage("--race does not go with --replay, --headless, --seed or --arg: it plays the run's own mode and seed in a window")
	}
	rival, err := ReadRun(c.Race)
	if err != nil || c.Cart != "" {
		return rival, err
	}
	c.Cart = rival.Recording.Cartridge.ID
	if _, isBuiltin := roms.Source(c.Cart); !isBuiltin {
		c.Cart, c.Cartridge, c.ReadOnlySave = c.Race, rival.Recording.Cartridge, true
	}
	return rival, nil
}

// SameProgram reports whether two cartridges differ at most in their debug information.
func SameProgram(a, b *cart.Cartridge) bool {
	fileA, errA := cart.Encode(a.Stripped())
	fileB, errB := cart.Encode(b.Stripped())
	return errA == nil && errB == nil && bytes.Equal(fileA, fileB)
}
