package testrun

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"kocka/cart"
	"kocka/vm/isa"
)

// FileCoverage says which of a file's lines of code the tests have run.
type FileCoverage struct {
	Name  string
	Lines int
	// Reached holds the lines that were run.
	Reached []int
	// Missed holds the lines never run, as runs that no covered line breaks.
	Missed [][]int
}

// Cover makes the runner note, from now on, which lines the tests run.
func (r *Runner) Cover() {
	r.reached = make([]bool, len(r.program.Cartridge.Code)+1)
	r.eachStatement(func(addr isa.CodeAddr, _ cart.Pos) { r.m.SetBreakpoint(addr, true) })
}

// eachStatement visits the start of each of the cartridge's own statements, except for its tests.
func (r *Runner) eachStatement(visit func(isa.CodeAddr, cart.Pos)) {
	debug := r.program.Cartridge.Debug
	for i, line := range debug.Lines {
		addr := isa.CodeAddr(i + 1)
		if len(r.program.Tests) > 0 && addr == r.program.Tests[0].Entry {
			return // the tests come last
		}
		if line.Starts && !debug.Files[line.File].Library {
			visit(addr, line.Pos)
		}
	}
}

// Coverage returns, after [Runner.Cover], a row for each file that has code.
func (r *Runner) Coverage() (files []FileCoverage) {
	debug := r.program.Cartridge.Debug
	covered := make([]map[int]bool, len(debug.Files))
	r.eachStatement(func(addr isa.CodeAddr, pos cart.Pos) {
		if covered[pos.File] == nil {
			covered[pos.File] = map[int]bool{}
		}
		covered[pos.File][pos.Line] = covered[pos.File][pos.Line] || r.reached[addr]
	})
	for i, lines := range covered {
		file, inRun := FileCoverage{Name: debug.Files[i].Name, Lines: len(lines)}, false
		for _, line := range slices.Sorted(maps.Keys(lines)) {
			if !lines[line] && !inRun {
				file.Missed = append(file.Missed, nil)
			}
			inRun = !lines[line]
			if inRun {
				file.Missed[len(file.Missed)-1] = append(file.Missed[len(file.Missed)-1], line)
			} else {
				file.Reached = append(file.Reached, line)
			}
		}
		if file.Lines > 0 {
			files = append(files, file)
		}
	}
	return files
}

// Covered returns how many lines were run.
func (f FileCoverage) Covered() int { return len(f.Reached) }

// MissedLines lists the lines never run, as "3, 10-14".
func (f FileCoverage) MissedLines() string {
	var runs []string
	for _, run := range f.Missed {
		if len(run) == 1 {
			runs = append(runs, fmt.Sprint(run[0]))
		} else {
			runs = append(runs, fmt.Sprintf("%d-%d", run[0], run[len(run)-1]))
		}
	}
	return strings.Join(runs, ", ")
}
