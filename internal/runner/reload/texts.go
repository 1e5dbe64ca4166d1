package reload

import (
	"bytes"
	"errors"
	"regexp"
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
			return newStart + isa.Addr(len(bytes.Join(newTexts[:index], nil))+offsetIn(text, newTexts[index], offset)), nil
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

var wordOfText = regexp.MustCompile(`[^\s\x00]+`)

// offsetIn finds a place of a zero-terminated string in its edited form. What reads a
// string word by word, as a tune is read, must not be left in the middle of a word.
func offsetIn(old, next []byte, offset int) int {
	switch rest := old[offset:]; {
	case offset == 0:
		return 0
	case len(rest) > 1 && bytes.HasPrefix(next, old[:offset+1]):
		return offset
	case bytes.HasSuffix(next, rest):
		return len(next) - len(rest)
	}
	// It lies between two edits, so it keeps its word by count.
	oldWords, newWords := wordOfText.FindAllIndex(old, -1), wordOfText.FindAllIndex(next, -1)
	i := slices.IndexFunc(oldWords, func(word []int) bool { return word[1] >= offset })
	switch {
	case i < 0 || i >= len(newWords):
		return len(next) - 1
	case offset == oldWords[i][1]:
		return newWords[i][1]
	}
	return min(newWords[i][0]+max(0, offset-oldWords[i][0]), newWords[i][1])
}
