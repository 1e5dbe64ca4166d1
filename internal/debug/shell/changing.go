package shell

import (
	"errors"
	"fmt"
	"slices"

	"kocka/inspect"
	"kocka/internal/debug/debugger"
	"kocka/internal/toolchain/syntax"
	"kocka/vm"
)

func (sh *Shell) set(r request) error {
	place, value, found := syntax.CutAssignment(r.args)
	if word, rest := cutWord(place); (word == "var" || word == "variable") && rest != "" {
		place = rest
	}
	if !found {
		return errors.New("usage: set EXPR = VALUE, as in set lives = 3")
	}
	v, err := sh.Assign(sh.Scope(), place, value)
	if err == nil {
		sh.say("%s = %s", place, v.Format(inspect.Natural))
	}
	return err
}

// branching makes a command that changes the console say so if that forgets the history ahead.
func branching(change func(*Shell, request) error) func(*Shell, request) error {
	return func(sh *Shell, r request) error {
		hadFuture := sh.Timeline.InPast() || sh.Machine.Phase == vm.HasFaulted
		err := change(sh, r)
		if hadFuture && err == nil {
			sh.noteNewFuture()
		}
		return err
	}
}

func (sh *Shell) noteNewFuture() {
	sh.say("A new future starts here; the old one is forgotten.")
	sh.lastWrite = nil
}

func (sh *Shell) forget(request) error {
	err := sh.Branch()
	if err == nil {
		sh.noteNewFuture()
	}
	return err
}

// gdbRecording holds what gdb's record takes, none of which is meant as a file's name.
var gdbRecording = []string{"full", "btrace", "stop"}

func (sh *Shell) record(r request) error {
	if r.args == "" || slices.Contains(gdbRecording, r.args) {
		sh.say("The whole run is always recorded; record FILE writes it out.")
		return nil
	}
	if sh.InTest() {
		return debugger.ErrInTest
	}
	file, err := sh.Timeline.Recording().Encode()
	if err == nil {
		err = sh.WriteFile(r.args, file)
	}
	if err != nil {
		return fmt.Errorf("the recording is not written: %w", err)
	}
	sh.say("Wrote %s, up to frame %d.", r.args, sh.Machine.Frame)
	return nil
}
