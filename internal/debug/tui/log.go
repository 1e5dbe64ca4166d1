package tui

import (
	"strings"
	"sync"
)

// The log keeps its last keptLines, and breaks a line that never ends at longestLine bytes.
const (
	keptLines   = 1000
	longestLine = 2000
)

// log holds the commands and their answers. The running command writes to it from its own goroutine.
type log struct {
	lock  sync.Mutex // guards the rest
	lines []span
	// open is set while the last line has no end.
	open bool
	// grown is set until rows has been called.
	grown bool
}

func (l *log) Write(text []byte) (int, error) {
	l.add(string(text), normal)
	return len(text), nil
}

func (l *log) add(text string, with ink) {
	l.lock.Lock()
	defer l.lock.Unlock()
	for line := range strings.Lines(text) {
		if last := len(l.lines) - 1; !l.open || l.lines[last].ink != with || len(l.lines[last].text) > longestLine {
			l.lines = append(l.lines, span{ink: with})
		}
		line, ended := strings.CutSuffix(line, "\n")
		l.lines[len(l.lines)-1].text += line
		l.open, l.grown = !ended, true
	}
	l.lines = l.lines[max(0, len(l.lines)-keptLines):]
}

// rows returns the lines wrapped to a width, how many of them belong to the last command, and whether there are new ones.
func (l *log) rows(width int) (rows []row, answer int, grown bool) {
	l.lock.Lock()
	defer l.lock.Unlock()
	for _, line := range l.lines {
		if line.ink == faint {
			answer = 0
		}
		for _, part := range wrap(line.text, max(1, width-1)) {
			rows, answer = append(rows, rowOf(span{" " + part, line.ink})), answer+1
		}
	}
	grown, l.grown = l.grown, false
	return rows, answer, grown
}

// wrap breaks a line at spaces where it can.
func wrap(line string, width int) (parts []string) {
	rest := []rune(line)
	for len(rest) > width {
		end := width
		for end > width/2 && rest[end-1] != ' ' {
			end--
		}
		if end <= width/2 {
			end = width
		}
		parts, rest = append(parts, string(rest[:end])), rest[end:]
	}
	return append(parts, string(rest))
}
