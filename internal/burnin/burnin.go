// Package burnin tests the console with the Tetris cartridge, and tests that
// test by breaking the console.
package burnin

import (
	"fmt"
	"strings"
	"time"

	"kocka/cart"
	"kocka/vm"
	"kocka/vm/isa"
)

// A run counts as hung after this many seconds' worth of cycles at the default
// clock, or of frames; a slower console gets more frames.
const (
	selfTestSeconds = 10
	stressSeconds   = 300
)

// timingSpan is how long the host is timed for.
const timingSpan = 500 * time.Millisecond

// run is a finished run of one of the cartridge's tests.
type run struct {
	*vm.Machine
	output strings.Builder
}

func runMode(tetris *cart.Cartridge, boot vm.Boot, mode string, seconds uint64) (*run, error) {
	boot.Arg = mode
	m, err := vm.New(tetris, boot)
	if err != nil {
		return nil, err
	}
	r := &run{Machine: m}
	m.Output = &r.output
	cycles := seconds * isa.DefaultClock
	frames := cycles * isa.FramesPerSecond / uint64(min(m.Boot().Clock, isa.DefaultClock))
	for !m.Ended() && m.Frame < frames && m.Cycles < cycles {
		m.RunFrame(vm.Pads{})
	}
	return r, nil
}

func runSelfTest(tetris *cart.Cartridge, boot vm.Boot) (*run, error) {
	return runMode(tetris, boot, "selftest", selfTestSeconds)
}

func (r *run) lines() []string {
	return strings.FieldsFunc(r.output.String(), func(c rune) bool { return c == '\n' })
}

// verdict returns the last line of a run that halted, and else what became of it.
func (r *run) verdict() string {
	switch lines := r.lines(); {
	case !r.Ended():
		return "hung"
	case r.Fault() != nil:
		return "crashed: " + r.Fault().Error()
	case len(lines) == 0:
		return fmt.Sprintf("halted with status %d and said nothing", r.Status)
	default:
		return lines[len(lines)-1]
	}
}

func (r *run) halted(status uint16) bool { return r.Phase == vm.HasHalted && r.Status == status }

func (r *run) passed() bool { return r.halted(0) && r.verdict() == "PASS" }

// SelfTest is what the self-test found.
type SelfTest struct {
	Passed bool `json:"passed"`
	// Verdict is the test's last line, unless the console crashed or hung.
	Verdict string   `json:"verdict"`
	Lines   []string `json:"lines"`
	// Seconds is in the console's time.
	Seconds float64 `json:"console_seconds"`
}

// RunSelfTest runs the self-test on a console with these settings.
func RunSelfTest(tetris *cart.Cartridge, boot vm.Boot) (*SelfTest, error) {
	r, err := runSelfTest(tetris, boot)
	if err != nil {
		return nil, err
	}
	return &SelfTest{r.passed(), r.verdict(), r.lines(), float64(r.Frame) / isa.FramesPerSecond}, nil
}

// Stress is what the stress test found, and how fast the host ran it.
type Stress struct {
	Games int `json:"games"`
	// Limit is "cycles" or "memory".
	Limit   string `json:"limit"`
	Verdict string `json:"verdict"`
	// HostRate is the cycles that the host ran in a second, and HostFactor is that over the console's clock.
	HostRate   float64 `json:"host_cycles_per_second"`
	HostFactor float64 `json:"host_times_faster"`
}

// RunStress runs the stress test, as often as it takes to time the host.
func RunStress(tetris *cart.Cartridge, boot vm.Boot) (*Stress, error) {
	for start, cycles := time.Now(), uint64(0); ; {
		r, err := runMode(tetris, boot, "stress", stressSeconds)
		if err != nil {
			return nil, err
		}
		stress, err := readStress(r)
		if err != nil {
			return nil, err
		}
		cycles += r.Cycles
		if elapsed := time.Since(start); elapsed >= timingSpan {
			stress.HostRate = float64(cycles) / elapsed.Seconds()
			stress.HostFactor = stress.HostRate / float64(r.Boot().Clock)
			return stress, nil
		}
	}
}

// readStress reads a last line such as "55 games at once; the limit is cycles".
func readStress(r *run) (*Stress, error) {
	stress := &Stress{Verdict: r.verdict()}
	if _, err := fmt.Sscan(stress.Verdict, &stress.Games); err != nil || !r.halted(0) {
		return nil, fmt.Errorf("the stress test did not finish: %s", stress.Verdict)
	}
	_, stress.Limit, _ = strings.Cut(stress.Verdict, "the limit is ")
	return stress, nil
}
