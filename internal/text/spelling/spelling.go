// Package spelling finds the name that a user most likely meant.
package spelling

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// longestName keeps the search quick whatever was typed.
const longestName = 100

// Hint returns "; did you mean NAME?" for the name nearest to word, or "" if none is near.
func Hint(word string, names []string) (hint string) {
	if len(word) > longestName {
		return ""
	}
	nearest := min(3, len(strings.TrimLeft(word, "-")))
	for _, name := range names {
		if len(name) > longestName {
			continue
		}
		if distance := levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(name)); distance < nearest {
			nearest, hint = distance, "; did you mean "+name+"?"
		}
	}
	return hint
}
