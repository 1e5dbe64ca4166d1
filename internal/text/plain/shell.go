package plain

import (
	"runtime"
	"strings"
)

// bareCharacters is no regular expression, as that package would add a tenth to the web player.
const bareCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./-"

// ShellWord quotes a path for a command that the user is told to type, and
// escapes it as [Line] does.
func ShellWord(path string) string {
	switch {
	case path != "" && strings.Trim(path, bareCharacters) == "":
		return path
	case runtime.GOOS == "windows":
		return `"` + Line(path) + `"`
	}
	return "'" + strings.ReplaceAll(Line(path), "'", `'\''`) + "'"
}
