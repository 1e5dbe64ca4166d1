package main

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/urfave/cli/v2"

	"kocka/asm"
	"kocka/internal/debug/testrun"
	"kocka/internal/runner/launch"
)

var testCommand = &cli.Command{
	Name:      "test",
	Usage:     "run a source's test blocks",
	ArgsUsage: "SRC",
	Flags: slices.Concat([]cli.Flag{
		&cli.StringFlag{Name: "run", Usage: "run only the tests whose names match the regular expression `PATTERN`"},
		&cli.BoolFlag{Name: "cover", Usage: "show which lines the tests ran"},
		&cli.BoolFlag{Name: "verbose", Aliases: []string{"v"}, Usage: "show each test's cycles and output"},
	}, sourceFlags, bootFlags("save")),
	Action: onCart(runTests),
}

func runTests(ctx *cli.Context, config launch.Config) error {
	pattern, err := regexp.Compile(ctx.String("run"))
	if err != nil {
		return launch.Usagef("--run: %v", err)
	}
	source, err := config.LoadTests()
	if err != nil {
		return err
	}
	tests := slices.DeleteFunc(slices.Clone(source.Tests), func(test asm.Test) bool { return !pattern.MatchString(test.Name) })
	if len(tests) == 0 && ctx.IsSet("run") {
		return fmt.Errorf("no test's name matches %q", pattern)
	}
	runner, err := testrun.New(&source.Program, config.Boot)
	if err != nil {
		return err
	}
	report := testrun.Report{Out: ctx.App.Writer, Verbose: ctx.Bool("verbose"), Cover: ctx.Bool("cover"), DebugCommand: debugWords(ctx, config.Cart)}
	if report.Run(runner, tests) > 0 {
		return launch.Exit{Status: launch.StatusFailed}
	}
	return nil
}

// debugWords returns the command that debugs a test with the same settings, up to the test's name.
func debugWords(ctx *cli.Context, source string) []string {
	words := []string{"kocka", "debug", source}
	for _, name := range []string{"root", "seed", "arg", "clock"} {
		if ctx.IsSet(name) {
			words = append(words, "--"+name, ctx.String(name))
		}
	}
	for _, fault := range ctx.StringSlice("fault") {
		words = append(words, "--fault", fault)
	}
	for _, define := range ctx.StringSlice("D") {
		words = append(words, "-D", define)
	}
	return append(words, "--test")
}
