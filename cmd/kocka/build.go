package main

import (
	"cmp"
	"fmt"
	"os"
	"runtime"
	"slices"

	"github.com/urfave/cli/v2"

	"kocka/asm"
	"kocka/cart"
	"kocka/internal/files"
	"kocka/internal/frontend/standalone"
	"kocka/internal/frontend/web"
	"kocka/internal/runner/launch"
)

const stripUsage = "leave out the debug information, and so the source"

var buildCommand = &cli.Command{
	Name:      "build",
	Usage:     "assemble a source, or a built-in name, into a cartridge file",
	ArgsUsage: "SRC",
	Flags: append([]cli.Flag{
		&cli.StringFlag{Name: "o", Aliases: []string{"output"}, Usage: "write the cartridge to `FILE`", DefaultText: "SRC's name with .k16", TakesFile: true},
		switchFlag("strip", stripUsage),
		fileFlag("listing", "write each line with its instructions to `FILE`"),
	}, sourceFlags...),
	Action: onCart(build),
}

func build(ctx *cli.Context, config launch.Config) error {
	result, err := config.Load()
	if err != nil {
		return err
	}
	output, listing := cmp.Or(ctx.String("o"), config.Name()+".k16"), ctx.String("listing")
	var guard launch.Guard
	protect := func() { guard.Protect("this is one of the sources", result.Files...) }
	if result.Root != "" { // a cartridge file may be stripped in place
		protect()
	}
	err = guard.Claim("-o", output)
	protect()
	if err := cmp.Or(err, guard.Claim("--listing", listing)); err != nil {
		return err
	}
	c := result.Cartridge
	if ctx.Bool("strip") {
		c = c.Stripped()
	}
	file, err := cart.Encode(c)
	if err != nil {
		return fmt.Errorf("%s: %w", output, err)
	}
	if listing != "" {
		if err := files.Write(listing, []byte(asm.Listing(result.Cartridge))); err != nil {
			return err
		}
	}
	return files.Write(output, file)
}

var exportCommand = &cli.Command{
	Name:      "export",
	Usage:     "write one web page, or one executable, that plays a cartridge",
	ArgsUsage: "CART",
	Description: "The page needs no other file and no server. Without --seed it takes a new seed at each visit.\n" +
		"It keeps its save in the browser; --save gives the one that a first visit starts with.\n" +
		"With --native it writes an executable for this kind of computer, which keeps its save as `kocka run` does.",
	Flags: slices.Concat([]cli.Flag{
		&cli.StringFlag{Name: "o", Aliases: []string{"output"}, Usage: "write to `FILE`", DefaultText: "CART's name, with .html for a page", TakesFile: true},
		switchFlag("native", "write an executable, and not a page"),
		switchFlag("strip", stripUsage),
		replayFlag,
	}, bootFlags("engine"), sourceFlags),
	Action: onCart(func(ctx *cli.Context, config launch.Config) error {
		if ctx.Bool("native") {
			return standalone.Export(config, cmp.Or(ctx.String("o"), executableName(config.Name())), ctx.Bool("strip"))
		}
		return web.ExportFile(config, cmp.Or(ctx.String("o"), config.Name()+".html"), ctx.Bool("strip"))
	}),
}

func executableName(name string) string {
	if runtime.GOOS == "windows" {
		return name + ".exe"
	}
	if info, err := os.Stat(name); err == nil && info.IsDir() { // the game's own folder, most likely
		return name + "-game"
	}
	return name
}
