package tui

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"kocka/inspect"
	"kocka/internal/debug/debugger"
	"kocka/vm"
	"kocka/vm/isa"
)

// shown is what the view keeps from the last stop.
type shown struct {
	frame, firstFrame, lastFrame uint64
	cycles                       uint64
	state                        span
	// started is when the running command began.
	started time.Time
	// toggle and nextView are the commands of F9 and F2.
	toggle, nextView string
	actualSize       bool
	// subject names what the main pane holds, which scrolls to its start when that changes.
	subject string
	memory  isa.Addr

	// values holds the text of each value at this stop, and earlier at the one before, to mark what changed.
	values, earlier       map[string]string
	machine, stateEarlier *vm.State
}

const registerRows = 4

// refresh fills the panes from the session, which no command may be using.
func (v *view) refresh() {
	m, s, scope := v.Machine, &v.shown, v.Scope()
	if s.machine == nil || *s.machine != m.State {
		s.earlier, s.values = s.values, map[string]string{}
		s.stateEarlier, s.machine = cmp.Or(s.machine, new(m.State)), new(m.State)
	}
	s.frame, s.firstFrame, s.lastFrame, s.cycles = m.Frame, v.Timeline.Start().Frame, v.Timeline.End().Frame, m.Cycles
	s.state, s.nextView = v.stateLabel(), v.Focus.NextView()
	v.fillMain(scope)
	v.fillLocals(scope)
	v.fillRegisters(scope)
	v.fillCalls(scope)
	v.fillWatches(scope)
	v.fillMemory()
}

// marked returns a value's text, in the colour of change if it was another at the last stop.
func (v *view) marked(key, text string) span {
	v.shown.values[key] = text
	if before, known := v.shown.earlier[key]; known && before != text {
		return span{text, changed}
	}
	return span{text, normal}
}

// valueRows gives a struct a row for each field, and a pool one for each live record.
func (v *view) valueRows(value inspect.Value) []row {
	label := value.Name
	key := fmt.Sprintf("%p %s", value.Local, label)
	if value.IsPool() {
		rows := []row{rowOf(span{" " + label, name}, span{" = ", faint}, v.marked(key, fmt.Sprintf("%v of %d live", value.Count(), value.Type.Len)))}
		for _, record := range value.Parts() {
			rows = append(rows, rowOf(span{"   " + record.Name + " ", faint}, v.marked(key+record.Name, record.Brief())))
		}
		return rows
	}
	if whole, _ := value.Follow(); len(whole.Type.Fields) == 0 || whole.IsNumber() {
		return []row{rowOf(span{" " + label, name}, span{" = ", faint}, v.marked(key, value.Summary()))}
	}
	rows := []row{rowOf(span{" " + label, name})}
	if value.IsPointer() {
		rows[0].spans = append(rows[0].spans, span{" = ", faint}, v.marked(key, value.Brief()))
	}
	for _, part := range value.Parts() {
		rows = append(rows, rowOf(span{"   ." + part.Name, faint}, span{" = ", faint}, v.marked(key+"."+part.Name, part.Summary())))
	}
	return rows
}

// shortestFirst keeps a large struct from pushing the other values out of view.
func shortestFirst(values [][]row) []row {
	slices.SortStableFunc(values, func(a, b []row) int { return len(a) - len(b) })
	return slices.Concat(values...)
}

func (v *view) fillLocals(scope inspect.Scope) {
	var values [][]row
	for _, local := range scope.Locals() {
		values = append(values, v.valueRows(local))
	}
	v.locals.setRows(shortestFirst(values))
}

func (v *view) fillRegisters(scope inspect.Scope) {
	var cells []span
	for reg := isa.FirstArg; reg < isa.NumRegs; reg++ {
		text := span{"----", faint}
		if value, err := scope.Register(reg); err == nil {
			text = v.marked(fmt.Sprint(scope.Level, reg), fmt.Sprintf("%04X", value.Int()))
		}
		cells = append(cells, span{fmt.Sprintf("%3s ", reg), name}, text)
	}
	cells = append(cells, span{" pc ", name}, span{fmt.Sprint(scope.PC), normal})
	v.registers.resized = func(width, _ int) {
		gap := span{strings.Repeat(" ", max(0, width/4-8)), normal}
		rows := make([]row, registerRows)
		for i := 0; i < len(cells); i += 2 {
			r := &rows[i/2%registerRows]
			r.spans = append(r.spans, gap, cells[i], cells[i+1])
		}
		v.registers.setRows(rows)
	}
}

func (v *view) fillCalls(selected inspect.Scope) {
	var rows []row
	for _, call := range v.Backtrace() {
		r := rowOf(span{fmt.Sprintf(" %d ", call.Level), faint}, span{call.String(), normal})
		if line, found := v.Debug.LineAt(call.PC); found {
			r.spans = append(r.spans, span{" " + path.Base(v.Debug.Where(line.Pos)), faint})
		}
		r.lit, r.click = call.Level == selected.Level, fmt.Sprint("frame ", call.Level)
		rows = append(rows, r)
	}
	v.calls.setRows(rows)
	v.calls.wanted = selected.Level
}

// fillWatches shows the displays, and what the watchpoints watch.
func (v *view) fillWatches(scope inspect.Scope) {
	expressions := slices.Clone(v.Focus.Displays)
	for _, p := range v.Points() {
		if p.Kind == debugger.Watch && !slices.Contains(expressions, p.Subject) {
			expressions = append(expressions, p.Subject)
		}
	}
	var values [][]row
	for _, expression := range expressions {
		if value, err := scope.Evaluate(expression); err == nil {
			values = append(values, v.valueRows(value))
		} else {
			values = append(values, []row{rowOf(span{" " + expression + " has no value here", faint})})
		}
	}
	if values == nil {
		values = [][]row{{rowOf(span{" display EXPR adds one", faint})}}
	}
	v.watches.setRows(shortestFirst(values))
}

func (v *view) fillMemory() {
	const (
		across        = 8
		widthWithText = len(" 0100 ") + across*len(" 00") + len("  ") + across
	)
	now, before := v.shown.machine, v.shown.stateEarlier
	if v.shown.memory != v.Focus.Memory {
		v.shown.memory, v.memory.top = v.Focus.Memory, int(v.Focus.Memory)/across
	}
	v.memory.title, v.memory.count = "Memory at "+v.Globals.AddrName(v.Focus.Memory), int(isa.PortsStart)/across
	v.memory.rowAt = func(index int) row {
		r, text := rowOf(span{fmt.Sprintf(" %04X ", index*across), name}), "  "
		for addr := index * across; addr < (index+1)*across; addr++ {
			b, style, char := now.Mem[addr], normal, '·'
			if b != before.Mem[addr] {
				style = changed
			} else if b == 0 {
				style = faint
			}
			if b >= ' ' && b <= '~' {
				char = rune(b)
			}
			r.spans, text = append(r.spans, span{fmt.Sprintf(" %02X", b), style}), text+string(char)
		}
		if _, _, width, _ := v.memory.GetRect(); width >= widthWithText {
			r.spans = append(r.spans, span{text, faint})
		}
		return r
	}
}
