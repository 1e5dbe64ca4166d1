package shell

import (
	"errors"
	"math"
	"strings"

	"kocka/internal/debug/debugger"
	"kocka/vm"
	"kocka/vm/isa"
)

// bounded is a number that a command takes, with its name for messages.
type bounded struct {
	what        string
	least, most int64
}

// numbers works out expressions, of which there must be no more than wanted. Each that is left out is its least.
func (sh *Shell) numbers(expressions []string, wanted ...bounded) (numbers []int64, err error) {
	for i, b := range wanted {
		n := b.least
		if i < len(expressions) && err == nil {
			n, err = sh.number(strings.TrimSpace(expressions[i]), b.what, b.least, b.most)
		}
		numbers = append(numbers, n)
	}
	return numbers, err
}

func (sh *Shell) pointer(r request) error {
	wasAhead := sh.hasFuture()
	change := sh.movePointer
	if r.args == "" {
		change = sh.releasePointers
	}
	err := change(r)
	sh.noteNewFuture(wasAhead && err == nil)
	return err
}

func (sh *Shell) movePointer(r request) error {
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

func (sh *Shell) releasePointers(request) error {
	for player := range vm.NumPlayers {
		if err := sh.MovePointer(player, nil); err != nil {
			return err
		}
	}
	sh.say("The pointers are let go.")
	return nil
}

// findWrite takes a place, or "pixel X, Y".
func (sh *Shell) findWrite(r request, place string, onChange bool) (*debugger.Access, error) {
	word, rest := cutWord(place)
	args := strings.Split(rest, ",")
	if word != "pixel" || len(args) != 2 {
		return sh.Who(r, sh.Scope(), place, onChange)
	}
	n, err := sh.numbers(args, bounded{"x", 0, isa.ScreenWidth - 1}, bounded{"y", 0, isa.ScreenHeight - 1})
	if err != nil {
		return nil, err
	}
	return sh.WhoDrew(r, int(n[0]), int(n[1]), onChange)
}
