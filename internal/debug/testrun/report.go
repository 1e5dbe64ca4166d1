package testrun

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"text/tabwriter"

	"kocka/asm"
	"kocka/internal/text/plain"
)

// Report says where the results of tests are printed, and in how much detail.
type Report struct {
	Out            io.Writer
	Verbose, Cover bool
	// DebugCommand holds the words that debug a test, up to its name.
	DebugCommand []string
}

// Run runs tests, prints each result as it comes, and returns how many failed.
func (r Report) Run(runner *Runner, tests []asm.Test) (failed int) {
	if r.Cover {
		runner.Cover()
	}
	for _, test := range tests {
		result := runner.Run(test)
		r.printResult(test, result)
		if result.Failure != "" {
			failed++
		}
	}
	if r.Cover {
		r.printCoverage(runner.Coverage())
	}
	fmt.Fprintf(r.Out, "%d passed, %d failed\n", len(tests)-failed, failed)
	return failed
}

func (r Report) printResult(test asm.Test, result Result) {
	verdict, cost := "ok  ", ""
	details := strings.TrimSpace(strings.Join(result.Warnings, "\n") + "\n" + result.Failure)
	if result.Failure != "" {
		verdict = "FAIL"
	}
	if r.Verbose {
		cost = fmt.Sprintf(" (%d cycles, %d frames)", result.Cycles, result.Frames)
	}
	if len(result.Output) > 0 && (result.Failure != "" || r.Verbose) {
		details = strings.TrimSpace(details + "\noutput:\n" + plain.Text(string(result.Output)))
	}
	if result.Failure != "" && r.DebugCommand != nil {
		details += "\nto debug it: " + plain.Line(commandLine(append(slices.Clip(r.DebugCommand), test.Name)))
	}
	fmt.Fprintf(r.Out, "%s %s%s\n", verdict, plain.Line(test.Name), cost)
	for line := range strings.Lines(details) {
		fmt.Fprintln(r.Out, "    ", strings.TrimSuffix(line, "\n"))
	}
}

func (r Report) printCoverage(files []FileCoverage) {
	table := tabwriter.NewWriter(r.Out, 0, 0, 2, ' ', 0)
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

var (
	bareWord = regexp.MustCompile(`^[\w./:=+-]+$`)
	// Every common shell leaves these alone between double quotes.
	harmlessText = regexp.MustCompile(`^[\pL\pN_ ./:=+,;'()-]*$`)
)

// commandLine quotes words for a shell.
func commandLine(words []string) string {
	quoted := slices.Clone(words)
	for i, word := range words {
		if !harmlessText.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		} else if !bareWord.MatchString(word) {
			quoted[i] = `"` + word + `"`
		}
	}
	return strings.Join(quoted, " ")
}
