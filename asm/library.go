package asm

import (
	"io/fs"

	"kocka/internal/toolchain/syntax"
)

// libraryFileWith returns the library file, not yet included, that defines a name.
func (a *assembler) libraryFileWith(name string) string {
	if a.libraryNames == nil && a.options.Library != nil {
		a.libraryNames = map[string]string{}
		files, _ := fs.Glob(a.options.Library, "*.kasm") // fails only for a malformed pattern
		for _, file := range files {
			text, _ := fs.ReadFile(a.options.Library, file) // no file, no hint
			for _, stmt := range syntax.Parse(string(text)).Stmts {
				eachDefinedName(stmt, func(name string) { a.libraryNames[name] = file })
			}
		}
	}
	if file := a.libraryNames[name]; a.filesByKey[fileKey{file, true}] == nil {
		return file
	}
	return ""
}
