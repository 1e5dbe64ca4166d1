package main

import (
	"math"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"kocka/internal/toolchain/project"
	"kocka/vm"
	"kocka/vm/isa"
)

// bootFlags are taken wherever a console starts.
func bootFlags() []cli.Flag {
	const category = "Boot settings"
	return []cli.Flag{
		&cli.StringFlag{Category: category, Name: "seed", Usage: "seed the RANDOM port with `N`", DefaultText: "random in a window, else 0"},
		&cli.StringFlag{Category: category, Name: "arg", Usage: "put `TEXT` at BOOT_ARG"},
		&cli.StringFlag{Category: category, Name: "clock", Usage: "run `HZ` cycles a second, from 60 to 1200000000", DefaultText: "12000000"},
		&cli.StringFlag{Category: category, Name: "save", Usage: "keep SAVE in `FILE`", DefaultText: "only a window keeps saves", TakesFile: true},
		&cli.StringSliceFlag{Category: category, Name: "fault", Usage: "break a part of the console, as in `SPEC` ram:0x200:3:1"},
	}
}

// bootSettings reads the boot flags, but for --save: see openSave.
func bootSettings(ctx *cli.Context, windowed bool) (vm.Boot, error) {
	boot := vm.Boot{Arg: ctx.String("arg")}
	var err error
	if windowed {
		boot.Seed = uint64(rand.Uint32())
	}
	if boot.Seed, err = numberFlag(ctx, "seed", boot.Seed, 0, math.MaxUint64); err != nil {
		return boot, err
	}
	clock, err := numberFlag(ctx, "clock", isa.DefaultClock, isa.MinClock, isa.MaxClock)
	if err != nil {
		return boot, err
	}
	boot.Clock = int(clock)
	for _, spec := range ctx.StringSlice("fault") {
		defect, err := vm.ParseDefect(spec)
		if err != nil {
			return boot, usageError(ctx, "%v", err)
		}
		boot.Defects = append(boot.Defects, defect)
	}
	if err := boot.Validate(); err != nil {
		return boot, usageError(ctx, "%v", err)
	}
	return boot, nil
}

// numberFlag reads a string flag as a decimal or 0x number. The library's own
// number flags would read 010 as 8.
func numberFlag(ctx *cli.Context, name string, unset, least, greatest uint64) (uint64, error) {
	if !ctx.IsSet(name) {
		return unset, nil
	}
	text, base := strings.ReplaceAll(ctx.String(name), "_", ""), 10
	if strings.HasPrefix(strings.ToLower(text), "0x") {
		base = 0
	}
	n, err := strconv.ParseUint(text, base, 64)
	if err != nil || n < least || n > greatest {
		return 0, usageError(ctx, "--%s is %q; the limit is a whole number from %d to %d", name, ctx.String(name), least, greatest)
	}
	return n, nil
}

// oneArgument returns the command's only argument, which its usage calls what.
func oneArgument(ctx *cli.Context, what string) (string, error) {
	if _, err := os.Stat(project.MainFile); err == nil && ctx.NArg() == 0 && (what == "CART" || what == "SRC") {
		return "", usageError(ctx, "%s takes one %s; for the game in this folder, use `kocka %[1]s .`", ctx.Command.Name, what)
	}
	if ctx.NArg() != 1 {
		return "", usageError(ctx, "%s takes one %s, but got %d", ctx.Command.Name, what, ctx.NArg())
	}
	return ctx.Args().First(), nil
}
