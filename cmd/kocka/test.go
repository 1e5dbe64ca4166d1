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
	config.Source.Tests = true
	source, err := config.Load()
	if err != nil {
		return err
	} else if source.Directives == nil {
		return fmt.Errorf("%s: a cartridge file holds no tests; name its source", config.Cart)
	}
	tests := slices.DeleteFunc(slices.Clone(source.Tests), func(test asm.Test) bool { return !pattern.MatchString(test.Name) })
	if len(tests) == 0 && ctx.IsSet("run") {
		return fmt.Errorf("no test's name matches %q", pattern)
	}
	runner, err := testrun.New(&source.Program, config.Boot)
	if err != nil {
		return err
	}
	report := testrun.Report{Out: ctx.App.Writer, Verbose: ctx.Bool("verbose"), Cover: ctx.Bool("cover")}
	if report.Run(runner, tests) > 0 {
		return launch.Exit{Status: launch.StatusFailed}
	}
	return nil
}
