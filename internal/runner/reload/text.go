package reload

import (
	"bytes"
	"errors"
	"slices"

	"kocka/cart"
	"kocka/inspect"
	"kocka/vm/isa"
)

// text finds an address in the strings that have no name. A string that was
// edited is taken to be the one after the same neighbor.
func (p *places) text(addr isa.Addr) (isa.Addr, error) {
	start, texts := textsOf(p.old)
	newStart, newTexts := textsOf(p.new)
	index := -1
	for _, text := range texts {
		if same := slices.IndexFunc(newTexts, func(other []byte) bool { return bytes.Equal(text, other) }); same >= 0 {
			index = same
		} else {
			index++
		}
		if offset := int(addr) - int(start); offset >= 0 && offset < len(text) && index < len(newTexts) {
			return newStart + isa.Addr(len(bytes.Join(newTexts[:index], nil))+placeInText(text, newTexts[index], offset)), nil
		}
		start += isa.Addr(len(text))
	}
	return addr, errors.New("a string that is gone")
}

// textsOf returns the strings that follow the named data, each with its zero.
func textsOf(c *cart.Cartridge) (start isa.Addr, texts [][]byte) {
	start = isa.DataStart
	for _, symbol := range c.Debug.Symbols {
		if symbol.Kind == cart.SymbolData {
			start = min(max(start, isa.Addr(symbol.Value)+isa.Addr(c.Debug.Type(symbol.Type).Size)), c.ConstEnd())
		}
	}
	texts = bytes.SplitAfter(c.Const[start-isa.DataStart:], []byte{0})
	return start, texts[:len(texts)-1]
}

// isText reports whether a value is constant data that holds one zero-terminated string.
func isText(v inspect.Value, c *cart.Cartridge) bool {
	if v.Type.Kind != cart.KindArray || v.Type.Elem != cart.Byte || v.Addr >= c.ConstEnd() {
		return false
	}
	text, terminated := bytes.CutSuffix(v.Bytes(), []byte{0})
	return terminated && !bytes.ContainsFunc(text, func(r rune) bool { return r < ' ' && r != '\n' })
}

// placeInText finds an offset of one string in its edited version; each ends
// with its zero. Code that reads a string bit by bit, as a tune is read, must
// not resume in the middle of a word that has changed. So the place keeps the
// number of its word, and moves to that word's end if what came before it differs.
func placeInText(old, edited []byte, offset int) int {
	if bytes.Equal(old, edited) {
		return offset
	}
	space := []byte{' '}
	oldStart := bytes.LastIndexByte(old[:offset], ' ') + 1
	words := bytes.Split(edited[:len(edited)-1], space)
	number := bytes.Count(old[:oldStart], space)
	if number >= len(words) {
		return len(edited) - 1
	}
	start := len(bytes.Join(words[:number], nil)) + number
	if offset == oldStart || bytes.HasPrefix(words[number], old[oldStart:offset+1]) {
		return start + offset - oldStart
	}
	return start + len(words[number])
}
