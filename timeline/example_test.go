package timeline_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"kocka/asm"
	"kocka/inspect"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

const walker = `var x: word
proc main
    loop
        ld   r1, [PAD1]
        if r1 & BTN_RIGHT
            ld   r1, [x]
            add  r1, 1
            st   [x], r1
        end
        wait
    end
end`

// This records a run, opens the recording, and looks at two moments of it.
func Example() {
	cartridge, _ := asm.Assemble(fstest.MapFS{"main.kasm": {Data: []byte(walker)}}, "main.kasm", asm.Options{})
	live, err := timeline.New(cartridge, vm.Boot{})
	if err != nil {
		log.Fatal(err)
	}
	for range 100 {
		live.RunFrame(vm.Pads{isa.BtnRight})
	}

	replay, err := timeline.Open(live.Recording())
	if err != nil {
		log.Fatal(err)
	}
	for _, position := range []timeline.Position{replay.End(), timeline.FrameStart(30)} {
		replay.Seek(position)
		x, _ := inspect.Globals(replay.Machine).Evaluate("x")
		fmt.Println("after", position.Frame, "frames, x is", x)
	}
	// Output:
	// after 100 frames, x is 100
	// after 30 frames, x is 30
}
