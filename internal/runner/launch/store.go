package launch

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"

	"kocka/cart"
	"kocka/internal/files"
	"kocka/internal/runner"
	"kocka/internal/runner/capture"
	"kocka/internal/runner/savefile"
	"kocka/timeline"
)

// store returns the files in which a game keeps its save and its states. Only a window uses the user's folder.
func (c *Config) store(origin Origin, tell func(message string)) runner.Store {
	store := runner.Store{SaveByID: c.Save == "" && !c.Headless && c.Pads == ""}
	store.OpenSave = func(cartridge *cart.Cartridge, writable bool) (savefile.Save, runner.Keeper, error) {
		id, path := cartridge.ID, c.Save
		if store.SaveByID && id != "" {
			path = defaultSave(id, origin.Builtin)
		}
		if path == "" || !writable || c.ReadOnlySave {
			return ReadSave(path, cartridge), nil, nil
		}
		if _, err := savefile.Read(path); errors.Is(err, savefile.ErrNotASave) && !store.SaveByID {
			return savefile.Save{}, nil, fmt.Errorf("%w; --save leaves it as it is", err)
		}
		save, err := savefile.Recover(path, Notify)
		if err != nil {
			return savefile.Save{}, nil, err
		}
		save = save.For(cartridge)
		return save, savefile.Keep(path, save, tell), nil
	}
	if folder, err := files.UserFolder(); err == nil && !c.Headless {
		store.Slots = slots(filepath.Join(folder, "states", c.keptName(origin, "state-")))
	}
	return store
}

// defaultSave returns where a window keeps the save of a cartridge, or "" for nowhere.
func defaultSave(id string, builtin bool) string {
	path, err := savefile.DefaultPath(id, builtin)
	if err != nil {
		Notify(fmt.Sprintf("%v; nothing will be saved", err))
		return ""
	}
	return path
}

// ReadSave returns a save that will not be written. If there is none that it can read, it returns zeros.
func ReadSave(path string, c *cart.Cartridge) savefile.Save {
	save, err := savefile.Read(path)
	if err != nil {
		Notify(fmt.Sprintf("%v; the cartridge starts without a save", err))
	}
	return save.For(c)
}

// keptName keeps the saved states and the runs of different cartridges apart: by their id, as saves are, or else by their path.
func (c *Config) keptName(origin Origin, idPrefix string) string {
	if origin.Builtin {
		return filepath.Join("builtin", c.Cart)
	}
	if id := origin.Recording.Cartridge.ID; id != "" && c.Replay == "" {
		return idPrefix + id
	}
	path := absolute(cmp.Or(c.Replay, c.Cart))
	return filepath.Join("by-path", fmt.Sprintf("%s-%08x", capture.SafeName(filepath.Base(path)), crc32.ChecksumIEEE([]byte(path))))
}

// slots is the path of a game's saved states, without the slot and the extension.
type slots string

func (s slots) path(slot int) string { return fmt.Sprintf("%s-%d.kstate", s, slot) }

func (s slots) Read(slot int) (*timeline.Recording, error) { return timeline.ReadFile(s.path(slot)) }

func (s slots) Write(slot int, state *timeline.Recording) error {
	if err := os.MkdirAll(filepath.Dir(string(s)), 0o777); err != nil {
		return err
	}
	return state.WriteFile(s.path(slot))
}

func (s slots) Describe(slot int) string {
	info, err := os.Stat(s.path(slot))
	if err != nil {
		return "is empty"
	}
	return "is from " + info.ModTime().Format("2 Jan 15:04")
}
