package asm_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"kocka/asm"
)

func TestAStringsByteIsAConstant(t *testing.T) {
	assemble := func(line string) fstest.MapFS {
		return fstest.MapFS{"main.kasm": {Data: []byte("main:\n" + line + "\n")}}
	}
	c, diags := asm.Assemble(assemble(`halt "abc"[2]`), "main.kasm", asm.Options{})
	if c == nil || c.Code[0].X.Const != 'c' || len(c.Const) != 0 {
		t.Errorf("got %+v and %v, want halt 'c' and no constant data", c, diags)
	}
	_, diags = asm.Assemble(assemble(`halt "abc"[3]`), "main.kasm", asm.Options{})
	if want := "index 3 is outside a string of 3 bytes"; !strings.Contains(diags.String(), want) {
		t.Errorf("got %q, want %q", diags, want)
	}
}
