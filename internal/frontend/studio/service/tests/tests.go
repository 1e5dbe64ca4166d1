// Package tests runs a project's tests for the studio, as kocka test does.
// The page stops a run by ending its worker.
package tests

import (
	"context"
	"fmt"
	"slices"

	"kocka/asm"
	"kocka/cart"
	"kocka/internal/debug/testrun"
	"kocka/internal/frontend/studio/service"
	"kocka/vm"
)

type runParams struct {
	// Names chooses some tests. Without any, all are run.
	Names []string `json:"names"`
}

type started struct {
	Name string `json:"name"`
}

type result struct {
	Name    string   `json:"name"`
	Failure *failure `json:"failure,omitzero"`
	// Warnings are about expects that held for a doubtful reason.
	Warnings []string `json:"warnings"`
	Output   string   `json:"output"`
	Cycles   uint64   `json:"cycles"`
	Frames   uint64   `json:"frames"`
}

type failure struct {
	// Place is the innermost line of the author's own code.
	Place   service.Place `json:"place"`
	Problem string        `json:"problem"`
	Details []string      `json:"details"`
	// Report is all that kocka test prints.
	Report string `json:"report"`
}

type coverage struct {
	Path    string `json:"path"`
	Reached []int  `json:"reached"`
	Missed  []int  `json:"missed"`
}

// Register adds tests.run, which returns the coverage. It emits tests.started and tests.result for each test.
func Register(e *service.Engine) {
	service.Handle(e, "tests.run", func(_ context.Context, p runParams) ([]coverage, error) { return run(e, p.Names) })
}

func run(e *service.Engine, names []string) (files []coverage, err error) {
	program, err := e.BuildTests()
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		if !slices.ContainsFunc(program.Tests, func(t asm.Test) bool { return t.Name == name }) {
			return nil, fmt.Errorf("the build has no test %q; is it under a false when, or in a file that is not included?", name)
		}
	}
	runner, err := testrun.New(program, vm.Boot{})
	if err != nil {
		return nil, err
	}
	runner.Cover()
	for _, test := range program.Tests {
		if len(names) == 0 || slices.Contains(names, test.Name) {
			e.Emit("tests.started", started{test.Name})
			r := runner.Run(test)
			e.Emit("tests.result", result{test.Name, failureOf(program.Cartridge.Debug, test, r), r.Warnings, string(r.Output), r.Cycles, r.Frames})
		}
	}
	for _, file := range runner.Coverage() {
		files = append(files, coverage{file.Name, file.Reached, slices.Concat(file.Missed...)})
	}
	return files, nil
}

func failureOf(debug *cart.Debug, test asm.Test, r testrun.Result) *failure {
	if r.Failure == "" {
		return nil
	}
	pos := test.Pos
	for _, addr := range r.Cause.Backtrace {
		if line, known := debug.LineAt(addr); known && !debug.Files[line.File].Library {
			pos = line.Pos
			break
		}
	}
	return &failure{service.Place{Path: debug.Files[pos.File].Name, Line: pos.Line}, r.Cause.Problem, r.Cause.Details, r.Failure}
}
