package tetris

import (
	"strings"
	"testing"

	"kocka/internal/debug/testrun"
	"kocka/internal/toolchain/project"
	"kocka/vm"
)

func TestBlocksPassAndCoverTheRules(t *testing.T) {
	t.Parallel()
	source, err := project.Cartridge("tetris", project.Options{Tests: true})
	if err != nil {
		t.Fatal(err)
	}
	runner, err := testrun.New(&source.Program, vm.Boot{})
	if err != nil {
		t.Fatal(err)
	}
	runner.Cover()
	for _, test := range source.Tests {
		if failure := runner.Run(test).Failure; failure != "" {
			t.Errorf("%s: %s", test.Name, failure)
		}
	}
	files := 0
	for _, file := range runner.Coverage() {
		if !strings.HasPrefix(file.Name, "rules/") {
			continue
		}
		files++
		if file.Covered()*100 < file.Lines*90 {
			t.Errorf("under 90%% of %s is tested; these lines are not: %s", file.Name, file.MissedLines())
		}
	}
	if files == 0 {
		t.Error("no file of rules was measured")
	}
}
