package main

import (
	"cmp"
	"fmt"
	"text/tabwriter"

	"github.com/urfave/cli/v2"

	"kocka/asm"
	"kocka/cart"
	"kocka/internal/runner/launch"
	"kocka/internal/text/plain"
	"kocka/internal/toolchain/project"
	"kocka/vm/isa"
)

var infoCommand = &cli.Command{
	Name:      "info",
	Usage:     "show a cartridge's header, and the space that it uses",
	ArgsUsage: "CART",
	Flags:     sourceFlags,
	Action:    onCart(info),
}

var disasmCommand = &cli.Command{
	Name:      "disasm",
	Usage:     "print source that assembles to a cartridge's code, data and assets",
	ArgsUsage: "CART",
	Flags:     sourceFlags,
	Action: onCart(func(ctx *cli.Context, config launch.Config) error {
		result, err := config.Load()
		if err == nil {
			_, err = fmt.Fprint(ctx.App.Writer, asm.Disassemble(result.Cartridge))
		}
		return err
	}),
}

func info(ctx *cli.Context, config launch.Config) error {
	result, err := config.Load()
	if err != nil {
		return err
	}
	c := result.Cartridge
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

var listCommand = &cli.Command{
	Name:        "list",
	Usage:       "list the built-in cartridges",
	Description: "`kocka run NAME` plays one, and `kocka menu` shows them all in a window.",
	Action:      listCartridges,
}

func listCartridges(ctx *cli.Context) error {
	if ctx.NArg() > 0 {
		return launch.Usagef("list takes no arguments, but got %d", ctx.NArg())
	}
	builtins, err := project.Builtins()
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(ctx.App.Writer, 0, 0, 2, ' ', 0)
	for _, builtin := range builtins {
		fmt.Fprintf(table, "%s\t%s\t%s\n", builtin.Name, builtin.Cartridge.Title, builtin.Summary)
	}
	return table.Flush()
}
