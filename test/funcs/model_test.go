package funcs

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"kocka/inspect"
	"kocka/test/harness"
	"kocka/vm"
	"kocka/vm/isa"
)

var keep = flag.String("keep", "", "write the source of each program that fails to this `folder`")

// forEachProgram runs a test on some seeds. To repeat one, use -run 'NAME/^SEED$' with KOCKA_PROVE=1.
func forEachProgram(t *testing.T, count int, test func(t *testing.T, p program, console *harness.Console)) {
	t.Parallel()
	for seed := range uint64(count) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			p := generate(seed)
			t.Cleanup(func() {
				if t.Failed() && *keep != "" {
					t.Log(os.WriteFile(filepath.Join(*keep, fmt.Sprint(seed, ".kasm")), []byte(p.source), 0o666))
				}
			})
			test(t, p, harness.Start(t, harness.Source(p.source).Cartridge(t), vm.Boot{Clock: isa.MaxClock}))
		})
	}
}

func TestRandomProgramsGiveWhatTheModelGives(t *testing.T) {
	forEachProgram(t, harness.Effort(300, 10_000), func(t *testing.T, p program, console *harness.Console) {
		var model run
		divides := p.play(&model)
		for !console.Ended() && console.Frame < 10 {
			console.RunFrame(vm.Pads{})
		}
		got, want := strings.Split(console.Printed.String(), "\n"), strings.Split(model.printed.String(), "\n")
		for i := range min(len(got), len(want)) - 1 {
			if got[i] != want[i] {
				t.Fatalf("line %d of the output, from line %d of the source, is %s, want %s", i+1, p.printedBy(i), got[i], want[i])
			}
		}
		if fault := console.Fault(); fault != nil && !(divides && fault.Cause == vm.DivisionByZero) {
			t.Fatal(inspect.FaultReport(console.Cartridge(), fault))
		}
		if len(got) != len(want) || !console.Ended() || divides != (console.Fault() != nil) {
			t.Fatalf("%d lines were printed, want %d; the model divides by zero: %t", len(got)-1, len(want)-1, divides)
		}
	})
}

// printedBy returns the last line of source that the model starts before it prints a line, counted from 0.
func (p program) printedBy(printed int) (source int) {
	var model run
	model.visit = func(line int) {
		if strings.Count(model.printed.String(), "\n") <= printed {
			source = line
		}
	}
	p.play(&model)
	return source
}

func TestTheDebuggerShowsTheModelsLocalsAtEachLine(t *testing.T) {
	forEachProgram(t, harness.Effort(30, 1000), func(t *testing.T, p program, console *harness.Console) {
		debug, starts := console.Cartridge().Debug, map[int]bool{}
		for _, line := range debug.Lines {
			if line.File == 0 && line.Starts {
				starts[line.Line] = true
			}
		}
		var model run
		model.visit = func(line int) {
			if starts[line] { // a line such as x = x needs no instruction
				runToLine(t, console, line)
				compareLocals(t, line, model.frames, inspect.Globals(console.Machine).Innermost())
				console.Step(vm.Pads{})
			}
		}
		p.play(&model)
	})
}

func runToLine(t *testing.T, console *harness.Console, want int) {
	for !console.Ended() {
		if line, _ := console.Cartridge().Debug.LineAt(console.PC); line.File == 0 && line.Line == want && line.Starts {
			return
		}
		console.Step(vm.Pads{})
	}
	t.Fatalf("the program ends before it comes to line %d", want)
}

// compareLocals goes through every call, from the innermost.
func compareLocals(t *testing.T, line int, frames []frame, scope inspect.Scope) {
	for depth := len(frames) - 1; depth >= 0; depth-- {
		if strings.HasPrefix(scope.Proc.Name, "via_") {
			scope, _ = scope.Caller()
		}
		for name, want := range frames[depth] {
			// The debugger's arithmetic never wraps, so this is exact for a real too.
			query, wanted := fmt.Sprintf("%s * %d == %d", name, one, want.scaled()), fmt.Sprint(want)
			if name == "thing" {
				query = fmt.Sprintf("&thing.a_sword == &things[%d].a_sword", want.n)
			}
			if got, err := scope.Evaluate(query); err != nil || got.Int() != 1 {
				t.Fatalf("at line %d, in call %d, %s is not %s (%v)", line, depth, name, wanted, err)
			}
		}
		scope, _ = scope.Caller()
	}
}
