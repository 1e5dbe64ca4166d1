package inspect_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"kocka/asm"
	"kocka/inspect"
	"kocka/vm"
	"kocka/vm/isa"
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

func ExampleValue_Parts() {
	const source = `struct Rock
    x: real
end
var rocks: pool Rock[8]

func main
    for i, 0, 3
        local r = new(rocks)
        r.x = i * 1.25
    end
    free(rocks, rocks[1])
    local last = rocks[2], far: slong = -100000
    wait
end`
	cartridge, _ := asm.Assemble(fstest.MapFS{"main.kasm": {Data: []byte(source)}}, "main.kasm", asm.Options{})
	console, err := vm.New(cartridge, vm.Boot{})
	if err != nil {
		log.Fatal(err)
	}
	for cartridge.Code[console.PC-1].Op != isa.Wait {
		console.Step(vm.Pads{})
	}
	call := inspect.Globals(console).Innermost()
	rocks, _ := call.Evaluate("rocks")
	for _, rock := range rocks.Parts() {
		x, _ := rock.Field("x")
		fmt.Println(rock.Name, x.Float())
	}
	for _, local := range call.Locals() {
		fmt.Println(local.Name, "is", local, "of type", local.TypeName())
	}
	same, _ := call.Evaluate("last == rocks[2] and last.x * far < -200000")
	fmt.Println(same.IsTrue())
	// Output:
	// [0] 0
	// [2] 2.5
	// last is &rocks[2] of type ref Rock
	// far is -100000 of type slong
	// true
}
