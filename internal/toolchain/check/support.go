package check

import (
	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/syntax"
)

// Support returns a routine from a file of the compiler's run-time support. The file joins
// the build when it is first needed. It and the source cannot see each other's names.
func (c *Checker) Support(name string, parsed *syntax.File, routine string) *Symbol {
	file := c.Files.File(diag.Path{Name: name, Library: true})
	if file == nil {
		file = c.Files.AddSupport(name, parsed)
		sc := &Scope{File: file, Table: &Table{}, Labels: &Table{}, isolated: true}
		sc.top, c.fileScopes[file] = sc, sc
		nodes := c.Declare(file.Stmts, sc)
		c.Expand(nodes)
		c.SupportNodes = append(c.SupportNodes, nodes)
		for _, s := range sc.Table.List {
			if s.IsCode() {
				s.Object.Name = "runtime." + s.Name
			}
		}
	}
	return c.fileScopes[file].Table.Find(routine)
}
