package cart

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"kocka/vm/isa"
)

// MaxButtonNameLength is the limit on a button's name, in characters.
const MaxButtonNameLength = 32

// ButtonNames holds a name such as "Hard drop", or "", for each of [isa.ButtonNames].
type ButtonNames [len(isa.ButtonNames)]string

// Named returns the buttons that have a name. If none has, the cartridge may use any of them.
func (names *ButtonNames) Named() (named isa.Buttons) {
	for bit, name := range names {
		if name != "" {
			named |= 1 << bit
		}
	}
	return named
}

// ValidateButtonName reports why a text cannot name a button, if it cannot.
func ValidateButtonName(name string) error {
	switch length := utf8.RuneCountInString(name); {
	case length > MaxButtonNameLength:
		return fmt.Errorf("the name is %d characters long; the limit is %d", length, MaxButtonNameLength)
	case !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl):
		return errors.New("the name is not one line of UTF-8 text")
	}
	return nil
}

// ReadsPointer reports whether an instruction names one of the pointers' ports.
// Without one, a host need not show a pointer, nor record where it is.
func (c *Cartridge) ReadsPointer() bool {
	return c.Revision >= isa.Revision2 && c.namesPort(isa.PointerX, isa.Pointer2Pressed)
}

// ReadsPads reports whether an instruction names one of the pads' ports.
func (c *Cartridge) ReadsPads() bool {
	return c.namesPort(isa.Pad1, isa.Pad2Pressed) || c.namesPort(isa.Pad1Order, isa.Pad2Order)
}

// MarksRuns reports whether an instruction names the port that starts and ends a run.
func (c *Cartridge) MarksRuns() bool {
	return c.Revision >= isa.Revision2 && c.namesPort(isa.RunMark, isa.RunMark)
}

func (c *Cartridge) namesPort(first, last isa.Addr) bool {
	isPort := func(word uint16) bool { return isa.Addr(word) >= first && isa.Addr(word) <= last }
	return slices.ContainsFunc(c.Code, func(in isa.Instr) bool {
		return isPort(in.Mem.Offset) || isPort(in.X.Const) || isPort(in.Y.Const)
	})
}
