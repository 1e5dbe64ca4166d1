package shell

import (
	"errors"
	"math"
	"slices"
	"strings"

	"kocka/vm"
	"kocka/vm/isa"
)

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
	if err := sh.Hold(pads); err != nil {
		return err
	}
	sh.say("Pad 1 holds %s, and pad 2 %s.", buttonsText(pads[0]), buttonsText(pads[1]))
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

func (sh *Shell) pointer(r request) error {
	if r.args == "" {
		return sh.releasePointers()
	}
	args := strings.Split(r.args, ",")
	if len(args) < 2 || len(args) > 4 {
		return errors.New("usage: pointer X, Y, BUTTONS, as in pointer 160, 90, POINTER_LEFT")
	}
	n, err := sh.numbers(args, bounded{"x", math.MinInt16, math.MaxInt16}, bounded{"y", math.MinInt16, math.MaxInt16},
		bounded{"the buttons", 0, int64(isa.AllPointerButtons)}, bounded{"the player", 1, int64(vm.NumPlayers)})
	if err == nil {
		err = sh.MovePointer(int(n[3]-1), &vm.Pointer{X: int16(n[0]), Y: int16(n[1]), Buttons: isa.PointerButtons(n[2])})
	}
	if err == nil {
		sh.say("Pointer %d is at %d, %d, and its buttons are %d.", n[3], n[0], n[1], n[2])
	}
	return err
}

func (sh *Shell) releasePointers() error {
	for player := range vm.NumPlayers {
		if err := sh.MovePointer(player, nil); err != nil {
			return err
		}
	}
	sh.say("The pointers are let go.")
	return nil
}
