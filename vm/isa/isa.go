// Package isa describes the Kocka-16 console: its instructions, memory map,
// ports and built-in names. The VM, the assembler, the disassembler, the
// language server and the reference card all read these tables.
package isa

import (
	"math/bits"
	"strconv"
	"strings"
)

// Addr is an address in memory.
type Addr uint16

// CodeAddr is the number of an instruction. The first is 1, so that a call
// through a null pointer faults.
type CodeAddr uint16

// Reg is one of the 16 registers.
type Reg uint8

// The registers with a fixed job, and the bounds of the calling convention.
const (
	Zero       Reg = 0
	FirstArg   Reg = 1
	LastArg    Reg = 4
	FirstNamed Reg = 5
	LastNamed  Reg = 14
	SP         Reg = 15

	NumRegs = 16
)

func (r Reg) String() string {
	if r == SP {
		return "sp"
	}
	return "r" + strconv.Itoa(int(r))
}

// RegSet is a set of registers: bit n stands for register n.
type RegSet uint16

// Pushable holds the registers that push and pop accept.
const Pushable RegSet = 0x7FFE

// With returns s with r added.
func (s RegSet) With(r Reg) RegSet { return s | 1<<r }

// Has reports whether r is in s.
func (s RegSet) Has(r Reg) bool { return s>>r&1 != 0 }

// Len returns the number of registers in s.
func (s RegSet) Len() int { return bits.OnesCount16(uint16(s)) }

// String lists the registers as push takes them.
func (s RegSet) String() string {
	var names []string
	for r := range Reg(NumRegs) {
		if s.Has(r) {
			names = append(names, r.String())
		}
	}
	return strings.Join(names, ", ")
}

// Buttons is a set of pad buttons.
type Buttons uint16

// The buttons of a pad.
const (
	BtnUp Buttons = 1 << iota
	BtnDown
	BtnLeft
	BtnRight
	BtnA
	BtnB
	BtnX
	BtnY
	BtnL
	BtnR
	BtnStart
	BtnSelect

	AllButtons = BtnSelect<<1 - 1
)

// ButtonNames names the buttons from bit 0. Assembly puts BTN_ before each.
var ButtonNames = [...]string{"UP", "DOWN", "LEFT", "RIGHT", "A", "B", "X", "Y", "L", "R", "START", "SELECT"}

// The processor's figures.
const (
	MaxInstructions = 65535
	MaxCallDepth    = 256

	FramesPerSecond = 60
	DefaultClock    = 12_000_000
	MinClock        = 60
	MaxClock        = 1_200_000_000

	// BlockBytesPerCycle is how much copy, fill and load move for each extra cycle.
	BlockBytesPerCycle = 8
)
