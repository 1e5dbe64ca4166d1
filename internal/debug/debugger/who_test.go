package debugger

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"kocka/vm"
	"kocka/vm/isa"
)

func TestWhoAgreesWithATraceOfEveryWrite(t *testing.T) {
	eachTrace(t, func(t *testing.T, tr *trace, random *rand.Rand) {
		// writers holds, for each byte, the moments that wrote it.
		var writers [isa.PortsStart][]int
		for i, m := range tr.moments {
			for addr := int(m.written.Addr); addr < min(int(m.written.Addr)+m.written.Len, len(writers)); addr++ {
				writers[addr] = append(writers[addr], i)
			}
		}
		// Most bytes are only ever cleared, so each instruction that writes gives one.
		bySite := map[isa.CodeAddr]isa.Addr{}
		for _, m := range tr.moments {
			if m.written.Len > 0 && m.written.Addr < isa.PortsStart {
				bySite[m.pc] = m.written.Addr + isa.Addr(random.IntN(m.written.Len))
			}
		}
		addrs := slices.Sorted(maps.Values(bySite))
		s := tr.session(t)
		for range effort(150) {
			now, addr := random.IntN(len(tr.moments)), addrs[random.IntN(len(addrs))]
			s.Goto(t.Context(), tr.moments[now].at)
			state, name := s.Machine.State, fmt.Sprintf("byte(%d)", addr)
			got, err := s.Who(t.Context(), s.Globals, name, false)
			if err != nil || s.Machine.State != state {
				t.Fatalf("who %s has moved the console, or failed: %v", name, err)
			}
			var want *Access
			if earlier, _ := slices.BinarySearch(writers[addr], now); earlier > 0 {
				m := tr.moments[writers[addr][earlier-1]]
				want = &Access{Way: vm.Write, Name: name, Old: int64(m.old[addr-m.written.Addr]), New: int64(m.new[addr-m.written.Addr]), At: m.at, Site: m.pc}
				for i := writers[addr][earlier-1]; inLibrary(s, tr.moments[i].pc); want.Caller = tr.moments[i].pc {
					i = tr.moments[i].caller
				}
			}
			if got != nil && want != nil {
				want.number = got.number
			}
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("at %v, who %s is %+v, not %+v", tr.moments[now].at, name, got, want)
			}
		}
	})
}

func inLibrary(s *Session, addr isa.CodeAddr) bool {
	return s.Debug.Files[s.Debug.Lines[addr-1].File].Library
}

// lastAt returns the latest moment up to now at which the call stack was no deeper than depth.
func (tr *trace) lastAt(now, depth int) int {
	for tr.moments[now].depth > depth {
		now = tr.moments[now].caller
	}
	return now
}

func TestLocalsOfEveryCallAgreeWithATrace(t *testing.T) {
	eachTrace(t, func(t *testing.T, tr *trace, random *rand.Rand) {
		s, outerLocals := tr.session(t), 0
		for range effort(300) {
			now := random.IntN(len(tr.moments) - 1)
			s.Goto(t.Context(), tr.moments[now].at)
			for _, call := range s.Backtrace() {
				if call.Proc != nil && call.Proc.Func != nil {
					continue // a trace has only registers; test/funcs checks the locals of funcs
				}
				// An outer call's locals are as they were at its call instruction.
				index := tr.lastAt(now, call.Depth)
				for _, local := range call.Locals() {
					if want := tr.moments[index].regs[local.Reg]; uint16(local.Int()) != want {
						t.Fatalf("at %v, %s of %s is %d, not %d", s.Timeline.Now(), local.Name, call.Proc.Name, local.Int(), want)
					}
					outerLocals += min(call.Level, 1)
				}
			}
		}
		if outerLocals == 0 {
			t.Error("no outer call had a local")
		}
	})
}

func TestWhoWroteALocalAgreesWithATrace(t *testing.T) {
	eachTrace(t, func(t *testing.T, tr *trace, random *rand.Rand) {
		s := tr.session(t)
		for range effort(100) + 5e6/len(tr.moments) { // a short trace is cheap
			now := random.IntN(len(tr.moments) - 1)
			s.Goto(t.Context(), tr.moments[now].at)
			calls := s.Backtrace()
			call := calls[random.IntN(len(calls))]
			locals := call.Locals()
			if len(locals) == 0 || call.PC < call.Proc.Body || call.Proc.Func != nil {
				continue
			}
			local := locals[random.IntN(len(locals))]
			if named, _ := call.Evaluate(local.Name); named.Local != local.Local {
				continue // another of its name hides it
			}
			var want *moment
			for i := now - 1; i >= 0 && tr.moments[i].depth >= call.Depth && want == nil; i-- {
				if s.Instr(tr.moments[i].pc).Op != isa.Restart {
					i = tr.lastAt(i, call.Depth)
				}
				m := &tr.moments[i]
				inScope := m.pc <= local.Local.Last && (m.pc >= local.Local.First || local.Local.Param && m.pc >= call.Proc.First)
				if s.Instr(m.pc).Op == isa.Restart {
					break
				} else if m.depth == call.Depth && inScope && s.Instr(m.pc).Writes().Has(local.Reg) {
					want = m
				}
			}
			got, err := s.Who(t.Context(), call, local.Name, false)
			if err != nil || (got == nil) != (want == nil) || got != nil && (got.At != want.at || uint16(got.Old) != want.regs[local.Reg]) {
				t.Fatalf("at %v, who %s of %s is %+v (%v), not %+v", s.Timeline.Now(), local.Name, call.Proc.Name, got, err, want)
			}
		}
	})
}

func TestUnwrittenReadsAgreeWithATrace(t *testing.T) {
	eachTrace(t, func(t *testing.T, tr *trace, random *rand.Rand) {
		s := tr.session(t)
		var written [isa.MemorySize]bool
		library := firstWrites{cycles: slices.Repeat([]uint64{never}, isa.MemorySize)}
		library.noteLibrary(s.Program)
		for addr, cycles := range library.cycles {
			written[addr] = cycles != never
		}
		var stops []int
		for i, m := range tr.moments[:len(tr.moments)-1] {
			some, all := false, true
			for addr := max(int(m.read.Addr), int(s.ConstEnd())); addr < min(int(m.read.Addr)+m.read.Len, int(s.ConstEnd())+s.VarSize); addr++ {
				some, all = some || !written[addr], all && !written[addr]
			}
			if op := s.Instr(m.pc).Op; some && (all || op != isa.Copy) || op == isa.Brk {
				stops = append(stops, i)
			}
			for offset := range m.written.Len {
				written[int(m.written.Addr)+offset] = true
			}
		}
		if _, err := s.CatchUnwrittenReads(""); err != nil {
			t.Fatal(err)
		}
		stops = slices.Concat([]int{0}, stops, []int{len(tr.moments) - 1})
		for round := range effort(40) {
			from := 1 + random.IntN(len(tr.moments)-2)>>random.IntN(8)
			s.Goto(t.Context(), tr.moments[from].at)
			direction := Direction(round%2 == 0)
			index, _ := slices.BinarySearch(stops, from+1)
			if direction == Backward {
				index, _ = slices.BinarySearch(stops, from)
				index--
			}
			move(t, s, Continue, direction)
			if s.Timeline.Now() != tr.moments[stops[index]].at {
				t.Fatalf("backward %v, from %v: came to %v, not %v", direction, tr.moments[from].at, s.Timeline.Now(), tr.moments[stops[index]].at)
			}
		}
	})
}
