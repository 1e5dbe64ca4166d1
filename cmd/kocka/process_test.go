package main

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// patience is how long a test waits for something that should come at once.
const patience = 60 * time.Second

// liveKocka is a kocka that runs beside a test, in a folder of its own.
type liveKocka struct {
	t      *testing.T
	folder string
	env    []string
	cmd    *exec.Cmd
	stdin  io.WriteCloser
	exited chan struct{}
}

func newLiveKocka(t *testing.T) *liveKocka {
	folder := t.TempDir()
	return &liveKocka{t: t, folder: folder, env: append(os.Environ(), "XDG_CONFIG_HOME="+folder, "HOME="+folder)}
}

func (k *liveKocka) check(err error) {
	k.t.Helper()
	if err != nil {
		k.t.Fatal(err)
	}
}

// save writes a file as a careful editor does, by renaming.
func (k *liveKocka) save(name, text string) {
	k.check(os.WriteFile(filepath.Join(k.folder, "draft"), []byte(text), 0o666))
	k.check(os.Rename(filepath.Join(k.folder, "draft"), filepath.Join(k.folder, name)))
}

func (k *liveKocka) start(args ...string) {
	output, err := os.Create(filepath.Join(k.folder, "output"))
	k.check(err)
	defer output.Close()
	cmd, exited := exec.Command("kocka", args...), make(chan struct{})
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = k.folder, k.env, output, output
	k.stdin, err = cmd.StdinPipe()
	k.check(err)
	k.check(cmd.Start())
	go func() {
		_ = cmd.Wait() // awaitExit reads the status
		close(exited)
	}()
	k.cmd, k.exited = cmd, exited
	k.t.Cleanup(func() {
		_ = cmd.Process.Kill() // it may have exited
		<-exited
	})
}

// output returns standard output and standard error so far.
func (k *liveKocka) output() string {
	text, err := os.ReadFile(filepath.Join(k.folder, "output"))
	k.check(err)
	return string(text)
}

func (k *liveKocka) await(what string, done func() bool) {
	k.t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(20 * time.Millisecond) {
		if output := k.output(); time.Now().After(deadline) {
			k.t.Fatalf("waited in vain for %s; the output ends:\n%s", what, output[max(0, len(output)-1000):])
		}
	}
}

func (k *liveKocka) awaitOutput(text string) {
	k.t.Helper()
	k.await(text, func() bool { return strings.Contains(k.output(), text) })
}

func (k *liveKocka) awaitExit(status int) {
	k.t.Helper()
	select {
	case <-k.exited:
	case <-time.After(patience):
		k.t.Fatal("kocka does not exit")
	}
	if got := k.cmd.ProcessState.ExitCode(); got != status {
		k.t.Fatalf("the exit status is %d, not %d; the output is:\n%s", got, status, k.output())
	}
}
