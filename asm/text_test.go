package asm_test

import (
	"fmt"
	"strings"
	"testing"

	"kocka/test/harness"
	"kocka/vm"
	"kocka/vm/isa"
)

const printsEachString = `include "string.kasm"
include "strings.kasm"
asset before = strings("other.txt")
asset talk = strings("talk.txt")
asset after = file("other.txt")
proc main
    for i, 0, len(talk)
        call strings_get(talk, i)
        call out_line(r1)
    end
    call strings_get(talk, talk.last)
    call out_line(r1)
    call strings_get(talk, PAST_THE_END)
end
`

func TestFiveThousandLinesOfDialogueFit(t *testing.T) {
	var file, want strings.Builder
	for i := range 5000 {
		line := fmt.Sprintf("Zoë: line %d%s\n", i, strings.Repeat(" ťuk", i%50))
		file.WriteString(line)
		want.WriteString(line)
	}
	file.WriteString("last = The end")
	want.WriteString("The end\nThe end\n")
	for _, past := range []int{5001, 13108} {
		main := fmt.Sprintf("const PAST_THE_END = %d\n%s", past, printsEachString)
		c := harness.From(project("main.kasm", main, "talk.txt", file.String(), "other.txt", "=")).PowerOn(t, vm.Boot{})
		for i := 0; i < 60 && c.Fault() == nil; i++ {
			c.RunFrame(vm.Pads{})
		}
		if c.Printed.String() != want.String() {
			t.Errorf("it printed %d bytes, which differ from the %d of the file", c.Printed.Len(), want.Len())
		}
		if c.Fault() == nil || c.Cartridge().Revision != isa.Revision1 {
			t.Errorf("string %d: fault %v on %s", past, c.Fault(), c.Cartridge().Revision)
		}
	}
}

func TestOnlyUnicodeTextNeedsRevision2(t *testing.T) {
	const draws = "include \"sprite.kasm\"\ninclude \"wrap.kasm\"\nproc main\n" +
		"call text_wrapped(0, 0, \"[A]\\xC3\\xA9\", 9)\ncall sprite_text_centred(100, 0, \"[A]\\xC3\\xA9\", PAL1)\nend\n"
	for _, test := range []struct {
		header             string
		revision           isa.Revision
		cell, x, tile, big uint16
	}{
		{"", isa.Revision1, 0xC3, 80, '[', 0},
		{"include \"unicode.kasm\"\n", isa.Revision2, isa.Glyph + 'é', 84, isa.PromptWord(0, 4), 2},
	} {
		c := harness.Source(test.header+draws).PowerOn(t, vm.Boot{})
		c.Run(1, 0)
		got := [...]uint16{c.Word(isa.MapFront + 6), c.Word(isa.Sprites), c.Word(isa.Sprites+4) - 1<<9, c.Word(isa.Sprites+6) >> 1 & 3}
		if want := [...]uint16{test.cell, test.x, test.tile, test.big}; got != want || c.Cartridge().Revision != test.revision {
			t.Errorf("with %q: %v on %s, want %v on %s", test.header, got, c.Cartridge().Revision, want, test.revision)
		}
	}
}
