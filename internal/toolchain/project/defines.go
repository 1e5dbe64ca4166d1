package project

import (
	"fmt"
	"regexp"
	"strings"

	"kocka/internal/text/number"
)

var definition = regexp.MustCompile(`^([\pL_][\pL\pM0-9_]*)(?:=(.*))?$`)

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
		value, err := number.Int(parts[2])
		if err != nil {
			return nil, fmt.Errorf("-D %s: %q is not a 64-bit whole number, such as 42 or 0x2A", parts[1], parts[2])
		}
		defines[parts[1]] = value
	}
	return defines, nil
}
