package console

import (
	"io/fs"
	"strings"

	"kocka/internal/debug/debugger"
	"kocka/internal/frontend/studio/service"
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// PlaceOf returns the line of an instruction in its file as that is now, which may be
// newer than the running build. It returns nil for an address that has no line.
func (c *Console) PlaceOf(s *debugger.Session, addr isa.CodeAddr) *service.Place {
	line, found := s.Debug.LineAt(addr)
	if !found {
		return nil
	}
	file := s.Debug.Files[line.File]
	place := &service.Place{Path: service.PathOf(file.Name, file.Library), Line: line.Line}
	if text, found := c.textNow(place.Path); found {
		place.Line, _ = lineIn(text, file.Text, line.Line)
	}
	return place
}

// textNow returns a source of the project in the form that a cartridge keeps.
func (c *Console) textNow(path string) (text string, found bool) {
	data, err := fs.ReadFile(c.engine.Files, path)
	return syntax.Normalize(string(data)), err == nil
}

// lineIn finds a line of another version of a text. If the line is gone, it returns one near where it was.
func lineIn(text, other string, line int) (_ int, same bool) {
	if text == other {
		return line, true
	}
	to, from := strings.Split(text, "\n"), strings.Split(other, "\n")
	shorter, head, tail := min(len(to), len(from)), 0, 0
	for head < shorter && to[head] == from[head] {
		head++
	}
	for head+tail < shorter && to[len(to)-1-tail] == from[len(from)-1-tail] {
		tail++
	}
	switch i := line - 1; {
	case i < head:
		return line, true
	case i >= len(from)-tail:
		return line + len(to) - len(from), true
	default:
		// Among the lines that differ, the third that reads so is taken for the third that did.
		like, was := positions(to[:len(to)-tail], head, from[i]), positions(from[:i], head, from[i])
		if len(like) > 0 {
			return like[min(len(was), len(like)-1)] + 1, true
		}
		return max(1, min(line, len(to)-tail)), len(to) == len(from)
	}
}

func positions(lines []string, from int, wanted string) (found []int) {
	for i := from; i < len(lines); i++ {
		if lines[i] == wanted {
			found = append(found, i)
		}
	}
	return found
}
