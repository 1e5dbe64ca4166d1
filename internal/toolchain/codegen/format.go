package codegen

import (
	"kocka/internal/toolchain/check"
	"kocka/internal/toolchain/numbers"
	"kocka/internal/toolchain/syntax"
	"kocka/internal/toolchain/typed"
	"kocka/vm/isa"
)

// How the run-time support writes a number. The low byte is the width.
const (
	showZeros = 256 << iota
	showSigned
	showReal
)

// widest is the most characters that a number of each kind takes.
var widest = [...]int{
	numbers.SWord: len("-32768"), numbers.Word: len("65535"),
	numbers.SLong: len("-2147483648"), numbers.Long: len("4294967295"), numbers.Real: len("-32767.9999"),
}

const endlessText = 0xFFFF

// textLimit returns the most characters that a string or an array of bytes holds, or else endlessText.
func textLimit(e *typed.Expr) int {
	switch {
	case e.Record:
		return min(e.Type.Elem.Len, endlessText-1)
	case e.Op == typed.Number && e.Symbol != nil && e.Symbol.Kind == check.SymbolText:
		return min(len(e.Symbol.Name), endlessText-1)
	}
	return endlessText
}

// format writes an f-string into the frame, and returns its address.
func (g *Generator) format(e *typed.Expr) value {
	size := 1
	for _, insert := range e.Args {
		room := textLimit(insert.X)
		if room == endlessText {
			room = widest[insert.X.Kind()]
		}
		size += max(room, int(insert.Const.N))
	}
	text := g.takeScratch(size)
	if len(e.Args) == 0 {
		g.storeWord(isa.Stb, address{base: text}, 0, zero)
	}
	end := text
	for _, insert := range e.Args {
		v, how := g.value(insert.X), int(insert.Const.N)
		if limit := textLimit(insert.X); limit != endlessText {
			end = g.support("put_text", numbers.Word, end, v.lo, k(limit), k(how)).lo
			continue
		}
		if insert.Operator == syntax.Number {
			how |= showZeros
		}
		if v.kind.Signed() {
			how |= showSigned
		}
		if v.isReal() {
			how |= showReal
		}
		end = g.support("put_number", numbers.Word, end, v.lo, g.high(v), k(how)).lo
	}
	return whole(numbers.Word, text, zero)
}
