package asm_test

import (
	"fmt"
	"log"
	"os"
	"testing/fstest"

	"kocka/asm"
	"kocka/roms"
	"kocka/vm"
	"kocka/vm/isa"
)

// This assembles a cartridge, plays it for three frames, and reads a variable by its name.
func Example() {
	source := fstest.MapFS{"main.kasm": {Data: []byte(`
include "string.kasm"

var x: word

proc main
    call out_line("ready")
    loop
        ld   r1, [PAD1]
        if r1 & BTN_RIGHT
            ld   r1, [x]
            add  r1, SPEED
            st   [x], r1
        end
        wait
    end
end`)}}
	options := asm.Options{Library: roms.Library, Defines: map[string]int64{"SPEED": 2}}
	cartridge, diagnostics := asm.Assemble(source, "main.kasm", options)
	if diagnostics.HasErrors() {
		log.Fatal(diagnostics)
	}
	console, err := vm.New(cartridge, vm.Boot{})
	if err != nil {
		log.Fatal(err)
	}
	console.Output = os.Stdout
	for range 3 {
		console.RunFrame(vm.Pads{isa.BtnRight})
	}
	x, _ := cartridge.Debug.Symbol("x")
	fmt.Println("x is", console.Word(isa.Addr(x.Value)))
	// Output:
	// ready
	// x is 6
}

func ExampleDiagnostics() {
	source := fstest.MapFS{"main.kasm": {Data: []byte("var score: word\n\nproc main\n    ld   r1, [scroe]\nend\n")}}
	_, diagnostics := asm.Assemble(source, "main.kasm", asm.Options{})
	fmt.Print(diagnostics)
	// Output:
	// main.kasm:4:15: error: scroe is not defined; did you mean score?
	//     ld   r1, [scroe]
	//               ^
}
