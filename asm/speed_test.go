package asm_test

import (
	"testing"

	"kocka/asm"
	"kocka/roms"
)

// BenchmarkTetris is for profiling; `make bench` reports the targets.
func BenchmarkTetris(b *testing.B) {
	source, _ := roms.Source("tetris")
	b.ReportAllocs()
	for b.Loop() {
		if c, diagnostics := asm.Assemble(source, "main.kasm", asm.Options{Library: roms.Library}); c == nil {
			b.Fatal(diagnostics)
		}
	}
}
