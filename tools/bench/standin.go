package main

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"testing"
)

// standIn is enough of a test for the helpers that the benchmarks share with the tests.
type standIn struct {
	testing.TB
	failures error
	cleanups []func()
}

// asTest runs work, and returns its failures.
func asTest(work func(t *standIn)) error {
	t, done := new(standIn), make(chan struct{})
	go func() {
		defer close(done)
		work(t)
	}()
	<-done
	for _, cleanup := range slices.Backward(t.cleanups) {
		cleanup()
	}
	return t.failures
}

func (t *standIn) Helper()                          {}
func (t *standIn) Cleanup(cleanup func())           { t.cleanups = append(t.cleanups, cleanup) }
func (t *standIn) Fatal(args ...any)                { t.Fatalf("%s", fmt.Sprint(args...)) }
func (t *standIn) Skipf(format string, args ...any) { t.Fatalf(format, args...) }

func (t *standIn) Errorf(format string, args ...any) {
	t.failures = errors.Join(t.failures, fmt.Errorf(format, args...))
}

func (t *standIn) Fatalf(format string, args ...any) {
	t.Errorf(format, args...)
	runtime.Goexit()
}

func (t *standIn) TempDir() string {
	folder, err := os.MkdirTemp("", "kocka-bench-")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(folder) })
	return folder
}
