package translate_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"kocka/cart"
	"kocka/internal/translate"
	"kocka/vm"
	"kocka/vm/isa"
)

// idleHost counts what it is asked for. Its code leaves at once, which translated code always may.
type idleHost struct {
	refusal     error
	loads, runs int
	putOff      []func()
}

func (h *idleHost) Thorough() bool         { return true }
func (h *idleHost) Background(work func()) { h.putOff = append(h.putOff, work) }
func (h *idleHost) Run(unsafe.Pointer)     { h.runs++ }

func (h *idleHost) Load(*translate.Plan) (translate.Code, error) {
	h.loads++
	return h, h.refusal
}

func install(t *testing.T, h *idleHost) *idleHost {
	translate.Installed = h
	t.Cleanup(func() { translate.Installed = nil })
	return h
}

// counting powers on a console that adds size to r1 in each frame.
func counting(t *testing.T, size int) *vm.Machine {
	code := slices.Repeat([]isa.Instr{{Op: isa.Add, Reg: 1, X: isa.R(1), Y: isa.K(1)}}, size)
	m, err := vm.New(&cart.Cartridge{Entry: 1, Code: append(code, isa.Instr{Op: isa.Wait}, isa.Instr{Op: isa.Jmp, X: isa.K(1)})}, vm.Boot{})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestConsolesAndTheirTrapsShareOneTranslation(t *testing.T) {
	host := install(t, &idleHost{})
	first, second := counting(t, 10), counting(t, 10)
	first.SetBreakpoint(5, true)
	first.Watch(vm.Span{Addr: 0x200, Len: 2}, vm.Write)
	stops := []vm.Stop{first.RunFrame(vm.Pads{}), second.RunFrame(vm.Pads{})}
	if host.loads != 1 || host.runs == 0 || !slices.Equal(stops, []vm.Stop{vm.Breakpoint, vm.FrameEnded}) {
		t.Errorf("%d translations ran %d times, and the stops were %v", host.loads, host.runs, stops)
	}
}

func TestALargeCartridgeDoesNotWaitForItsTranslation(t *testing.T) {
	host := install(t, &idleHost{})
	m := counting(t, 5000)
	m.RunFrame(vm.Pads{})
	if host.loads != 0 || m.Regs[1] != 5000 || len(host.putOff) != 1 {
		t.Fatalf("after %d translations, with %d to come, r1 is %d", host.loads, len(host.putOff), m.Regs[1])
	}
	host.putOff[0]()
	m.RunFrame(vm.Pads{})
	if host.runs == 0 || m.Regs[1] != 10_000 {
		t.Errorf("after %d stays r1 is %d", host.runs, m.Regs[1])
	}
}

func TestAHostThatRefusesLeavesItToTheInterpreter(t *testing.T) {
	host := install(t, &idleHost{refusal: errors.New("no executable memory")})
	m := counting(t, 11)
	err := m.SetEngine(vm.Native)
	m.RunFrame(vm.Pads{})
	if !errors.Is(err, host.refusal) || host.runs != 0 || m.Regs[1] != 11 {
		t.Errorf("the error is %v, and after %d stays r1 is %d", err, host.runs, m.Regs[1])
	}
	translate.Installed = nil
	if err := m.SetEngine(vm.Native); err == nil || !strings.Contains(err.Error(), "x86-64") {
		t.Errorf("with no back end, the error is %v", err)
	}
}

func TestADoubtfulSystemTranslatesOnlyOnRequest(t *testing.T) {
	host := install(t, &idleHost{})
	translate.OnlyOnRequest = true
	t.Cleanup(func() { translate.OnlyOnRequest = false })
	m := counting(t, 12)
	m.RunFrame(vm.Pads{})
	if host.loads != 0 || host.runs != 0 {
		t.Fatalf("unasked, %d translations ran %d times", host.loads, host.runs)
	}
	err := m.SetEngine(vm.Native)
	m.RunFrame(vm.Pads{})
	if err != nil || host.runs == 0 {
		t.Errorf("on request there were %d stays, and the error is %v", host.runs, err)
	}
}
