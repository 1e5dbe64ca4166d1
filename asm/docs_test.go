package asm_test

import (
	"image"
	"os"
	"regexp"
	"strings"
	"testing"

	"kocka/asm"
	"kocka/roms"
)

var example = regexp.MustCompile("(?s)```kasm( wrong)?\n(.*?)```(?:\n\n```text\n(.*?)```)?")

func TestTheManualsExamples(t *testing.T) {
	checkExamples(t, "../docs/assembly.md")
	checkExamples(t, "../docs/funcs.md")
	checkExamples(t, "../docs/sound.md")
}

func checkExamples(t *testing.T, page string) {
	manual, manualErr := os.ReadFile(page)
	level, levelErr := os.ReadFile("testdata/tiled/csv.tmx")
	examples := example.FindAllStringSubmatch(string(manual), -1)
	if manualErr != nil || levelErr != nil || len(examples) == 0 {
		t.Fatal(manualErr, levelErr, len(examples))
	}
	_, sounds, _ := strings.Cut(string(manual), "```ksound\n")
	sounds, _, _ = strings.Cut(sounds, "```")
	art := encodePNG(t, image.NewGray(image.Rect(0, 0, 32, 16)))
	for _, parts := range examples {
		wrong, source, messages := parts[1] != "", parts[2], parts[3]
		program := asm.Build(project("main.kasm", source, "art.png", art, "level.tmx", string(level), "sounds.ksound", sounds), "main.kasm", asm.Options{Library: roms.Library, Tests: true})
		if got := program.Diagnostics.String(); got != messages {
			t.Errorf("%s\ngives:\n%s", source, got)
		} else if !wrong {
			runTestBlocks(t, program)
		}
		if formatted := mustFormat(t, source); formatted != source {
			t.Errorf("an example should be formatted as:\n%s", formatted)
		}
	}
}
