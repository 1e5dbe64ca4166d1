// Package launch runs a game on a computer. It loads what a [Config] names,
// gives the runner files as its store and outputs, guards those files, and
// turns signals into an orderly end.
package launch

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"

	"kocka/asm"
	"kocka/cart"
	"kocka/internal/runner"
	"kocka/internal/text/number"
	"kocka/internal/toolchain/project"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

// Config says what to run, and what to keep of it. A path that is "" names no file.
type Config struct {
	// Cart is a built-in name, a source, a folder or a cartridge file.
	Cart   string
	Source project.Options
	// Cartridge, unless it is nil, has already been read from the file Cart.
	Cartridge *cart.Cartridge
	// Test is the name of a test of Cart, to debug in place of its main.
	Test string
	// Replay is a recording or a saved state to play in place of Cart.
	Replay string
	// Pads is a recording from which an online player takes their buttons.
	Pads string
	// Race is a run to race.
	Race string
	// Course, unless it is nil, holds the game to one run.
	Course *runner.Course

	// Boot holds the boot settings, except for the save.
	Boot vm.Boot
	// SeedGiven is set if the user chose the seed. Otherwise a window takes random ones.
	SeedGiven bool
	// Save is the save file. Without one, a window keeps the save in the user's folder.
	Save string
	// ReadOnlySave reads the save, and never writes it.
	ReadOnlySave bool

	Headless, Watch bool
	// Frames, unless it is nil, ends the game after that many frames.
	Frames *uint64

	Record, Screenshot, WAV, GIF, Profile string
}

// Texts holds the settings that users write as text, on a command line or in an editor. Of several seeds or clocks, the last counts.
type Texts struct{ Seed, Clock, Faults, Defines []string }

// Parse reads texts into the configuration, and checks the boot settings.
func (c *Config) Parse(texts Texts) (err error) {
	for _, text := range texts.Seed {
		c.SeedGiven = true
		if c.Boot.Seed, err = ParseNumber("seed", text, 0, math.MaxUint64); err != nil {
			return err
		}
	}
	c.Boot.Clock = isa.DefaultClock
	for _, text := range texts.Clock {
		clock, err := ParseNumber("clock", text, isa.MinClock, isa.MaxClock)
		if err != nil {
			return err
		}
		c.Boot.Clock = int(clock)
	}
	for _, text := range texts.Faults {
		defect, err := vm.ParseDefect(text)
		if err != nil {
			return Usagef("%v", err)
		}
		c.Boot.Defects = append(c.Boot.Defects, defect)
	}
	c.Source.Defines, err = project.ParseDefines(texts.Defines)
	if err == nil {
		err = c.Boot.Validate()
	}
	if err != nil {
		return Usagef("%v", err)
	}
	return nil
}

// ParseNumber reads a flag's value, which must lie between two limits.
func ParseNumber(flag, text string, least, greatest uint64) (uint64, error) {
	n, err := number.Uint(text)
	if err != nil || n < least || n > greatest {
		return 0, Usagef("--%s is %q; the limit is a whole number from %d to %d", flag, text, least, greatest)
	}
	return n, nil
}

// Load loads Cart, and prints its warnings.
func (c *Config) Load() (*project.Result, error) {
	if c.Cartridge != nil {
		return &project.Result{Program: asm.Program{Cartridge: c.Cartridge}, Files: []string{c.Cart}}, nil
	}
	result, err := project.Cartridge(c.Cart, c.Source)
	if err == nil {
		fmt.Fprint(os.Stderr, result.Diagnostics)
	}
	return result, err
}

// Name returns what to call a file that is made from Replay or Cart: the name of that file or, for a main.kasm, of its folder.
func (c *Config) Name() string {
	path := absolute(cmp.Or(c.Replay, c.Cart))
	if filepath.Base(path) == project.MainFile {
		path = filepath.Dir(path)
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return filepath.Base(path)
	}
	return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
}

// Origin is what a console is powered on with.
type Origin struct {
	Recording *timeline.Recording
	Builtin   bool
	// Files are those that it was read from, and those of a Cart that is named beside Replay.
	Files []string
	// Test is nil without Config.Test.
	Test *Test
}

// Open loads Replay or else Cart. So a recording still plays after its cartridge has changed or gone.
func (c *Config) Open() (Origin, error) {
	if c.Test != "" {
		return c.openTest()
	} else if c.Replay == "" {
		result, err := c.Load()
		if err != nil {
			return Origin{}, err
		}
		return c.originOf(result), nil
	}
	ignore := func(flag string, given bool) {
		if given {
			Notify(flag + " is ignored: a recording holds its own boot settings, and writes no save")
		}
	}
	ignore("--seed", c.SeedGiven)
	ignore("--arg", c.Boot.Arg != "")
	ignore("--clock", c.Boot.Clock != isa.DefaultClock)
	ignore("--save", c.Save != "")
	ignore("--fault", c.Boot.Defects != nil)
	recording, err := readRecording(c.Replay)
	origin := Origin{Recording: recording, Files: []string{c.Replay}}
	if _, missing := os.Stat(c.Cart); missing == nil { // it is not played, but an output must not replace it
		origin.Files = append(origin.Files, c.Cart)
		if result, _ := project.Cartridge(c.Cart, c.Source); result != nil {
			origin.Files = append(origin.Files, result.Files...)
		}
	}
	return origin, err
}

func (c *Config) originOf(result *project.Result) Origin {
	return Origin{Recording: &timeline.Recording{Cartridge: result.Cartridge, Boot: c.Boot}, Builtin: result.Builtin, Files: result.Files}
}
