package service

import "kocka/asm"

// LibraryFolder begins the path of each of the library's files. No path of a project starts with a slash.
const LibraryFolder = "/library/"

// Place is where something is in a source. Lines and columns count from 1, and 0 means the whole file or line.
type Place struct {
	Path   string `json:"path"`
	Line   int    `json:"line"`
	Column int    `json:"column,omitzero"`
}

// PathOf returns the page's name for a file of the project or of the library.
func PathOf(name string, library bool) string {
	if library {
		return LibraryFolder + name
	}
	return name
}

// PlaceOf returns where a stretch of source starts.
func PlaceOf(l asm.Location) Place { return Place{PathOf(l.File, l.Library), l.Line, l.Column()} }
