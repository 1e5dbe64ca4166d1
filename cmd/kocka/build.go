package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"kocka/asm"
	"kocka/cart"
	"kocka/internal/files"
	"kocka/internal/toolchain/project"
)

func buildCommand() *cli.Command {
	return &cli.Command{
		Name:      "build",
		Usage:     "assemble a source, or a built-in name, into a cartridge file",
		ArgsUsage: "SRC",
		Flags: append([]cli.Flag{
			&cli.StringFlag{Name: "o", Aliases: []string{"output"}, Usage: "write the cartridge to `FILE`", DefaultText: "SRC's name with .k16", TakesFile: true},
			&cli.BoolFlag{Name: "strip", Usage: "leave out the debug information, and so the source"},
			&cli.StringFlag{Name: "listing", Usage: "write each line with its instructions to `FILE`", TakesFile: true},
		}, sourceFlags()...),
		Action: build,
	}
}

func build(ctx *cli.Context) error {
	result, err := loadArgument(ctx)
	if err != nil {
		return err
	}
	output, listing := ctx.String("o"), ctx.String("listing")
	if output == "" {
		output = defaultOutput(ctx.Args().First())
	}
	if filepath.Clean(output) == filepath.Clean(listing) {
		return usageError(ctx, "-o and --listing both name %s", output)
	}
	for _, path := range []string{output, listing} {
		if isSourceOf(result, path) {
			return fmt.Errorf("%s: this is one of the sources, and is not overwritten", path)
		}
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

// defaultOutput names the cartridge after its file or, for a main.kasm, its folder.
func defaultOutput(source string) string {
	if filepath.Base(source) == project.MainFile {
		source = filepath.Dir(source)
	}
	if absolute, err := filepath.Abs(source); err == nil {
		source = absolute
	}
	return strings.TrimSuffix(filepath.Base(source), filepath.Ext(source)) + ".k16"
}

func isSourceOf(result *project.Result, path string) bool {
	return result.Root != "" && slices.ContainsFunc(result.Files, func(file string) bool { return files.Same(file, path) })
}
