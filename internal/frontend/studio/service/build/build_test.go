package build

import (
	"fmt"
	"testing"
	"testing/fstest"

	"kocka/cart"
)

func TestAFailedBuildNamesWhatItLookedFor(t *testing.T) {
	result, err := new(builder).run(fstest.MapFS{"main.kasm": {Data: []byte("\ninclude \"more.kasm\"\nfunc main\nend\n")}})
	if err != nil || result.Bytes != nil || fmt.Sprint(result.Inputs) != "[main.kasm more.kasm]" {
		t.Fatalf("got %+v (%v)", result, err)
	}
	if d := result.Diagnostics[0]; d.Severity != "error" || d.Place.Path != "main.kasm" || d.Place.Line != 2 {
		t.Errorf("got %+v", d)
	}
}

func TestTheTwinIsThatOfTheLastGoodBuild(t *testing.T) {
	var b builder
	good, _ := b.run(fstest.MapFS{"main.kasm": {Data: []byte("asset a = file(\"a.bin\")\nproc main\nmov r1, 0x8000\nload r1, a\nend\n")}, "a.bin": {Data: []byte("one")}})
	if bad, _ := b.run(fstest.MapFS{}); good.Bytes == nil || bad.Bytes != nil {
		t.Fatalf("got %+v, then %+v", good.Diagnostics, bad.Diagnostics)
	}
	file, err := b.twin()
	if err != nil {
		t.Fatal(err)
	}
	twin, err := cart.Decode(file.Bytes)
	if err != nil || string(twin.Assets[1]) != "one" {
		t.Errorf("got %+v (%v)", twin, err)
	}
}
