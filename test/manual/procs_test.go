package manual

import (
	"regexp"
	"strings"
	"testing"

	"kocka/asm"
	"kocka/vm"
)

func TestFromFuncsToProcs(t *testing.T) {
	page := readPage(t, "procs.md")
	steps, outputs := listings(page, "kasm"), listings(page, "output")
	if len(steps) != 3 || len(outputs) != 2 {
		t.Fatalf("there are %d steps and %d outputs", len(steps), len(outputs))
	}
	var written source
	for i, listing := range steps {
		written = written.with(listing)
		g := start(t, written.text())
		if i == 0 {
			checkListing(t, listings(page, "listing")[0], asm.Listing(g.Cartridge()))
		}
		g.RunFrame(vm.Pads{})
		if i < len(outputs) && g.Printed.String() != outputs[i] {
			t.Errorf("step %d prints %s", i+1, g.Printed.String())
		}
	}
}

// leftOut matches what the page leaves out of a listing: encodings, places and alignment.
var leftOut = regexp.MustCompile(`[0-9A-F]{16}|main\.kasm:\d+:| `)

func checkListing(t *testing.T, shown, whole string) {
	if !strings.Contains(leftOut.ReplaceAllString(whole, ""), leftOut.ReplaceAllString(shown, "")) {
		t.Errorf("the page's listing is not part of this one:\n%s", whole)
	}
}
