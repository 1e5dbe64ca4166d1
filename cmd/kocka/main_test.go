package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"kocka/test/harness"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"kocka": main})
}

// TestScripts runs testdata/script/*.txtar. With UPDATE=1, a failing cmp rewrites the script's expected file.
func TestScripts(t *testing.T) {
	harness.DependOnSources(t) // the scripts run the examples
	testscript.Run(t, testscript.Params{
		Dir:           filepath.Join("testdata", "script"),
		UpdateScripts: os.Getenv("UPDATE") == "1",
		Setup: func(env *testscript.Env) error {
			env.Setenv("XDG_CONFIG_HOME", filepath.Join(env.WorkDir, "config"))
			env.Values[testKey{}] = env.T()
			examples, err := filepath.Abs(filepath.Join("..", "..", "examples"))
			env.Setenv("EXAMPLES", examples)
			return err
		},
		Condition: condition,
		Cmds:      map[string]func(*testscript.TestScript, bool, []string){"status": expectStatus, "truncate": truncate, "need": need},
	})
}

// condition answers [window], which holds in a build that has one.
func condition(name string) (bool, error) {
	if name != "window" {
		return false, fmt.Errorf("there is no condition %q", name)
	}
	info, _ := debug.ReadBuildInfo()
	return slices.Contains(info.Settings, debug.BuildSetting{Key: "CGO_ENABLED", Value: "1"}), nil
}

// expectStatus is "status N PROGRAM ARGS...": it runs the program, which must exit with N.
func expectStatus(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		exit, ok := err.(*exec.ExitError)
		if !ok {
			ts.Fatalf("%v", err)
		}
		status = exit.ExitCode()
	}
	if fmt.Sprint(status) != args[0] {
		ts.Fatalf("the exit status is %d, not %s", status, args[0])
	}
}

// truncate is "truncate FILE SIZE".
func truncate(ts *testscript.TestScript, _ bool, args []string) {
	size, err := strconv.ParseInt(args[1], 10, 64)
	ts.Check(err)
	ts.Check(os.Truncate(ts.MkAbs(args[0]), size))
}

// testKey finds a script's own test among its values.
type testKey struct{}

// need is "need PROGRAM...", which is [harness.Need] for a script.
func need(ts *testscript.TestScript, _ bool, args []string) {
	harness.Need(ts.Value(testKey{}).(testing.TB), args...)
}
