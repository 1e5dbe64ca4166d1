package manual

import (
	"regexp"
	"slices"
	"strings"
)

// definition is something at the top level of a source, with the comment above it.
type definition struct{ name, text string }

var definitionPattern = regexp.MustCompile(`(?m)^(?:;.*\n)*(?:` +
	`((?:func|proc) \w+|data \w+$|test (?:func )?".*")(?s:.*?)\nend\n|` + // a block
	`(\w+ (?:".*"|\w+)).*\n)`) // a line

// source is the reader's main.kasm.
type source []definition

// with follows the tutorial's rule: a definition replaces the one of its name, or else is added.
func (s source) with(listing string) source {
	s = slices.Clone(s)
	for _, match := range definitionPattern.FindAllStringSubmatch(listing, -1) {
		name := strings.Replace(match[1]+match[2], "proc ", "func ", 1) // one may replace the other
		d := definition{name, match[0]}
		if i := slices.IndexFunc(s, func(old definition) bool { return old.name == d.name }); i >= 0 {
			s[i] = d
		} else {
			s = append(s, d)
		}
	}
	return s
}

func (s source) text() string {
	var text strings.Builder
	for _, d := range s {
		text.WriteString(d.text + "\n")
	}
	return text.String()
}

var spaces = regexp.MustCompile(` +`)

// canonical is the text, whatever its order and alignment.
func (s source) canonical() []byte {
	sorted := source(slices.SortedFunc(slices.Values(s), func(a, b definition) int { return strings.Compare(a.name, b.name) }))
	return []byte(spaces.ReplaceAllString(sorted.text(), " "))
}
