package sound

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"kocka/internal/text/spelling"
)

// maxErrors is how many mistakes are reported in one file.
const maxErrors = 20

// Error is a mistake in a file.
type Error struct {
	Span
	Message string
}

// word is a run of characters without spaces, or a bar.
type word struct {
	Span
	text string
}

// line is a line that has words, with the comments that belong to it.
type line struct {
	words   []word
	comment Comment
}

// reader cuts a text into lines and words, and gathers errors.
type reader struct {
	text   string
	offset int
	errors []Error
}

func (r *reader) errorf(at Span, format string, args ...any) {
	if len(r.errors) < maxErrors {
		r.errors = append(r.errors, Error{at, fmt.Sprintf(format, args...)})
	}
}

// next returns the next line that has words. At the end it returns only the comments that are left.
func (r *reader) next() (l line) {
	for r.offset < len(r.text) && len(r.errors) < maxErrors {
		start := r.offset
		text, _, _ := strings.Cut(r.text[start:], "\n")
		r.offset += len(text) + 1
		comment := ""
		if i := strings.IndexByte(text, ';'); i >= 0 {
			text, comment = text[:i], strings.TrimRight(text[i:], " \t")
		}
		l.words = split(text, start)
		if len(l.words) > 0 {
			l.comment.Beside = comment
			return l
		}
		if above := l.comment.Above; comment != "" || len(above) == 0 || above[len(above)-1] != "" {
			l.comment.Above = append(above, comment)
		}
	}
	return l
}

func split(text string, offset int) (words []word) {
	for start := 0; start < len(text); {
		end := start + 1
		if text[start] != ' ' && text[start] != '\t' {
			for text[start] != '|' && end < len(text) && !strings.ContainsRune(" \t|", rune(text[end])) {
				end++
			}
			words = append(words, word{Span{int32(offset + start), int32(offset + end)}, text[start:end]})
		}
		start = end
	}
	return words
}

// hasWords reports whether a line has as many words as its form.
func (r *reader) hasWords(l line, form string) bool {
	switch count := strings.Count(form, " ") + 1; {
	case len(l.words) < count:
		r.errorf(l.words[len(l.words)-1].Span, "write this as: %s", form)
	case len(l.words) > count:
		r.errorf(l.words[count].Span, "this is one word too many; write the line as: %s", form)
	default:
		return true
	}
	return false
}

func (r *reader) number(w word, what string, least, most int) int {
	n, err := strconv.Atoi(w.text)
	if err != nil || n < least || n > most {
		r.errorf(w.Span, "%s is a whole number from %d to %d, not %.40q", what, least, most, w.text)
		return least
	}
	return n
}

func (r *reader) wave(w word) Wave {
	if !slices.Contains(waves, w.text) {
		r.unknown(w, "a wave is", waves)
	}
	return Wave(w.text)
}

// unknown reports a word that is not one of those that can stand there.
func (r *reader) unknown(w word, intro string, words []string) {
	r.errorf(w.Span, "%s one of %s, not %.40q%s", intro, strings.Join(words, ", "), w.text, spelling.Hint(w.text, words))
}

// pitch reads a note such as C4, F#5 or Bb3.
func (r *reader) pitch(w word) Note {
	semitone := strings.IndexByte("C.D.EF.G.A.B", w.text[0])
	octave := w.text[1:]
	isLetter := semitone >= 0 && w.text[0] != '.'
	if rest, sharp := strings.CutPrefix(octave, "#"); sharp {
		semitone, octave = semitone+1, rest
	} else if rest, flat := strings.CutPrefix(octave, "b"); flat {
		semitone, octave = semitone-1, rest
	}
	if isLetter && len(octave) == 1 {
		if note := lowestNote + 12*(Note(octave[0])-'0') + Note(semitone); note >= lowestNote && note <= highestNote && octave >= "0" && octave <= "8" {
			return note
		}
	}
	r.errorf(w.Span, "%.40q is not a note from C0 to B8, such as C4, F#5 or Bb3", w.text)
	return lowestNote
}
