package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/urfave/cli/v2"

	"kocka/asm"
	"kocka/internal/debug/testrun"
	"kocka/internal/runner/launch"
	"kocka/internal/text/plain"
)

func testCommand() *cli.Command {
	return &cli.Command{
		Name:      "test",
		Usage:     "run a source's test blocks",
		ArgsUsage: "SRC",
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Name: "run", Usage: "run only the tests whose names match the regular expression `PATTERN`"},
			&cli.BoolFlag{Name: "cover", Usage: "show which lines the tests ran"},
			&cli.BoolFlag{Name: "verbose", Aliases: []string{"v"}, Usage: "show each test's cycles and output"},
		}, sourceFlags(), bootFlags("save")),
		Action: onCart(runTests),
	}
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
	if ctx.Bool("cover") {
		runner.Cover()
	}
	failed := 0
	for _, test := range tests {
		result := runner.Run(test)
		printResult(ctx, test, result)
		if result.Failure != "" {
			failed++
		}
	}
	if ctx.Bool("cover") {
		printCoverage(ctx, runner.Coverage())
	}
	fmt.Fprintf(ctx.App.Writer, "%d passed, %d failed\n", len(tests)-failed, failed)
	if failed > 0 {
		return launch.Exit{Status: launch.StatusFailed}
	}
	return nil
}

func printResult(ctx *cli.Context, test asm.Test, result testrun.Result) {
	verdict, cost, details := "ok  ", "", result.Failure
	if result.Failure != "" {
		verdict = "FAIL"
	}
	if ctx.Bool("verbose") {
		cost = fmt.Sprintf(" (%d cycles, %d frames)", result.Cycles, result.Frames)
	}
	if len(result.Output) > 0 && (result.Failure != "" || ctx.Bool("verbose")) {
		details = strings.TrimSpace(details + "\noutput:\n" + plain.Text(string(result.Output)))
	}
	fmt.Fprintf(ctx.App.Writer, "%s %s%s\n", verdict, plain.Line(test.Name), cost)
	for line := range strings.Lines(details) {
		fmt.Fprintln(ctx.App.Writer, "    ", strings.TrimSuffix(line, "\n"))
	}
}

func printCoverage(ctx *cli.Context, files []testrun.FileCoverage) {
	table := tabwriter.NewWriter(ctx.App.Writer, 0, 0, 2, ' ', 0)
	defer table.Flush()
	row := func(name string, covered, lines int, missed string) {
		// Rounding down keeps 100% for when nothing is missed.
		fmt.Fprintf(table, "%s\t%5.1f%%\t%d of %d lines%s\n", plain.Line(name), float64(1000*covered/max(lines, 1))/10, covered, lines, missed)
	}
	covered, lines := 0, 0
	for _, file := range files {
		missed := ""
		if file.Missed != nil {
			missed = "; not run: " + file.MissedLines()
		}
		row(file.Name, file.Covered(), file.Lines, missed)
		covered, lines = covered+file.Covered(), lines+file.Lines
	}
	row("coverage", covered, lines, "")
}
