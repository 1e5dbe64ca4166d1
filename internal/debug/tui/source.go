package tui

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"kocka/cart"
	"kocka/inspect"
	"kocka/internal/debug/debugger"
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// gutterWidth is that of a breakpoint's mark, a line's number and the arrow.
const gutterWidth = 9

// fillMain shows the source, the disassembly or a picture.
func (v *view) fillMain(scope inspect.Scope) {
	v.main.resized = nil
	v.shown.toggle = toggling(v.breakpointsBy(func(p *debugger.Point) bool { return slices.Contains(p.Location.Addrs, scope.PC) }), fmt.Sprint("*", scope.PC))
	switch {
	case v.Focus.Picture.Kind != "":
		v.fillPicture(v.Focus.Picture)
	case v.Focus.Code || v.Debug == nil:
		v.fillCode(scope)
	default:
		v.fillSource(scope)
	}
	if v.shown.subject != v.main.title {
		v.shown.subject, v.main.top, v.main.left = v.main.title, 0, 0
	}
}

func (v *view) breakpointsBy(matches func(*debugger.Point) bool) []*debugger.Point {
	return slices.DeleteFunc(v.Points(), func(p *debugger.Point) bool { return p.Kind != debugger.Break || !matches(p) })
}

// toggling returns the command that clears the breakpoints at a place, or sets one.
func toggling(there []*debugger.Point, place string) string {
	if len(there) == 0 {
		return "break " + place
	}
	command := "delete"
	for _, p := range there {
		command += fmt.Sprint(" ", p.ID)
	}
	return command
}

// gutter is a breakpoint's mark, and the command that a click there runs.
type gutter struct {
	mark  span
	click string
}

func gutterOf(there []*debugger.Point, place string) gutter {
	g := gutter{span{"  ", normal}, toggling(there, place)}
	if slices.ContainsFunc(there, func(p *debugger.Point) bool { return !p.Disabled }) {
		g.mark = span{" ●", alarm}
	} else if len(there) > 0 {
		g.mark = span{" ○", alarm}
	}
	return g
}

func (g gutter) row(number int, here bool, text string) row {
	arrow := "   "
	if here {
		arrow = " ▶ "
	}
	return row{append([]span{g.mark, {fmt.Sprintf("%4d", number), faint}, {arrow, changed}}, highlight(text)...), here, g.click}
}

func (v *view) fillSource(scope inspect.Scope) {
	here, _ := v.Debug.LineAt(scope.PC)
	centre := here.Pos
	if v.Focus.Line.Line != 0 {
		centre = v.Focus.Line
	}
	file, lines := v.Debug.Files[centre.File].Name, v.Lines(centre.File)
	marked := map[cart.Pos]gutter{}
	for _, p := range v.Points() {
		marked[p.Location.Pos] = gutterOf(v.breakpointsBy(func(other *debugger.Point) bool { return other.Location.Pos == p.Location.Pos }), "")
	}
	v.main.title, v.main.count, v.main.wanted = file, len(lines), centre.Line-1
	v.main.rowAt = func(index int) row {
		pos := cart.Pos{File: centre.File, Line: index + 1}
		g, found := marked[pos]
		if !found {
			g = gutterOf(nil, fmt.Sprintf("%s:%d", file, pos.Line))
		}
		return g.row(pos.Line, pos == here.Pos, lines[index])
	}
	v.shown.toggle = v.main.rowAt(min(centre.Line, len(lines)) - 1).click
}

func (v *view) fillCode(scope inspect.Scope) {
	const around = 200
	var rows []row
	for i := max(1, int(scope.PC)-around); i <= min(len(v.Code), int(scope.PC)+around); i++ {
		addr := isa.CodeAddr(i)
		if label := v.Label(addr); label != "" {
			rows = append(rows, rowOf(span{strings.Repeat(" ", gutterWidth) + label + ":", name}))
		}
		if addr == scope.PC {
			v.main.wanted = len(rows)
		}
		text := "    " + v.Disassemble(addr)
		if line, found := v.Debug.LineAt(addr); found && line.Starts {
			text = fmt.Sprintf("%-36s ; %s", text, v.Debug.Where(line.Pos))
		}
		there := v.breakpointsBy(func(p *debugger.Point) bool { return slices.Contains(p.Location.Addrs, addr) })
		rows = append(rows, gutterOf(there, fmt.Sprint("*", addr)).row(i, addr == scope.PC, text))
	}
	v.main.title = "Code"
	v.main.setRows(rows)
}

// lexeme is enough of the language to colour one line of it.
var lexeme = regexp.MustCompile(`;.*|"(?:\\.|[^"])*"|'(?:\\.|[^'])*'|[\pL\d_]+|\s+|.`)

func highlight(line string) (spans []span) {
	const maxLexemes = 400
	first := true
	for _, text := range lexeme.FindAllString(line, maxLexemes) {
		spans = append(spans, span{text, inkOf(text, first && !strings.Contains(line, text+":"))})
		first = first && strings.TrimSpace(text) == ""
	}
	return spans
}

// inkOf takes the first word of a statement for an instruction or a keyword.
func inkOf(text string, startsStatement bool) ink {
	_, isRegister := syntax.Register(text)
	switch {
	case text[0] == ';':
		return faint
	case strings.ContainsAny(text[:1], `"'0123456789`):
		return literal
	case isRegister:
		return name
	case startsStatement && isa.Lookup(strings.ToLower(text)) != nil:
		return opcode
	case startsStatement && syntax.IsName(text), text == "if", text == "and", text == "or":
		return keyword
	}
	return normal
}
