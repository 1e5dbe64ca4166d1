package inspect

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"kocka/cart"
	"kocka/vm/isa"
)

// Style is a way to write numbers, by its letter in "print/x".
type Style byte

// The styles.
const (
	Natural   Style = 0
	Signed    Style = 'd'
	Unsigned  Style = 'u'
	Hex       Style = 'x'
	Binary    Style = 't'
	Character Style = 'c'
	// Text reads a number as the address of a zero-terminated string.
	Text Style = 's'
)

const (
	lineWidth  = 100
	briefWidth = 60
	// mostShown bounds the text of one value.
	mostShown   = 16 << 10
	shortestRun = 9
)

// Format returns a value in full: a number in decimal first, a long struct or array over several lines.
func (s Scope) Format(v Value, style Style) string {
	switch {
	case style == Text:
		text, _, _ := bytes.Cut(s.Machine.Mem[isa.Addr(v.Number):], []byte{0})
		return fmt.Sprintf("%.1000q", text)
	case !v.IsNumber():
		return clip(s.block(v, style, ""), mostShown)
	case style != Natural:
		return numberText(v, style)
	}
	text := strconv.FormatInt(v.Number, 10) + otherReadings(v)
	if target, err := s.Follow(v); err == nil && v.Target != nil {
		text += " -> " + clip(s.block(target, style, ""), mostShown)
	}
	return text
}

// Brief returns a value on one short line. A pointer to a variable is shown by that one's name.
func (s Scope) Brief(v Value) string {
	if v.Target != nil {
		return s.pointerText(v)
	}
	return clip(s.line(v, Natural, briefWidth), briefWidth)
}

// Summary is Brief with more said: a number's other readings, and what a pointer points to.
func (s Scope) Summary(v Value) string {
	if target, err := s.Follow(v); err == nil && v.Target != nil {
		return s.Brief(v) + " -> " + s.Brief(target)
	} else if v.IsNumber() {
		return s.Format(v, Natural)
	}
	return s.Brief(v)
}

func (s Scope) pointerText(v Value) string {
	name := fmt.Sprintf("0x%04X", uint16(v.Number))
	part, found := s.PartAt(isa.Addr(v.Number))
	// Of balls, balls[0] and balls[0].x, which share an address, take the one of the pointer's type.
	for path := part.Name; found && path != ""; path = path[:max(0, strings.LastIndexAny(path, ".["))] {
		if whole, err := s.Evaluate(path); err == nil && whole.Place == InMemory && int64(whole.Addr) == v.Number && s.TypeName(whole.Type) == s.TypeName(*v.Target) {
			return "&" + path
		}
	}
	return name
}

func otherReadings(v Value) string {
	switch {
	case v.Number >= 0 && v.Number < 10:
		return ""
	case v.Type.Size == 2 && v.Number >= 0xFF00 && v.Target == nil:
		return fmt.Sprintf(" (%s, %d)", numberText(v, Hex), int16(v.Number))
	}
	return " (" + numberText(v, Hex) + ")"
}

func numberText(v Value, style Style) string {
	size := v.Type.Size
	if size == 0 && v.Number >= -isa.MemorySize/2 && v.Number < isa.MemorySize {
		size = 2
	} else if size == 0 {
		size = 8
	}
	spare := 64 - 8*size
	bits := uint64(v.Number) << spare >> spare
	switch style {
	case Signed:
		return strconv.FormatInt(v.Number<<spare>>spare, 10)
	case Unsigned:
		return strconv.FormatUint(bits, 10)
	case Hex:
		return fmt.Sprintf("0x%0*X", 2*min(size, 4), bits)
	case Binary:
		return fmt.Sprintf("0b%0*b", 8*min(size, 4), bits)
	case Character:
		return strconv.QuoteRuneToASCII(rune(bits))
	}
	return strconv.FormatInt(v.Number, 10)
}

// block is line, but that what is too long has a line for each part.
func (s Scope) block(v Value, style Style, indent string) string {
	if v.IsNumber() || v.Type.Kind == cart.KindArray && s.types.Type(v.Type.Elem).IsNumber() {
		return s.line(v, style, mostShown)
	}
	if text := s.line(v, style, lineWidth); len(text) <= lineWidth {
		return text
	}
	opener, closer := brackets(v)
	var text strings.Builder
	for _, part := range s.Parts(v) {
		if fmt.Fprintf(&text, "\n%s  %s: %s", indent, part.Name, s.block(part.Value, style, indent+"  ")); text.Len() > mostShown {
			break
		}
	}
	return opener + text.String() + "\n" + indent + closer
}

func brackets(v Value) (opener, closer string) {
	if v.Type.Kind == cart.KindStruct {
		return "{", "}"
	}
	return "[", "]"
}

// line returns a value on one line, and gives up once that is longer than room.
func (s Scope) line(v Value, style Style, room int) string {
	if v.IsNumber() {
		return numberText(v, style)
	}
	opener, closer := brackets(v)
	var items []string
	for i := 0; i < v.Type.Len+len(v.Type.Fields) && room >= 0; i++ {
		var item string
		if v.Type.Kind == cart.KindStruct {
			field := v.Type.Fields[i]
			item = field.Name + ": " + s.line(s.part(v, field.Offset, field.Type), style, room)
		} else {
			item = s.line(s.element(v, i), style, room)
			if run := s.runAt(v, i); run >= shortestRun {
				item, i = fmt.Sprintf("%s <%d times>", item, run), i+run-1
			}
		}
		items, room = append(items, item), room-len(item)-len(", ")
	}
	return opener + strings.Join(items, ", ") + closer + s.asText(v)
}

// runAt counts the elements from index on that are all the same.
func (s Scope) runAt(array Value, index int) (run int) {
	size := s.types.Type(array.Type.Elem).Size
	rest := s.Machine.Mem[array.Addr:][index*size : array.Type.Size]
	for run = 1; run < array.Type.Len-index && bytes.Equal(rest[:size], rest[run*size:][:size]); {
		run++
	}
	return run
}

// asText quotes an array of bytes that holds a zero-terminated string.
func (s Scope) asText(v Value) string {
	if v.Type.Kind != cart.KindArray || v.Type.Elem != cart.Byte {
		return ""
	}
	text, _, terminated := bytes.Cut(s.Machine.Mem[v.Addr:][:v.Type.Size], []byte{0})
	if !terminated || len(text) < 2 || bytes.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		return ""
	}
	return fmt.Sprintf(" %q", text)
}

func clip(text string, width int) string {
	if len(text) <= width {
		return text
	}
	return strings.ToValidUTF8(text[:width], "") + "..."
}
