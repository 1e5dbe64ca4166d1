package source

import (
	"sync"

	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/syntax"
)

// Cache keeps the last version of each file that a build has parsed, for the builds after it.
// That works because no stage changes a parsed file. A nil Cache keeps nothing.
type Cache struct {
	lock  sync.Mutex // guards files
	files map[diag.Path]cached
}

type cached struct {
	source string
	parsed func() *syntax.File
}

// parser returns the func that parses a file once, on any goroutine.
func (c *Cache) parser(name diag.Path, data []byte) func() *syntax.File {
	if c == nil {
		return parseOnce(data).parsed
	}
	c.lock.Lock()
	defer c.lock.Unlock()
	file, found := c.files[name]
	if !found || file.source != string(data) {
		// Files that have been renamed or removed must not pile up.
		if c.files == nil || len(c.files) > 4*MaxFiles {
			c.files = map[diag.Path]cached{}
		}
		file = parseOnce(data)
		c.files[name] = file
	}
	return file.parsed
}

func parseOnce(data []byte) cached {
	source := string(data)
	return cached{source, sync.OnceValue(func() *syntax.File { return syntax.Parse(source) })}
}
