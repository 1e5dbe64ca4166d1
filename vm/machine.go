// Package vm is the Kocka-16 console. It is pure: it has no clock, files or
// goroutines, so a cartridge, its [Boot] settings and the pads decide every bit.
package vm

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"kocka/cart"
	"kocka/internal/translate"
	"kocka/vm/isa"
)

// Boot holds the boot settings. The zero value is a healthy console with an empty save.
type Boot struct {
	Seed uint64
	// Arg is the text at BOOT_ARG.
	Arg string
	// Clock is in cycles a second; 0 means [isa.DefaultClock].
	Clock int
	// Defects are the injected faults.
	Defects []Defect
	// Save is the first contents of SAVE; zeros follow it.
	Save []byte
}

// Validate reports a setting that is past the console's limits.
func (b Boot) Validate() error {
	switch {
	case len(b.Arg) >= isa.BootArgSize:
		return fmt.Errorf("the argument is %d bytes long; the limit is %d", len(b.Arg), isa.BootArgSize-1)
	case strings.Contains(b.Arg, "\x00"):
		return fmt.Errorf("the argument %q holds a zero byte", b.Arg)
	case b.Clock != 0 && (b.Clock < isa.MinClock || b.Clock > isa.MaxClock):
		return fmt.Errorf("a clock of %d Hz is outside the limits, 60 Hz to 1.2 GHz", b.Clock)
	case len(b.Save) > isa.SaveSize:
		return fmt.Errorf("the save is %d bytes long; the limit is %d", len(b.Save), isa.SaveSize)
	case len(b.Defects) > MaxDefects:
		return fmt.Errorf("there are %d injected faults; the limit is %d", len(b.Defects), MaxDefects)
	}
	for _, defect := range b.Defects {
		if err := defect.Validate(); err != nil {
			return err
		}
	}
	return nil
}

// Pads holds the buttons of both players.
type Pads [2]isa.Buttons

// Stop says why the console stopped running.
type Stop uint8

// The reasons to stop.
const (
	// FrameEnded follows a wait, or the frame's last cycle.
	FrameEnded Stop = iota
	// Halted means that the program ended, with [Core.Status].
	Halted
	// Faulted means that [Machine.Fault] returns a fault.
	Faulted
	// Stepped means that [Machine.Step] or [Machine.RunUntil] did its part of a frame.
	Stepped
	// Brk follows a brk instruction, if [Machine.StopAtBrk] is set.
	Brk
	// Breakpoint comes before an instruction marked by [Machine.SetBreakpoint].
	Breakpoint
	// Watchpoint comes before an instruction that touches memory marked by [Machine.Watch].
	Watchpoint
)

func (s Stop) String() string {
	return [...]string{"frame ended", "halted", "faulted", "stepped", "brk", "breakpoint", "watchpoint"}[s]
}

// Machine is a console with a cartridge in it. To take or restore a snapshot,
// assign its State. The Machine itself must not be copied.
type Machine struct {
	State
	// Output takes the writes to OUT_CHAR and OUT_NUM, a few bytes at a time. It may be nil.
	Output io.Writer
	// StopAtBrk makes the brk instruction stop the run.
	StopAtBrk bool

	cart *cart.Cartridge
	boot Boot
	program
	watches
	translated
	// broken is what [Machine.damage] worked out last.
	broken  damage
	scratch [4 * isa.SamplesPerFrame]byte
	// guards come last, so that the garbage collector need not look through them.
	guards translate.Guards
}

// New powers on a console. The cartridge must not change afterwards.
func New(c *cart.Cartridge, boot Boot) (*Machine, error) {
	if err := c.Stripped().Validate(); err != nil {
		return nil, fmt.Errorf("bad cartridge: %w", err)
	}
	if err := boot.Validate(); err != nil {
		return nil, err
	}
	if boot.Clock == 0 {
		boot.Clock = isa.DefaultClock
	}
	boot.Defects, boot.Save = slices.Clone(boot.Defects), slices.Clone(boot.Save)
	m := &Machine{cart: c, boot: boot}
	m.decode()
	if err := m.SetEngine(Engine(defaultEngine.Load())); err != nil {
		return nil, err
	}
	m.ClearWatches()
	m.powerOn()
	return m, nil
}

// Cartridge returns the cartridge in the console.
func (m *Machine) Cartridge() *cart.Cartridge { return m.cart }

// Boot returns the settings that the console started with.
func (m *Machine) Boot() Boot { return m.boot }

// RunFrame runs to the end of the frame under way. Between frames, it first
// starts one with these pads.
//
// It stops early at a halt or a fault, and at whatever a debugger asked for.
// It stops at a breakpoint or a watchpoint again until [Machine.Step] passes it.
func (m *Machine) RunFrame(pads Pads) Stop { return m.RunUntil(pads, math.MaxUint64) }

// RunUntil is like [Machine.RunFrame], but starts no instruction once
// [Core.Cycles] has reached cycles.
func (m *Machine) RunUntil(pads Pads, cycles uint64) Stop {
	m.StartFrame(pads)
	for m.Phase == InFrame && m.Left > 0 && m.Cycles < cycles {
		if m.runUnchecked(int(min(uint64(m.Left), cycles-m.Cycles, longestStay))) {
			continue
		}
		if stop, trapped := m.trap(); trapped {
			return stop
		}
		if m.execute() {
			return m.settle(Brk)
		}
	}
	return m.settle(Stepped)
}

// Step runs one instruction, ignoring breakpoints and watchpoints. Between
// frames, it first starts one with these pads. If an overdraft has left that
// frame without cycles, the frame ends with nothing run.
func (m *Machine) Step(pads Pads) Stop {
	m.StartFrame(pads)
	if m.Phase == InFrame && m.Left > 0 && m.execute() {
		return m.settle(Brk)
	}
	return m.settle(Stepped)
}

// settle ends a frame that has no cycles left, and returns the reason to stop.
func (m *Machine) settle(reason Stop) Stop {
	switch {
	case m.Phase == HasHalted:
		return Halted
	case m.Phase == HasFaulted:
		return Faulted
	case m.Left <= 0:
		m.Frame++
		m.Phase = BetweenFrames
		if reason != Brk {
			return FrameEnded
		}
	}
	return reason
}
