package plain

import (
	"regexp"
	"runtime"
	"strings"
)

var bareWord = regexp.MustCompile(`^[\w./-]+$`)

// ShellWord quotes a path for a command that the user is told to type, and
// escapes it as [Line] does.
func ShellWord(path string) string {
	switch {
	case bareWord.MatchString(path):
		return path
	case runtime.GOOS == "windows":
		return `"` + Line(path) + `"`
	}
	return "'" + strings.ReplaceAll(Line(path), "'", `'\''`) + "'"
}
