package library

import (
	"io/fs"
	"testing"

	"kocka/roms"
	"kocka/test/harness"
	"kocka/vm"
	"kocka/vm/isa"
)

func TestTheRunExampleMarksItsRun(t *testing.T) {
	source, err := fs.ReadFile(roms.Library, "examples/run-demo.kasm")
	if err != nil {
		t.Fatal(err)
	}
	c := harness.Source(string(source)).PowerOn(t, vm.Boot{Seed: 12})
	for range 2 {
		c.Run(9, 0)
		c.Run(1, isa.BtnA)
	}
	run, ended := c.EndedRun()
	want := vm.Run{Category: run.Category, Seed: 12, FirstFrame: 9, LastFrame: 19, Figure: 10, InFrames: true}
	if !ended || run != want || run.Category.String() != "two presses" {
		t.Errorf("the run is %+v, %v", run, ended)
	}
}
