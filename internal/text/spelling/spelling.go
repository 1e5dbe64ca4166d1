// Package spelling finds the name that a user most likely meant.
package spelling

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/unicode/norm"
)

// longestName keeps the search quick whatever was typed.
const longestName = 100

// Hint returns "; did you mean NAME?" for the name nearest to word, or "" if none
// is near. Letter case does not count, and a longer word may have more mistakes.
func Hint(word string, names []string) (hint string) {
	if len(word) > longestName {
		return ""
	}
	if composed := norm.NFC.String(word); norm.NFD.String(word) != composed {
		if i := slices.IndexFunc(names, func(name string) bool { return name != word && norm.NFC.String(name) == composed }); i >= 0 {
			return "; " + names[i] + " looks the same, but one of the two stores an accent as a separate character, so copy one over the other"
		}
	}
	nearest := min(len(strings.TrimLeft(word, "-"))/3, 3) + 1
	for _, name := range names {
		if gap := len(name) - len(word); name == word || max(gap, -gap) > nearest {
			continue
		}
		if d := distance(strings.ToLower(word), strings.ToLower(name)); d < nearest {
			nearest, hint = d, "; did you mean "+name+"?"
		}
	}
	return hint
}

// distance counts the edits between two words. Two letters that changed places are one edit.
func distance(a, b string) int {
	edits := levenshtein.ComputeDistance(a, b)
	if edits == 2 && slices.Equal(slices.Sorted(slices.Values([]byte(a))), slices.Sorted(slices.Values([]byte(b)))) {
		return 1
	}
	return edits
}
