package inspect

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"kocka/cart"
	"kocka/internal/toolchain/numbers"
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
	// maxShown bounds the text of one value.
	maxShown = 16 << 10
	minRun   = 9
)

// Format returns a value in full: a number in decimal first, a long struct or array over several lines.
func (v Value) Format(style Style) string {
	switch {
	case style == Text && v.console != nil:
		text, _, _ := bytes.Cut(v.console.machine.Mem[isa.Addr(v.number):], []byte{0})
		return fmt.Sprintf("%.1000q", text)
	case !v.IsNumber():
		return clip(v.block(style, ""), maxShown)
	case style != Natural:
		return numberText(v, style)
	}
	text := numberText(v, Natural) + otherReadings(v)
	if target, err := v.Follow(); err == nil && v.target != nil {
		text += " -> " + clip(target.block(style, ""), maxShown)
	}
	return text
}

// String returns a number in decimal, and a struct or an array on one line.
func (v Value) String() string { return clip(v.line(Natural, maxShown), maxShown) }

// MarshalJSON returns a number, an array, or an object with a struct's fields in their order. A
// pool is an array up to its last live record, with null for each free one. A reference is its address.
func (v Value) MarshalJSON() ([]byte, error) {
	if v.isReal {
		return []byte(numbers.FormatReal(v.number)), nil
	} else if v.IsNumber() {
		return strconv.AppendInt(nil, v.number, 10), nil
	}
	return v.console.appendJSON(nil, &v.Type, v.Bytes()), nil
}

func (c *console) appendJSON(out []byte, t *cart.Type, data []byte) []byte {
	if t.Kind == cart.KindReal {
		return append(out, numbers.FormatReal(t.Get(data))...)
	} else if t.IsNumber() {
		return strconv.AppendInt(out, t.Get(data), 10)
	}
	opener, closer := brackets(t)
	out = append(out, opener...)
	for _, field := range t.Fields {
		key, _ := json.Marshal(field.Name) // a string always encodes
		out = append(c.appendJSON(fmt.Appendf(out, "%s:", key), new(c.types.Type(field.Type)), data[field.Offset:]), ',')
	}
	elem := c.types.Type(t.Elem)
	if t.Kind == cart.KindPool {
		layout, end := c.types.PoolLayout(*t), len(out)
		for record := range slices.Chunk(data[:layout.Count], layout.Stride) {
			if record[layout.Live] == 0 {
				out = append(out, "null,"...)
			} else {
				out = append(c.appendJSON(out, &elem, record), ',')
				end = len(out)
			}
		}
		out = out[:end]
	}
	for i := 0; i < t.Len && t.Kind == cart.KindArray; i++ {
		out = append(c.appendJSON(out, &elem, data[i*elem.Size:]), ',')
	}
	return append(bytes.TrimSuffix(out, []byte(",")), closer...)
}

// Brief returns a value on one short line. A pointer to a variable is shown by that one's name.
func (v Value) Brief() string {
	if v.isNone() {
		return "0 (none)"
	} else if v.target != nil {
		// Of balls, balls[0] and balls[0].x, which share an address, take the one of the pointer's type.
		for _, part := range v.console.pathTo(isa.Addr(v.number)) {
			if int64(part.Addr) == v.number && part.TypeName() == v.console.typeName(*v.target) {
				if v.IsFree() {
					return "&" + part.Name + " (free)"
				}
				return "&" + part.Name
			}
		}
		return fmt.Sprintf("0x%04X", uint16(v.number))
	}
	return clip(v.line(Natural, briefWidth), briefWidth)
}

// Summary is like Brief, but adds a number's hexadecimal form, and what a pointer points to.
func (v Value) Summary() string {
	if target, err := v.Follow(); err == nil && v.target != nil {
		return v.Brief() + " -> " + target.Brief()
	} else if v.IsNumber() {
		return v.Format(Natural)
	}
	return v.Brief()
}

func otherReadings(v Value) string {
	switch {
	case v.number >= 0 && v.number < 10, v.isReal, v.Type.Kind == cart.KindRef, v.Type.Kind == cart.KindCode:
		return ""
	case v.Type.Size == 2 && v.number >= 0xFF00 && v.target == nil:
		return fmt.Sprintf(" (%s, %d)", numberText(v, Hex), int16(v.number))
	}
	return " (" + numberText(v, Hex) + ")"
}

func numberText(v Value, style Style) string {
	size := v.Type.Size
	if v.isReal && size == 0 && numbers.Real.Holds(v.number) {
		size = 4
	} else if size == 0 && v.number >= -isa.MemorySize/2 && v.number < isa.MemorySize {
		size = 2
	} else if size == 0 {
		size = 8
	}
	spare := 64 - 8*size
	bits := uint64(v.number) << spare >> spare
	switch style {
	case Signed:
		return strconv.FormatInt(v.number<<spare>>spare, 10)
	case Unsigned:
		return strconv.FormatUint(bits, 10)
	case Hex:
		return fmt.Sprintf("0x%0*X", 2*min(size, 4), bits)
	case Binary:
		return fmt.Sprintf("0b%0*b", 8*min(size, 4), bits)
	case Character:
		return strconv.QuoteRuneToASCII(rune(bits))
	}
	switch {
	case v.isReal:
		return numbers.FormatReal(v.number)
	case v.Type.Kind == cart.KindRef:
		return v.Brief()
	case v.Type.Kind == cart.KindCode:
		if proc := v.console.debug.ProcAt(isa.CodeAddr(v.number)); proc != nil && int64(proc.First) == v.number {
			return proc.Name
		}
	}
	return strconv.FormatInt(v.number, 10)
}

// block is like line, except that a value that is too long gets a line for each part.
func (v Value) block(style Style, indent string) string {
	if v.IsNumber() || v.Type.Kind == cart.KindArray && v.console.types.Type(v.Type.Elem).IsNumber() {
		return v.line(style, maxShown)
	}
	if text := v.line(style, lineWidth); len(text) <= lineWidth {
		return text
	}
	opener, closer := brackets(&v.Type)
	var text strings.Builder
	for _, part := range v.Parts() {
		fmt.Fprintf(&text, "\n%s  %s: %s", indent, part.Name, part.block(style, indent+"  "))
		if text.Len() > maxShown {
			break
		}
	}
	return v.heading() + opener + text.String() + "\n" + indent + closer
}

// heading says how full a pool is.
func (v Value) heading() string {
	if !v.IsPool() {
		return ""
	}
	return fmt.Sprintf("%d of %d live ", v.Count().number, v.Type.Len)
}

func brackets(t *cart.Type) (opener, closer string) {
	if t.Kind == cart.KindStruct {
		return "{", "}"
	}
	return "[", "]"
}

// line returns a value on one line, and gives up once that is longer than room.
func (v Value) line(style Style, room int) string {
	if v.IsNumber() {
		return numberText(v, style)
	}
	opener, closer := brackets(&v.Type)
	var items []string
	for i := 0; i < v.Type.Len+len(v.Type.Fields) && room >= 0; i++ {
		var item string
		if v.Type.Kind == cart.KindStruct {
			field := v.Type.Fields[i]
			item = field.Name + ": " + v.part(field.Offset, field.Type).line(style, room)
		} else if v.IsPool() {
			if !v.Live(i).IsTrue() {
				continue
			}
			item = fmt.Sprintf("[%d]: %s", i, v.element(i).line(style, room))
		} else {
			item = v.element(i).line(style, room)
			if run := v.runAt(i); run >= minRun {
				item, i = fmt.Sprintf("%s <%d times>", item, run), i+run-1
			}
		}
		items, room = append(items, item), room-len(item)-len(", ")
	}
	return v.heading() + opener + strings.Join(items, ", ") + closer + v.asText()
}

// runAt counts the elements from index on that are all the same.
func (v Value) runAt(index int) (run int) {
	size := v.console.types.Type(v.Type.Elem).Size
	rest := v.console.machine.Mem[v.Addr:][index*size : v.Type.Size]
	for run = 1; run < v.Type.Len-index && bytes.Equal(rest[:size], rest[run*size:][:size]); {
		run++
	}
	return run
}

// asText quotes an array of bytes that holds a zero-terminated string.
func (v Value) asText() string {
	if v.Type.Kind != cart.KindArray || v.Type.Elem != cart.Byte {
		return ""
	}
	text, _, terminated := bytes.Cut(v.console.machine.Mem[v.Addr:][:v.Type.Size], []byte{0})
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
