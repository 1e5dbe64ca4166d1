package play

import (
	"kocka/internal/frontend/desktop"
	"kocka/internal/frontend/menu"
	"kocka/internal/frontend/player"
	"kocka/internal/runner/launch"
	"kocka/internal/toolchain/project"
)

// Menu lets the player pick built-in cartridges and play them, until they close the window.
func Menu() error {
	window, err := desktop.OpenWindow("", launch.Notify)
	if err != nil {
		return err
	}
	defer window.Close()
	return playFromMenu(window, "tetris")
}

// playFromMenu starts with the menu at the cartridge of this name.
func playFromMenu(window *player.Window, name string) error {
	games, err := project.Builtins()
	if err != nil {
		return err
	}
	for !window.Closed() {
		name = menu.Choose(window, games, name)
		if name == "" {
			break
		}
		config := launch.Config{Cart: name}
		if err := config.Parse(launch.Texts{}); err != nil {
			return err
		}
		run, err := launch.Start(config)
		if err != nil {
			return err
		}
		if toMenu, err := playInWindow(run, window, true); !toMenu {
			return err
		}
	}
	return nil
}
