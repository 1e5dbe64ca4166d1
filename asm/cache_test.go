package asm_test

import (
	"io/fs"
	"reflect"
	"testing"

	"kocka/asm"
	"kocka/roms"
)

// One cache serves all the sources, so files of the same name replace each other in it.
func TestACacheChangesNoResult(t *testing.T) {
	var cache asm.Cache
	check := func(t *testing.T, fsys fs.FS, main string) {
		options := asm.Options{Library: roms.Library, Tests: true}
		want := asm.Build(fsys, main, options)
		options.Cache = &cache
		asm.Analyze(fsys, main, options)
		got := asm.Build(fsys, main, options)
		if !reflect.DeepEqual(got.Cartridge, want.Cartridge) || !reflect.DeepEqual(got.Diagnostics, want.Diagnostics) {
			t.Errorf("the builds differ, and with the cache the diagnostics are:\n%s", got.Diagnostics)
		}
	}
	eachSource(t, "diagnostics", check)
	eachProgram(t, check)
}
