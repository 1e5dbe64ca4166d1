package main

import (
	"path/filepath"

	"kocka/internal/frontend/desktop"
	"kocka/internal/frontend/player"
	"kocka/internal/frontend/player/settings"
)

// openWindow opens the window for a cartridge with this title, as the user's settings say.
func openWindow(title string) (*player.Window, error) {
	options := player.Options{Title: title, Settings: settings.Default(), Notify: notify}
	if folder, err := settings.Folder(); err == nil {
		if options.Settings, err = settings.Load(filepath.Join(folder, "settings.toml")); err != nil {
			return nil, err
		}
	}
	return player.Open(desktop.Open, options)
}
