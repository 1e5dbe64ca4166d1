package engines

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"

	"kocka/cart"
	"kocka/internal/translate"
	"kocka/test/randcart"
	"kocka/vm"
	"kocka/vm/isa"
)

// pair is an interpreted console and a translated one, which are treated alike and must stay alike.
type pair struct {
	t                       testing.TB
	name                    string
	interpreted, translated *vm.Machine
	printed                 [2]bytes.Buffer
}

func newPair(t testing.TB, name string, c *cart.Cartridge, boot vm.Boot) *pair {
	t.Helper()
	if translate.Installed == nil {
		t.Skip("this host has no back end")
	}
	p := &pair{t: t, name: name}
	start := func(engine vm.Engine, printed *bytes.Buffer) *vm.Machine {
		m, err := vm.New(c, boot)
		if err == nil {
			err = m.SetEngine(engine)
		}
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		m.Output = printed
		return m
	}
	p.interpreted, p.translated = start(vm.Interpreter, &p.printed[0]), start(vm.Native, &p.printed[1])
	return p
}

func (p *pair) both(change func(*vm.Machine)) {
	change(p.interpreted)
	change(p.translated)
}

func (p *pair) run(move func(*vm.Machine) vm.Stop) vm.Stop {
	from := p.interpreted.Cycles
	want, got := move(p.interpreted), move(p.translated)
	if got != want || p.translated.State != p.interpreted.State || !bytes.Equal(p.printed[0].Bytes(), p.printed[1].Bytes()) {
		p.t.Fatalf("%s, from cycle %d:\ninterpreted: %s\ntranslated:  %s", p.name, from, describe(p.interpreted, want), describe(p.translated, got))
	}
	p.printed[0].Reset()
	p.printed[1].Reset()
	return want
}

func describe(m *vm.Machine, stop vm.Stop) string {
	return fmt.Sprintf("%v at %d, cycle %d, depth %d, registers %x, checksum %x", stop, m.PC, m.Cycles, m.Depth, m.Regs, m.Checksum())
}

var clocks = []int{60, 127, 601, 6001, 60_000, 60_000, 123_457, 123_457}

func randomBoot(random *rand.Rand) vm.Boot {
	boot := vm.Boot{Seed: random.Uint64(), Arg: "an argument", Clock: clocks[random.IntN(len(clocks))]}
	for random.IntN(5) == 0 {
		defect := []vm.Defect{
			{Part: vm.PartRAM, Addr: busyAddress(random)},
			{Part: vm.PartAddr},
			{Part: vm.PartReg, Reg: isa.Reg(1 + random.IntN(15))},
			{Part: vm.PartALU, Op: isa.Add + isa.Op(random.IntN(int(isa.Sltu-isa.Add)+1))},
		}[random.IntN(4)]
		defect.Bit, defect.High, defect.From = uint8(random.IntN(8)), random.IntN(2) == 0, uint64(random.IntN(4))
		boot.Defects = append(boot.Defects, defect)
	}
	return boot
}

func busyAddress(random *rand.Rand) isa.Addr {
	return randcart.Busy[random.IntN(len(randcart.Busy))] + isa.Addr(random.IntN(12))
}

// tally counts what the runs have come to.
type tally struct {
	stops          map[vm.Stop]int
	causes         map[vm.Cause]int
	cycles, native uint64
}

func newTally() *tally { return &tally{stops: map[vm.Stop]int{}, causes: map[vm.Cause]int{}} }

// meddle runs the pair, and does to it all that a debugger or a rollback may do.
func (p *pair) meddle(random *rand.Rand, moves int, seen *tally) {
	code := p.interpreted.Cartridge().Code
	anywhere := func() isa.CodeAddr { return isa.CodeAddr(1 + random.IntN(len(code))) }
	snapshot := new(p.interpreted.State)
	for range moves {
		switch random.IntN(24) {
		case 0, 1:
			addr := anywhere()
			p.both(func(m *vm.Machine) { m.SetBreakpoint(addr, true) })
		case 2:
			addr := []isa.Addr{busyAddress(random), busyAddress(random), isa.Random, isa.Pad1, isa.BackX + 1}[random.IntN(5)]
			span, ways := vm.Span{Addr: addr, Len: 1 + random.IntN(3)}, vm.Access(1+random.IntN(3))
			p.both(func(m *vm.Machine) { m.Watch(span, ways) })
		case 3, 4:
			p.both((*vm.Machine).ClearWatches)
		case 5:
			*snapshot = p.interpreted.State
		case 6:
			p.both(func(m *vm.Machine) { m.State = *snapshot })
		case 7: // a stored state may hold any record of a call
			level, site := random.IntN(int(p.interpreted.Depth)+1)%isa.MaxCallDepth, isa.CodeAddr(random.IntN(len(code)+3))
			p.both(func(m *vm.Machine) { m.Calls[level].Site = site })
		case 8:
			for range 1 + random.IntN(isa.NumRegs) {
				r, word := isa.Reg(random.IntN(isa.NumRegs)), randcart.Word(random)
				p.both(func(m *vm.Machine) { m.SetReg(r, word) })
			}
		}
		pads, before := vm.Pads{isa.Buttons(random.Uint32()), isa.Buttons(random.Uint32())}, p.interpreted.Cycles
		limit := before + []uint64{1 << 40, 1 << 40, uint64(random.IntN(200))}[random.IntN(3)]
		stop := p.run(func(m *vm.Machine) vm.Stop { return m.RunUntil(pads, limit) })
		seen.stops[stop]++
		seen.causes[p.interpreted.Cause]++
		seen.cycles += p.interpreted.Cycles - before
		switch stop {
		case vm.Breakpoint, vm.Watchpoint:
			keep := random.IntN(2) == 0
			p.both(func(m *vm.Machine) { m.SetBreakpoint(m.PC, keep && stop == vm.Breakpoint) })
			p.run(func(m *vm.Machine) vm.Stop { return m.Step(pads) })
		case vm.Faulted, vm.Halted: // go on from somewhere else, with the registers as they are
			pc, fresh := anywhere(), random.IntN(2) == 0
			p.both(func(m *vm.Machine) {
				m.PC, m.Phase, m.Cause = pc, vm.InFrame, 0
				if fresh {
					m.PC, m.Depth = m.Cartridge().Entry, 1
					m.SetReg(isa.SP, uint16(isa.StackTop))
				}
			})
		}
	}
	seen.native += p.translated.NativeCycles()
}
