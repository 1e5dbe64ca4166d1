package web

import (
	"cmp"
	"fmt"
	"net/http"
	"os"
	"strconv"

	"kocka/internal/files"
	"kocka/internal/frontend/web/blank"
	"kocka/internal/runner/launch"
	"kocka/internal/runner/savefile"
)

// ExportFile writes the page of the game that c describes. Strip leaves out the debug information.
func ExportFile(c launch.Config, path string, strip bool) error {
	origin, err := c.Open()
	if err != nil {
		return err
	}
	var guard launch.Guard
	guard.Protect("the page is made from this file", append(origin.Files, c.Save)...)
	if err := guard.Claim("-o", path); err != nil {
		return err
	}
	recording, isNew := origin.Recording, c.Replay == ""
	if isNew && c.Save != "" {
		save, err := savefile.Read(c.Save)
		if _, absent := os.Stat(c.Save); err != nil || absent != nil {
			return cmp.Or(err, fmt.Errorf("%s: there is no such save", c.Save))
		}
		save = save.For(recording.Cartridge)
		recording.Boot.Save = save.Data[:]
	}
	game := blank.Game{Title: recording.Cartridge.Title, RandomSeed: isNew && !c.SeedGiven}
	if isNew && c.Boot.Defects == nil {
		game.SaveName = recording.Cartridge.ID
	}
	if game.SaveName != "" && origin.Builtin {
		game.SaveName = "builtin/" + game.SaveName
	}
	if strip {
		recording.Cartridge = recording.Cartridge.Stripped()
	}
	if game.Recording, err = recording.Encode(); err != nil {
		return err
	}
	page, err := Blank()
	if err != nil {
		return err
	}
	return files.Write(path, game.Fill(page))
}

// Lobby returns the handler of the page that joins a host's game. Anyone may
// fetch it, so it holds nothing of the cartridge. If there is no such page, the
// error says why, and so does the handler.
func Lobby() (http.Handler, error) {
	page, err := render(built, true)
	page = blank.Game{}.Fill(page)
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if err != nil {
			http.Error(w, "This host has no web player. Join it with `kocka join`.", http.StatusNotImplemented)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Content-Length", strconv.Itoa(len(page)))
		w.Header().Set("Cache-Control", "no-store")
		w.Write(page)
	}), err
}
