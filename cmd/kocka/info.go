package main

import (
	"cmp"
	"fmt"
	"slices"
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
	row("console", "%v", c.Revision)
	space("code", len(c.Code), isa.MaxInstructions, "instructions", "")
	space("memory", len(c.Const)+c.VarSize, isa.DataSize, "bytes", fmt.Sprintf("  constant data %d, variables %d", len(c.Const), c.VarSize))
	space("save", c.SaveSize, isa.SaveSize, "bytes", "")
	space("assets", assetBytes, cart.MaxAssetTotal, "bytes", fmt.Sprintf("  count %d", len(c.Assets)))
	if c.Debug == nil {
		row("debug", "stripped")
	} else {
		tiles, detail := tilesOf(c)
		row("tiles", "%7d in the assets, and %d fit at once%s", tiles, isa.NumTiles, detail)
		row("debug", "source files %d, procs %d, symbols %d", len(c.Debug.Files), len(c.Debug.Procs), len(c.Debug.Symbols))
	}
	for bit, name := range c.Buttons {
		if name != "" {
			row("button", "%-6s %s", isa.ButtonNames[bit], plain.Line(name))
		}
	}
	return nil
}

// tilesOf counts the tiles in a cartridge's assets, and names the assets with the most.
// Only the debug information tells them from other bytes: their len counts tiles.
func tilesOf(c *cart.Cartridge) (total int, detail string) {
	const mostNamed = 3
	var sheets []cart.Symbol
	lengths := map[string]int64{}
	for _, symbol := range c.Debug.Symbols {
		lengths[symbol.Name] = symbol.Value
	}
	for _, symbol := range c.Debug.Symbols {
		tiles := lengths["len("+symbol.Name+")"]
		if symbol.Kind == cart.SymbolAsset && tiles > 0 && tiles*isa.TileSize == lengths["sizeof("+symbol.Name+")"] {
			sheets = append(sheets, cart.Symbol{Name: symbol.Name, Value: tiles})
			total += int(tiles)
		}
	}
	slices.SortStableFunc(sheets, func(a, b cart.Symbol) int { return cmp.Compare(b.Value, a.Value) })
	separator := ": "
	for _, sheet := range sheets[:min(len(sheets), mostNamed)] {
		detail += fmt.Sprintf("%s%s %d", separator, plain.Line(sheet.Name), sheet.Value)
		separator = ", "
	}
	if len(sheets) > mostNamed {
		detail += fmt.Sprintf(" and %d more", len(sheets)-mostNamed)
	}
	return total, detail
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
