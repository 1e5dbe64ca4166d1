package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"kocka/internal/files"
	"kocka/internal/frontend/web"
	"kocka/internal/runner/savefile"
	"kocka/timeline"
)

func exportCommand() *cli.Command {
	return &cli.Command{
		Name:      "export",
		Usage:     "write one web page that plays a cartridge",
		ArgsUsage: "CART",
		Description: "The page needs no other file and no server. Without --seed it takes a new seed at each visit.\n" +
			"It keeps its save in the browser; --save gives the one that a first visit starts with.",
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Name: "o", Aliases: []string{"output"}, Usage: "write the page to `FILE`", DefaultText: "CART's name with .html", TakesFile: true},
			&cli.BoolFlag{Name: "strip", Usage: "leave out the debug information, and so the source", DisableDefaultText: true},
			replayFlag(),
		}, bootFlags(), sourceFlags()),
		Action: export,
	}
}

func export(ctx *cli.Context) error {
	source, prepare := ctx.Args().First(), exportedCartridge
	if ctx.IsSet("replay") {
		source, prepare = ctx.String("replay"), exportedReplay
	}
	output := ctx.String("o")
	if output == "" {
		output = strings.TrimSuffix(defaultOutput(source), ".k16") + ".html"
	}
	game, err := prepare(ctx, output)
	if err != nil {
		return err
	}
	for _, input := range []string{source, ctx.String("save")} {
		if files.Same(input, output) {
			return fmt.Errorf("%s: the page is made from this file, so it is not overwritten", output)
		}
	}
	if ctx.Bool("strip") {
		game.Recording.Cartridge = game.Recording.Cartridge.Stripped()
	}
	page, err := web.Export(game)
	if err != nil {
		return err
	}
	return files.Write(output, page)
}

func exportedCartridge(ctx *cli.Context, output string) (game web.Game, err error) {
	boot, err := bootSettings(ctx, false)
	if err != nil {
		return game, err
	}
	result, err := loadArgument(ctx)
	if err != nil {
		return game, err
	}
	if isSourceOf(result, output) {
		return game, fmt.Errorf("%s: this is one of the sources, and is not overwritten", output)
	}
	if ctx.IsSet("save") {
		save, err := savefile.Read(ctx.String("save"))
		if _, absent := os.Stat(ctx.String("save")); err != nil || absent != nil {
			return game, cmp.Or(err, fmt.Errorf("%s: there is no such save", ctx.String("save")))
		}
		boot.Save = save[:]
	}
	game = web.Game{Recording: &timeline.Recording{Cartridge: result.Cartridge, Boot: boot}, RandomSeed: !ctx.IsSet("seed")}
	if len(boot.Defects) == 0 {
		game.SaveName = result.Cartridge.ID
	}
	if game.SaveName != "" && result.Builtin {
		game.SaveName = "builtin/" + game.SaveName
	}
	return game, nil
}

func exportedReplay(ctx *cli.Context, _ string) (web.Game, error) {
	console, err := openReplay(ctx)
	if err != nil {
		return web.Game{}, err
	}
	return web.Game{Recording: console.replay}, nil
}
