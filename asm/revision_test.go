package asm_test

import (
	"io/fs"
	"strings"
	"testing"

	"kocka/roms"
	"kocka/test/harness"
	"kocka/vm/isa"
)

func TestASourceNeedsRevision2OnlyForWhatItUses(t *testing.T) {
	main := func(lines string) string { return "proc main\n" + lines + "\nend\n" }
	for source, want := range map[string]isa.Revision{
		main("chk r1, 4"):                                           isa.Revision2,
		main("ld r1, [POINTER_X]"):                                  isa.Revision2,
		"main:\nmov r1, POINTER_X\nret":                             isa.Revision2,
		"const A = B + 2\nconst B = CANVAS_X\n" + main("st [A], 1"): isa.Revision2,
		"data d: word = PROMPT_A\n" + main(""):                      isa.Revision2,
		"macro m(p)\nst [p], 1\nend\n" + main("m SHOW_GLYPHS"):      isa.Revision2,
		"func main\nCANVAS_X = 1\nend":                              isa.Revision2,
		"func main\nhalt GLYPH\nend":                                isa.Revision2,
		"revision 2\n" + main(""):                                   isa.Revision2,

		main("ld r1, [0xFF80]"):                                                 isa.Revision1,
		"button X \"Hard drop\"\n" + main(""):                                   isa.Revision1,
		"include \"canvas.kasm\"\nfunc main\nhalt PAD1\nend":                    isa.Revision1,
		"const A = POINTER_X\n" + main(""):                                      isa.Revision1,
		"when 0\ndata d: word = GLYPH\nend\n" + main(""):                        isa.Revision1,
		"var POINTER_X: word\n" + main("ld r1, [POINTER_X]"):                    isa.Revision1,
		"macro chk(a, b)\nadd a, b\nend\n" + main("chk r1, 4"):                  isa.Revision1,
		"macro button(a)\nconst a = 1\nend\nbutton X\n" + main("halt X"):        isa.Revision1,
		"macro m()\nhalt GLYPH\nend\n" + main("const GLYPH = 1\nm"):             isa.Revision1,
		"when defined(GLYPH) == 0\nconst GLYPH = 1\nend\n" + main("halt GLYPH"): isa.Revision1,
		"macro pointer(a)\nmov r1, a\nend\n" + main("pointer 1"):                isa.Revision1,
	} {
		t.Run(source, func(t *testing.T) {
			if got := harness.Source(source).Cartridge(t).Revision; got != want {
				t.Errorf("it needs %s, want %s", got, want)
			}
		})
	}
}

func TestIncludingTheWholeLibraryNeedsNoRevision2(t *testing.T) {
	names, err := fs.Glob(roms.Library, "*.kasm")
	if err != nil || len(names) == 0 {
		t.Fatal(names, err)
	}
	includes := `include "` + strings.Join(names, "\"\ninclude \"") + "\"\n"
	for _, main := range []string{"proc main\ncall end_frame()\nend", "func main\nend_frame()\nhalt PAD1\nend"} {
		if got := harness.Source(includes + main).Cartridge(t).Revision; got != isa.Revision1 {
			t.Errorf("%q needs %s", main, got)
		}
	}
}
