package main

import (
	"errors"

	"github.com/urfave/cli/v2"

	"kocka/internal/player"
)

// debugInWindow takes over a console, and its window, from a plain run.
func debugInWindow(*cli.Context, *console, *player.Window) error {
	return errors.New("this build has no debugger")
}
