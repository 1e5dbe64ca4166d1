package launch

import (
	"fmt"
	"slices"
	"strings"

	"kocka/asm"
	"kocka/internal/text/spelling"
	"kocka/internal/toolchain/project"
)

// Test is a test block, with the program that it is a part of.
type Test struct {
	asm.Test
	Program *asm.Program
}

// LoadTests is like Load for a source that is built with its tests.
func (c *Config) LoadTests() (*project.Result, error) {
	c.Source.Tests = true
	source, err := c.Load()
	if err == nil && source.Directives == nil {
		err = fmt.Errorf("%s: a cartridge file holds no tests; name its source", c.Cart)
	}
	return source, err
}

// openTest takes a test's whole name, or a part that only one name has.
func (c *Config) openTest() (Origin, error) {
	if c.Replay != "" || c.Record != "" || c.Save != "" {
		return Origin{}, Usage("--test cannot be used with --replay, --record or --save: a test holds its own buttons, and starts with an empty save")
	}
	source, err := c.LoadTests()
	if err != nil {
		return Origin{}, err
	}
	var names []string
	var found []asm.Test
	for _, test := range source.Tests {
		names = append(names, test.Name)
		if strings.Contains(test.Name, c.Test) {
			found = append(found, test)
		}
	}
	if exact := slices.Index(names, c.Test); exact >= 0 {
		found = source.Tests[exact : exact+1]
	}
	if len(found) == 0 {
		return Origin{}, fmt.Errorf("%s has no test %.80q%s", c.Cart, c.Test, spelling.Hint(c.Test, names))
	} else if len(found) > 1 {
		return Origin{}, fmt.Errorf("%.80q is a part of several tests' names, such as %.80q and %.80q", c.Test, found[0].Name, found[1].Name)
	}
	origin := c.originOf(source)
	origin.Test = &Test{found[0], &source.Program}
	return origin, nil
}
