package check

import (
	"regexp"
	"strings"

	"kocka/internal/toolchain/syntax"
)

// WarnUnmatchedWord starts the line that checks a string against a pattern. With it,
// a macro that takes a small language in a string can point out a mistake when building.
const WarnUnmatchedWord = "warn_unmatched"

// WarnUnmatched warns at the first word of a string that is not a run of matches of a pattern.
func (c *Checker) WarnUnmatched(n *Node) {
	if len(n.Args) != 3 {
		c.report.Errorf(n.Place(n.Word.Span), `write this as: %s TEXT, "pattern", "message"`, WarnUnmatchedWord)
		return
	}
	pattern := c.runOf(n.Args[1], n.Scope)
	message, _ := c.StringOf(n.Args[2], n.Scope)
	literal, writer := c.Follow(n.Args[0], n.Scope)
	if pattern == nil || literal.Kind != syntax.ExprString {
		return // the text at an address is known only when the cartridge runs
	}
	text, at := literal.Name.Text, writer.At(literal.Span)
	c.Spend(len(text)/8, at)
	matched := len(pattern.FindString(text))
	if matched == len(text) {
		return
	}
	start := strings.LastIndexByte(text[:matched], ' ') + 1
	rest, _, _ := strings.Cut(text[matched:], " ")
	word := text[start:matched] + rest
	if at.File.Source(at.Span) == `"`+text+`"` {
		at.Span.Start += int32(1 + start)
		at.Span.End = at.Span.Start + int32(len(word))
	}
	c.report.Warnf(at, "%.40q %.500s", word, message)
}

// runOf returns what matches a pattern any number of times, from the start of a text.
func (c *Checker) runOf(e *syntax.Expr, sc *Scope) *regexp.Regexp {
	pattern, isString := c.StringOf(e, sc)
	if known := c.patterns[pattern]; known != nil || !isString {
		return known
	}
	run, err := regexp.Compile(pattern)
	if err == nil {
		run, err = regexp.Compile(`^(?:` + pattern + `)*`)
	}
	if err != nil {
		c.report.Errorf(sc.At(e.Span), "%.200v", err)
		return nil
	}
	run.Longest()
	if c.patterns == nil {
		c.patterns = map[string]*regexp.Regexp{}
	}
	c.patterns[pattern] = run
	return run
}
