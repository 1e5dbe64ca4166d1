package main

import (
	"cmp"
	"fmt"

	"github.com/urfave/cli/v2"

	"kocka/cart"
	"kocka/internal/text/plain"
	"kocka/vm/isa"
)

func infoCommand() *cli.Command {
	return &cli.Command{
		Name:      "info",
		Usage:     "show a cartridge's header, and the space that it uses",
		ArgsUsage: "CART",
		Flags:     sourceFlags(),
		Action:    info,
	}
}

func info(ctx *cli.Context) error {
	c, _, err := openCartridge(ctx)
	if err != nil {
		return err
	}
	row := func(name, format string, args ...any) {
		fmt.Fprintf(ctx.App.Writer, "%-7s %s\n", name, fmt.Sprintf(format, args...))
	}
	space := func(name string, used, limit int, unit, detail string) {
		row(name, "%7d of %7d %-12s %3d%%%s", used, limit, unit, (100*used+limit-1)/limit, detail)
	}
	assetBytes := 0
	for _, asset := range c.Assets {
		assetBytes += len(asset)
	}
	row("title", "%s", cmp.Or(plain.Line(c.Title), "(none)"))
	row("id", "%s", cmp.Or(c.ID, "(none)"))
	space("code", len(c.Code), isa.MaxInstructions, "instructions", "")
	space("memory", len(c.Const)+c.VarSize, isa.DataSize, "bytes", fmt.Sprintf("  constant data %d, variables %d", len(c.Const), c.VarSize))
	space("save", c.SaveSize, isa.SaveSize, "bytes", "")
	space("assets", assetBytes, cart.MaxAssetTotal, "bytes", fmt.Sprintf("  count %d", len(c.Assets)))
	if c.Debug == nil {
		row("debug", "stripped")
	} else {
		row("debug", "source files %d, procs %d, symbols %d", len(c.Debug.Files), len(c.Debug.Procs), len(c.Debug.Symbols))
	}
	return nil
}
