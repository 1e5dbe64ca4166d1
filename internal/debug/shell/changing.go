package shell

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"kocka/inspect"
	"kocka/internal/debug/debugger"
	"kocka/internal/toolchain/syntax"
	"kocka/vm"
	"kocka/vm/isa"
)

func (sh *Shell) set(r request) error {
	place, value, found := syntax.CutAssignment(r.args)
	if word, rest := cutWord(place); (word == "var" || word == "variable") && rest != "" {
		place = rest
	}
	if !found {
		return errors.New("usage: set EXPR = VALUE, as in set lives = 3")
	}
	wasAhead := sh.hasFuture()
	v, err := sh.Assign(sh.Scope(), place, value)
	if err == nil {
		sh.say("%s = %s", place, v.Format(inspect.Natural))
		sh.noteNewFuture(wasAhead)
	}
	return err
}

func (sh *Shell) hasFuture() bool { return sh.Timeline.InPast() || sh.Machine.Phase == vm.HasFaulted }

func (sh *Shell) noteNewFuture(wasAhead bool) {
	if wasAhead {
		sh.say("A new future starts here; the old one is forgotten.")
		sh.lastWrite = nil
	}
}

func (sh *Shell) forget(request) error {
	err := sh.Branch()
	sh.noteNewFuture(err == nil)
	return err
}

func (sh *Shell) hold(r request) error {
	var pads vm.Pads
	lists := strings.Split(r.args, ",")
	if len(lists) > len(pads) {
		return errors.New("there are two pads, as in hold LEFT A, START")
	}
	for i, list := range lists {
		var err error
		if pads[i], err = sh.buttons(list); err != nil {
			return err
		}
	}
	wasAhead := sh.hasFuture()
	if err := sh.Hold(pads); err != nil {
		return err
	}
	sh.say("Pad 1 holds %s, and pad 2 %s.", buttonsText(pads[0]), buttonsText(pads[1]))
	sh.noteNewFuture(wasAhead)
	return nil
}

// buttons reads names such as "left a" or "BTN_LEFT | BTN_A", and masks.
func (sh *Shell) buttons(list string) (held isa.Buttons, err error) {
	for word := range strings.FieldsFuncSeq(list, func(r rune) bool { return strings.ContainsRune(" \t|+", r) }) {
		if word[0] >= '0' && word[0] <= '9' {
			mask, err := sh.number(word, "the mask", 0, int64(isa.AllButtons))
			if err != nil {
				return 0, err
			}
			held |= isa.Buttons(mask)
		} else if name := strings.TrimPrefix(strings.ToUpper(word), "BTN_"); name != "NONE" {
			if name, err = choose("button", name, isa.ButtonNames[:]); err != nil {
				return 0, err
			}
			held |= 1 << slices.Index(isa.ButtonNames[:], name)
		}
	}
	return held, nil
}

func buttonsText(held isa.Buttons) string {
	var names []string
	for bit, name := range isa.ButtonNames {
		if held>>bit&1 != 0 {
			names = append(names, name)
		}
	}
	if names == nil {
		return "nothing"
	}
	return strings.Join(names, " ")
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
