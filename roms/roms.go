// Package roms holds the sources of the built-in cartridges and of the library
// that every cartridge can include.
package roms

import (
	"embed"
	"io/fs"
	"path"
	"slices"
)

//go:embed */*
var files embed.FS

// Library holds the library's files, such as "text.kasm".
var Library fs.FS = folder("lib")

// Names lists the built-in cartridges in alphabetical order.
func Names() []string {
	mains, _ := fs.Glob(files, "*/main.kasm") // fails only for a malformed pattern
	var names []string
	for _, main := range mains {
		names = append(names, path.Dir(main))
	}
	return names
}

// Source returns the folder of a built-in cartridge, whose main file is
// "main.kasm", and reports whether there is one of that name.
func Source(name string) (fs.FS, bool) {
	if !slices.Contains(Names(), name) {
		return nil, false
	}
	return folder(name), true
}

func folder(name string) fs.FS {
	sub, _ := fs.Sub(files, name) // fails only for a malformed name
	return sub
}
