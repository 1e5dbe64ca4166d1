package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/urfave/cli/v2"

	"kocka/cart"
	"kocka/internal/toolchain/project"
)

// sourceFlags are taken wherever a source is assembled.
func sourceFlags() []cli.Flag {
	const category = "Assembling"
	return []cli.Flag{
		&cli.StringSliceFlag{Category: category, Name: "D", Usage: "define a constant, as `NAME=VALUE`"},
		&cli.StringFlag{Category: category, Name: "root", Usage: "let the source read any file inside `DIR`", DefaultText: "the main file's folder", TakesFile: true},
	}
}

// sourceOptions reads the source flags.
func sourceOptions(ctx *cli.Context) (project.Options, error) {
	defines, err := project.ParseDefines(ctx.StringSlice("D"))
	if err != nil {
		return project.Options{}, usageError(ctx, "%v", err)
	}
	return project.Options{Root: ctx.String("root"), Defines: defines}, nil
}

// loadArgument loads the command's one CART argument, and prints its warnings.
func loadArgument(ctx *cli.Context) (*project.Result, error) {
	name, err := oneArgument(ctx, cmp.Or(ctx.Command.ArgsUsage, "CART"))
	if err != nil {
		return nil, err
	}
	options, err := sourceOptions(ctx)
	if err != nil {
		return nil, err
	}
	return loadCartridge(name, options)
}

func loadCartridge(name string, options project.Options) (*project.Result, error) {
	result, err := project.Cartridge(name, options)
	if _, isSource := errors.AsType[*project.SourceError](err); isSource {
		return result, &exitError{statusBadFile, err.Error()}
	} else if err == nil {
		fmt.Fprint(os.Stderr, result.Diagnostics)
	}
	return result, err
}

// openCartridge is loadArgument for a command that needs only the cartridge, and whether it is built in.
func openCartridge(ctx *cli.Context) (c *cart.Cartridge, builtin bool, err error) {
	result, err := loadArgument(ctx)
	if err != nil {
		return nil, false, err
	}
	return result.Cartridge, result.Builtin, checkOutputs(ctx, result.Files, consoleOutputs...)
}
