// Package number reads whole numbers as users write them in sources and on the
// command line: 42, 0x2A or 0b0010_1010. The errors are those of [strconv].
package number

import (
	"strconv"
	"strings"
)

// Int reads a number that may have a sign.
func Int(text string) (int64, error) {
	digits := strings.TrimLeft(text, "+-")
	return strconv.ParseInt(text[:len(text)-len(digits)]+trimZeros(digits), 0, 64)
}

// Uint reads a number without a sign.
func Uint(text string) (uint64, error) { return strconv.ParseUint(trimZeros(text), 0, 64) }

// trimZeros drops leading zeros, which line up tables and do not mean octal.
func trimZeros(text string) string {
	for len(text) > 1 && text[0] == '0' && strings.Contains("_0123456789", text[1:2]) {
		text = strings.TrimPrefix(text[1:], "_")
	}
	return text
}
