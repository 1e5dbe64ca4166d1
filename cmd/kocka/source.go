package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"kocka/cart"
	"kocka/internal/files"
)

// sourceFlags are taken wherever a source is assembled.
func sourceFlags() []cli.Flag { return nil }

// openCartridge loads the command's one CART argument, and reports whether it is built in.
func openCartridge(ctx *cli.Context) (c *cart.Cartridge, builtin bool, err error) {
	path, err := oneArgument(ctx, "CART")
	if err != nil {
		return nil, false, err
	}
	file, err := files.Read(path, cart.MaxFileSize)
	if err != nil {
		return nil, false, err
	}
	if c, err = cart.Decode(file); err != nil {
		return nil, false, fmt.Errorf("%s: %w", path, err)
	}
	return c, false, nil
}
