package sound

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

const indent = "    "

// writer makes the text of a file, or of one block.
type writer struct {
	strings.Builder
	rank int
}

// Text returns the file as it is stored. Reading a text and writing it again keeps its
// comments and the order of its blocks, and a change to one row or step changes one line.
func (f *File) Text() string {
	blocks := slices.Concat(writeEach(f.Instruments), writeEach(f.Patterns), writeEach(f.Songs), writeEach(f.Effects))
	slices.SortStableFunc(blocks, func(a, b *writer) int { return cmp.Compare(a.rank, b.rank) })
	var w writer
	w.line("", f.Comments[""], "ksound %d", Version)
	for _, block := range blocks {
		w.WriteString("\n" + block.String())
	}
	if last := f.Comments["end"].Above; len(last) > 0 {
		w.WriteString("\n" + strings.Join(last, "\n") + "\n")
	}
	if f.CRLF {
		return strings.ReplaceAll(w.String(), "\n", "\r\n")
	}
	return w.String()
}

// writable is a pointer to a block of any kind.
type writable[T any] interface {
	*T
	write(*writer)
}

func writeEach[T any, P writable[T]](list []T) (blocks []*writer) {
	rank := math.MaxInt
	for i := range list {
		w := new(writer)
		P(&list[i]).write(w)
		w.rank = cmp.Or(w.rank, rank)
		rank, blocks = w.rank, append(blocks, w)
	}
	return blocks
}

func (w *writer) line(indent string, c Comment, format string, args ...any) {
	w.comments(indent, c.Above...)
	w.WriteString(indent + strings.TrimRight(fmt.Sprintf(format, args...), " "))
	if c.Beside != "" {
		w.WriteString("  " + c.Beside)
	}
	w.WriteByte('\n')
}

func (w *writer) open(kind string, b Block) {
	w.rank = b.Rank
	w.line("", b.Comments[""], "%s %s", kind, b.Name)
}

func (w *writer) close(b Block) {
	comment := b.Comments["end"]
	w.comments(indent, comment.Above...)
	w.line("", Comment{Beside: comment.Beside}, "end")
}

func (w *writer) comments(indent string, lines ...string) {
	for _, comment := range lines {
		w.WriteString(strings.TrimRight(indent+comment, " ") + "\n")
	}
}

func (w *writer) settings(b Block, settings []setting) {
	for _, s := range settings {
		if comment := b.Comments[s.word]; !s.optional || *s.value != s.usual || !comment.isEmpty() {
			w.line(indent, comment, "%s %d", s.word, *s.value)
		}
	}
}

func (in *Instrument) write(w *writer) {
	w.open("instrument", in.Block)
	w.line(indent, in.Comments["wave"], "wave %s", in.Wave)
	w.settings(in.Block, in.settings())
	w.close(in.Block)
}

func (p *Pattern) write(w *writer) {
	w.open("pattern", p.Block)
	for _, row := range p.Rows {
		// The columns have a fixed width, so that one long name does not move every other row.
		w.line(indent, row.Comment, "%-13s | %-13s | %-13s | %s", row.Cells[0], row.Cells[1], row.Cells[2], row.Cells[3])
	}
	w.close(p.Block)
}

func (c Cell) String() string {
	if c.Volume != 0 {
		return fmt.Sprintf("%-3s %-7s %d", c.Note, cmp.Or(c.Instrument, "."), c.Volume)
	}
	return fmt.Sprintf("%-3s %s", c.Note, c.Instrument)
}

func (s *Song) write(w *writer) {
	w.open("song", s.Block)
	w.settings(s.Block, s.settings())
	loop := s.Comments["loop"]
	if s.Loop == NoLoop { // the comments outlast the line
		w.comments(indent, loop.Above...)
		if loop.Beside != "" {
			w.comments(indent, loop.Beside)
		}
	}
	for i, play := range s.Order {
		if i == s.Loop {
			w.line(indent, loop, "loop")
		}
		w.line(indent, play.Comment, "play %s", play.Pattern)
	}
	w.close(s.Block)
}

func (e *Effect) write(w *writer) {
	w.open("effect", e.Block)
	w.settings(e.Block, e.settings())
	for _, s := range e.Steps {
		flags := ""
		if s.Glide {
			flags += " glide"
		}
		if s.Fade {
			flags += " fade"
		}
		w.line(indent, s.Comment, "%-8s %-3s %3d %3d%s", s.Wave, s.Note, s.Frames, s.Volume, flags)
	}
	w.close(e.Block)
}
