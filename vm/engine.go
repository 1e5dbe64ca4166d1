package vm

import (
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"unsafe"

	"kocka/internal/translate"
	"kocka/vm/isa"
)

// Engine is a way to run a cartridge's code. Every engine gives the same states, to the cycle.
type Engine uint8

// The engines.
const (
	// Automatic interprets until a translation is ready, or for ever on a host that is not known to run one safely.
	Automatic Engine = iota
	Interpreter
	// Native waits for the translation. The program must import package native.
	Native
)

var engineNames = []string{"auto", "interpreter", "native"}

func (e Engine) String() string { return engineNames[e] }

// ParseEngine returns the engine that has a name.
func ParseEngine(name string) (Engine, error) {
	if i := slices.Index(engineNames, name); i >= 0 {
		return Engine(i), nil
	}
	return 0, fmt.Errorf("there is no engine %q; the engines are auto, interpreter and native", name)
}

var defaultEngine atomic.Uint32

// SetDefaultEngine chooses the engine of every console that [New] makes from now on, and returns the one before.
func SetDefaultEngine(e Engine) Engine { return Engine(defaultEngine.Swap(uint32(e))) }

// longestStay is the most cycles that run at once. Go cannot interrupt translated code.
const longestStay = 1 << 20

// layout tells translated code where the parts of a Machine are.
var layout = func() *translate.Layout {
	var m *Machine
	state := unsafe.Offsetof(m.State)
	core := func(offset uintptr) int32 { return int32(state + unsafe.Offsetof(m.State.Core) + offset) }
	held, pressed := core(unsafe.Offsetof(m.Core.Held)), core(unsafe.Offsetof(m.Core.Pressed))
	return &translate.Layout{
		Mem:    int32(state + unsafe.Offsetof(m.State.Mem)),
		Regs:   core(unsafe.Offsetof(m.Core.Regs)),
		PC:     core(unsafe.Offsetof(m.Core.PC)),
		Depth:  core(unsafe.Offsetof(m.Core.Depth)),
		Calls:  core(unsafe.Offsetof(m.Core.Calls)),
		Random: core(unsafe.Offsetof(m.Core.Random)),
		Guards: int32(unsafe.Offsetof(m.guards)),
		Fields: map[isa.Addr]int32{
			isa.Pad1: held, isa.Pad2: held + 2, isa.Pad1Pressed: pressed, isa.Pad2Pressed: pressed + 2,
			isa.Frame: core(unsafe.Offsetof(m.Core.Frame)),
		},
	}
}()

// translated is a console's use of its cartridge's translation.
type translated struct {
	// translation is nil if the console only interprets.
	translation *translate.Translation
	// stale is set if any gate may not follow the traps yet.
	stale bool
	// gatedBreakpoints are the breakpoints as the gates last saw them.
	gatedBreakpoints []bool
	// ungated counts the breakpoints that differ from those. A debugger clears and
	// sets the same ones at every move, which brings it back to 0.
	ungated int
	// nativeCycles counts the cycles that translated code has run.
	nativeCycles uint64
}

// SetEngine chooses how the console runs from now on. It fails only for [Native], on a host
// that has no back end or refuses executable memory; the console then interprets.
func (m *Machine) SetEngine(e Engine) error {
	if m.translation != nil {
		m.translation = nil
		for addr := 1; addr <= len(m.cart.Code); addr++ {
			m.uops[addr].handsOver = false
			m.plant(addr)
		}
	}
	wanted := e == Native || e == Automatic && !translate.OnlyOnRequest
	if wanted && translate.Installed != nil {
		source := translate.Source{Code: m.cart.Code, Entry: m.cart.Entry, Const: m.cart.Const}
		m.translation = translate.Start(translate.Installed, source, layout)
		m.stale, m.gatedBreakpoints, m.ungated = true, slices.Clone(m.breakpoints), 0
	}
	if e != Native {
		return nil
	}
	err := errors.New("it needs an x86-64 processor or a browser")
	if m.translation != nil {
		err = m.translation.Wait()
	}
	if err != nil {
		return fmt.Errorf("the native engine cannot run here: %w", err)
	}
	return nil
}

// NativeCycles returns how many cycles the console has run as translated code. It is no part of the state.
func (m *Machine) NativeCycles() uint64 { return m.nativeCycles }

// noteBreakpoint follows each change of a breakpoint.
func (m *Machine) noteBreakpoint(addr isa.CodeAddr) {
	switch {
	case m.translation == nil:
	case m.breakpoints[addr] == m.gatedBreakpoints[addr]:
		m.ungated--
	default:
		m.ungated++
	}
}

// setGates brings the gates up to date.
func (m *Machine) setGates() {
	plan := m.translation.Plan
	for _, section := range plan.Sections {
		now, before := m.breakpoints[section.Start:section.End], m.gatedBreakpoints[section.Start:section.End]
		if !m.stale && slices.Equal(now, before) {
			continue
		}
		copy(before, now)
		m.guards.SetGates(plan, section, m.needsTrap)
		for addr := section.Start; addr < section.End; addr++ {
			if step := &plan.Steps[addr]; step.IsGate {
				m.uops[addr].handsOver = m.guards.Admits(step, longestStay)
				m.plant(addr)
			}
		}
	}
	m.stale, m.ungated = false, 0
}

// runUnchecked runs as much as it can of what needs no further checks, and reports whether there was any.
func (m *Machine) runUnchecked(budget int) bool {
	if !m.cart.HasCode(m.PC) {
		return false
	}
	return m.runTranslated(budget) > 0 || m.interpret(m.uops[m.PC].planted, budget) > 0
}

// runTranslated returns the cycles that it has used.
func (m *Machine) runTranslated(budget int) int {
	if m.translation == nil || !m.translation.Ready() {
		return 0
	}
	if m.stale || m.ungated > 0 {
		m.setGates()
	}
	if !m.guards.Admits(&m.translation.Plan.Steps[m.PC], int32(budget)) || m.Depth > isa.MaxCallDepth {
		return 0
	}
	m.guards.Budget = int32(budget)
	m.translation.Code.Run(unsafe.Pointer(m))
	used := budget - int(m.guards.Budget)
	m.spend(used)
	m.nativeCycles += uint64(used)
	return used
}
