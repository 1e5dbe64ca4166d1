// Package desktop opens a real window. It is the only importer of SDL, and
// makes no decisions of its own. Call it from the main goroutine alone.
package desktop

import (
	"path/filepath"

	"kocka/internal/files"
	"kocka/internal/frontend/player"
	"kocka/internal/frontend/player/settings"
)

// OpenWindow opens the window for a cartridge with this title, as the user's settings say.
func OpenWindow(title string, notify func(message string)) (*player.Window, error) {
	options := player.Options{Title: title, Settings: settings.Default(), Notify: notify}
	if folder, err := files.UserFolder(); err == nil {
		if options.Settings, err = settings.Load(filepath.Join(folder, "settings.toml")); err != nil {
			return nil, err
		}
	}
	return player.Open(Open, options)
}
