package web

import (
	"cmp"
	"fmt"
	"os"

	"kocka/internal/files"
	"kocka/internal/runner/launch"
	"kocka/internal/runner/savefile"
)

// ExportFile writes the page of the game that config describes. Strip leaves out the debug information.
func ExportFile(config launch.Config, path string, strip bool) error {
	origin, err := config.Open()
	if err != nil {
		return err
	}
	var guard launch.Guard
	guard.Protect("the page is made from this file", append(origin.Files, config.Save)...)
	if err := guard.Claim("-o", path); err != nil {
		return err
	}
	recording, isNew := origin.Recording, config.Replay == ""
	if isNew && config.Save != "" {
		save, err := savefile.Read(config.Save)
		if _, absent := os.Stat(config.Save); err != nil || absent != nil {
			return cmp.Or(err, fmt.Errorf("%s: there is no such save", config.Save))
		}
		recording.Boot.Save = save[:]
	}
	game := Game{Recording: recording, RandomSeed: isNew && !config.SeedGiven}
	if isNew && config.Boot.Defects == nil {
		game.SaveName = recording.Cartridge.ID
	}
	if game.SaveName != "" && origin.Builtin {
		game.SaveName = "builtin/" + game.SaveName
	}
	if strip {
		recording.Cartridge = recording.Cartridge.Stripped()
	}
	page, err := Export(game)
	if err != nil {
		return err
	}
	return files.Write(path, page)
}
