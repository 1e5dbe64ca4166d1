package project

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var (
	definition   = regexp.MustCompile(`^([\pL_][\pL\pM0-9_]*)(?:=(.*))?$`)
	leadingZeros = regexp.MustCompile(`^([-+]?)0+([0-9])`)
)

// ParseDefines reads the values of -D: each is NAME=VALUE, or NAME for NAME=1.
func ParseDefines(texts []string) (map[string]int64, error) {
	defines := map[string]int64{}
	for _, text := range texts {
		parts := definition.FindStringSubmatch(text)
		if parts == nil {
			return nil, fmt.Errorf("-D takes NAME=VALUE, not %q", text)
		}
		if !strings.Contains(text, "=") {
			parts[2] = "1"
		}
		// As in source, a leading zero does not mean octal.
		value, err := strconv.ParseInt(leadingZeros.ReplaceAllString(parts[2], "$1$2"), 0, 64)
		if err != nil {
			return nil, fmt.Errorf("-D %s: %q is not a 64-bit whole number, such as 42 or 0x2A", parts[1], parts[2])
		}
		defines[parts[1]] = value
	}
	return defines, nil
}
