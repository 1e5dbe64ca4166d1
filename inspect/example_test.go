package inspect_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"kocka/asm"
	"kocka/inspect"
	"kocka/vm"
)

const game = `struct Ball
    x, y: sword
end
var balls: Ball[2]

proc main
    st   [balls[1].y], -8
    wait
    call share(balls[1], 0)
end

proc share(ball: Ball, parts)
    div  r1, 100, parts
end`

// afterFrames returns a console that has run the game.
func afterFrames(frames int) *vm.Machine {
	cartridge, _ := asm.Assemble(fstest.MapFS{"main.kasm": {Data: []byte(game)}}, "main.kasm", asm.Options{})
	console, err := vm.New(cartridge, vm.Boot{})
	if err != nil {
		log.Fatal(err)
	}
	for range frames {
		console.RunFrame(vm.Pads{})
	}
	return console
}

func Example() {
	globals := inspect.Globals(afterFrames(1))
	for _, text := range []string{"balls[1].y", "balls", "balls[1].y < 0", "BTN_A", "bals"} {
		if value, err := globals.Evaluate(text); err != nil {
			fmt.Println(err)
		} else {
			fmt.Println(value.Name, "is", value)
		}
	}
	// Output:
	// balls[1].y is -8
	// balls is [{x: 0, y: 0}, {x: 0, y: -8}]
	// balls[1].y < 0 is 1
	// BTN_A is 16
	// there is no variable "bals"; did you mean balls?
}

func ExampleScope_Assignment() {
	console := afterFrames(1)
	globals := inspect.Globals(console)
	ball, _ := globals.Evaluate("balls[0]")
	writes, err := globals.Assignment(ball, "{3, 4}")
	if err != nil {
		log.Fatal(err)
	}
	for _, write := range writes {
		write.Apply(console)
	}
	fmt.Println(ball)
	// Output: {x: 3, y: 4}
}

func ExampleScope_Backtrace() {
	for _, call := range inspect.Globals(afterFrames(2)).Backtrace() {
		fmt.Println(call)
	}
	// Output:
	// share(ball=&balls[1], parts=0)
	// main()
}

func ExampleFaultReport() {
	console := afterFrames(2)
	fmt.Println(inspect.FaultReport(console.Cartridge(), console.Fault()))
	// Output:
	// main.kasm:13: fault: division by zero
	//     div  r1, 100, parts
	//   at share (main.kasm:13)
	//   at main (main.kasm:9)
}
