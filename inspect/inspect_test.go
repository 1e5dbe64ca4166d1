package inspect

import (
	"fmt"
	"testing"
	"testing/fstest"

	"kocka/asm"
	"kocka/vm"
)

const source = `const LIMIT = 300
struct Ball
    x:     sword
    flags: byte[2]
    trail: sbyte[2][2]
end
var balls: Ball[3]
var score: long
var count: word
var chosen: word
var zeros: byte[40]
data greeting: byte = "HI!", 0
data table: sword = 5, -6, 7
asset art = data
    byte 1, 2, 3
end

asset cells = tiles(8, 16)
    "11111111"
    "11111111"
    "11111111"
    "11111111"
    "11111111"
    "11111111"
    "11111111"
    "11111111"
    "11111111"
    "11111111"
    "11111111"
    "11111111"
    "11111111"
    "11111111"
    "11111111"
    "11111111"
end

macro bump(r)
    add  r, 1
    add  r, 1
end

macro stop_in_macro()
    const STEP = 6
    brk
end

proc main
    local outer
    mov  outer, 77
    st   [balls[1].x], -2
    stb  [balls[1].flags + 1], 200
    stb  [balls[1].trail[1][0]], -1
    st   [score.hi], 1
    st   [count], 50000
    st   [chosen], balls[1]
    call inner(balls[1], -5, 2)
end

proc inner(ball: Ball, speed: sword, i)
    const OWN = 9
    local count
    mov  count, -1
    bump r1
.here:
    if r0 == 0
        const STEP = 4, LIMIT_HERE = 7
        var chosen_here: word
        stop_in_macro
    end
end
`

// stopped returns the scope at the source's brk.
func stopped(t testing.TB) Scope {
	c, diagnostics := asm.Assemble(fstest.MapFS{"game/main.kasm": {Data: []byte(source)}}, "game/main.kasm", asm.Options{})
	if c == nil {
		t.Fatal(diagnostics)
	}
	m, err := vm.New(c, vm.Boot{Arg: "go"})
	if err != nil {
		t.Fatal(err)
	}
	m.StartFrame(vm.Pads{16})
	for c.Code[m.PC-1].Op.String() != "brk" {
		m.Step(vm.Pads{})
	}
	return Globals(m).Innermost()
}

const secondBall = "{x: -2, flags: [0, 200], trail: [[0, 0], [-1, 0]]}"

var expressions = []struct{ text, want string }{
	{"1 + 2 * 3 << 1", "13 (0x000D)"},
	{"0b11 | 'A' &^ 1", "67 (0x0043)"},
	{"-LIMIT", "-300 (0xFED4)"},
	{"OWN + inner.OWN", "18 (0x0012)"},
	{"score", "65536 (0x00010000)"},
	{"score.hi", "1"},
	{"balls[1]", secondBall},
	{"balls[i - 1].trail[1][0]", "-1 (0xFF)"},
	{"balls.x", "0"},
	{"zeros", "[0 <40 times>]"},
	{"greeting", `[72, 73, 33, 0] "HI!"`},
	{"&balls[1] - &balls", "8"},
	{"&table[1]", "262 (0x0106) -> -6"},

	// Locals hide variables, and one with a struct's type is a pointer.
	{"count", "65535 (0xFFFF, -1)"},
	{"speed", "-5 (0xFFFB)"},
	{"ball", "274 (0x0112) -> " + secondBall},
	{"ball.flags[1]", "200 (0xC8)"},
	{"ball == &balls[1]", "1"},
	{"$r7 + R7", "4"},
	{"pc == .here + 1 and pc > inner.here", "1"},
	{"PAD1 & BTN_A", "16 (0x0010)"},

	// Brackets mean what they do in source.
	{"[ball.x]", "-2 (0xFFFE)"},
	{"[ball]", secondBall},
	{"[ball + Ball.x]", "-2 (0xFFFE)"},
	{"[table + i]", "-6 (0xFFFA)"},
	{"[table + 2 + count + count]", "5"},
	{"[greeting + i]", "33 (0x21)"},
	{"[[chosen]]", "65534 (0xFFFE, -2)"},
	{"[PAD1]", "16 (0x0010)"},
	{"Ball(chosen).x", "-2 (0xFFFE)"},
	{"byte[3](BOOT_ARG)", `[103, 111, 0] "go"`},
	{"Ball.trail[1]", "6"},
	{"[r5 + Ball.trail[1]]", "-1 (0xFF)"},
	{"sizeof(Ball) + len(balls) + sizeof(art) + sizeof(ball) + len(byte[4][10])", "26 (0x001A)"},
	{"rgb(255, 0, 8) + sin(64, 100)", "31845 (0x7C65)"},

	// So do gdb's ways through a pointer.
	{"*ball", secondBall},
	{"(*ball).x + ball->flags[1]", "198 (0x00C6)"},
	{"*&table[1]", "-6 (0xFFFA)"},
	{"*chosen", "65534 (0xFFFE, -2)"},
	{"i * *&table[1]", "-12 (0xFFF4)"},
	{"*balls", "balls is a whole struct or array, not an address"},

	// Conditions mean what they do after an if.
	{"count < 0 and count == -1 and count == 65535", "1"},
	{"count < 5 and count u> 5", "1"},
	{"count > 40000", "1"},
	{"[[chosen]] > 5 and [[chosen]] == -2", "1"},
	{"i !& 1 or 1 / 0", "1"},
	{"!(i & 2 and speed u< 9)", "1"},

	// Arithmetic keeps both readings of a register.
	{"count + 1 == 0 and count - i < 0 and count * 2 == -2 and count / 1 < 0", "1"},
	{"count + 1", "65536 (0x00010000)"},
	{"count >> 8 == 255 and count - 1 > 40000", "1"},
	{"table[count + 2]", "-6 (0xFFFA)"},

	// So are the assembler's other names and figures.
	{"STEP + LIMIT_HERE", "13 (0x000D)"},
	{"main.block.STEP", "main has no field \"block\"; Type(main) reads it as the address of a struct"},
	{"inner.block.STEP + inner.block.chosen_here", "4"},
	{"len(art)", "3"},
	{"cells.width * 100 + cells.height", "816 (0x0330)"},
	{"len(cells) + sizeof(cells)", "66 (0x0042)"},
	{`"ABC"[i]`, "67 (0x0043)"},

	// Constant reals are exact, and others round as a func's do.
	{"0.1 * 3 == 0.3 and 1.0 / 3 * 3 == 1", "1"},
	{"speed / 2.0", "-2.5"},
	{"speed * 0.00001 * 0.5", "-0.00005"},
	{"30000.5 * i", "60001.0"},
	{"floor(-1.5) + round(2.5) + sword(7.9)", "8"},
	{"clamp(speed, -1.5, 3) + abs(count) + wrap(-1, 8) + sqrt(2.25) + cos(0.5)", "7.0"},
	{"1.5 & 1", "a real has no bit operations; multiply or divide it, or convert it with sword(x)"},

	{"scroe", "there is no scroe here; did you mean score?"},
	{"outer", "there is no outer here; it is a local of main, which `frame 1` selects"},
	{"ball.flag", "ball has no field \"flag\"; did you mean flags?"},
	{"i.x", "i has no field \"x\"; Type(i) reads it as the address of a struct"},
	{"balls[3]", "balls has only 3 elements"},
	{"balls[i + 2]", "balls has only 3 elements, and the index is 4"},
	{"bits(-1) + defined(LIMIT) + defined(nothing)", "65536 (0x00010000)"},
	{"score[0]", "score is not an array"},
	{"&i", "i lives in a register, and has no address"},
	{"[i]", "nothing lies at 0x0002; this may be a null pointer"},
	{"Ball(0xFFFE)", "a Ball at 0xFFFE would run past 0xFFFF"},
	{"Ball", "Ball is a type; Ball(ADDRESS) shows what lies there as one"},
	{"sizof(Ball)", "sizof is not a type or a built-in function, and the debugger cannot call procs; did you mean sizeof?"},
	{"byte[70000](0x100)", "an array of 70000 of byte does not fit in memory"},
	{"balls[0] == balls[1]", "a whole struct or array cannot be compared; name a part of it, or its address with &"},
	{"1 / (i - 2)", "division by zero"},
	{"1 << 64", "the result overflows 64 bits"},
	{"i = 2", "a single = does not compare; did you mean ==?"},
	{"(i", `expected ")" before the end of the line`},
	{"", "expected a value before the end of the line"},
}

func TestExpressions(t *testing.T) {
	s := stopped(t)
	for _, test := range expressions {
		v, err := s.Evaluate(test.text)
		got := fmt.Sprint(err)
		if err == nil {
			got = v.Format(Natural)
		}
		if got != test.want {
			t.Errorf("%s is %s, not %s", test.text, got, test.want)
		}
	}
}

func TestAConditionIsReadAsAfterIf(t *testing.T) {
	s := stopped(t)
	for text, want := range map[string]bool{
		"i & 1 | 4": false, "i & 1 << 1": true, "i & 1 + 1 and i & 4 | 8": false, "i & 4 or [score.hi] & 2 - 1": true,
		"(i & 1) | 4": true, "i & 1 == 0": true, "i & 2 u< 3": true, "i !& 1 | 4": true, "count + 1": false, "0.5": true,
	} {
		e, err := ParseCondition(text)
		if err != nil {
			t.Fatal(err)
		}
		if v, err := e.In(s); err != nil || v.IsTrue() != want {
			t.Errorf("%s is %v, %v", text, v, err)
		}
	}
}

func TestAssignments(t *testing.T) {
	for _, test := range []struct{ place, value, want string }{
		{"score", "100000", "100000 (0x000186A0)"},
		{"speed", "speed * 2", "-10 (0xFFF6)"},
		{"balls[0]", "balls[1]", secondBall},
		{"[ball]", "{3, {4}}", "{x: 3, flags: [4, 200], trail: [[0, 0], [-1, 0]]}"},
		{"byte[4](&zeros)", `"AB"`, `[65, 66, 0, 0] "AB"`},
		{"BACK_X", "-1", "65535 (0xFFFF, -1)"},
		{"speed", "count * 2", "-2 (0xFFFE)"},
		{"speed", "1.5", "1.5 is not a whole number; floor(x) or round(x) makes one"},
		{"zeros[0]", "256", "256 does not fit a byte, which takes -128..255"},
		{"ball.flags", "{1, 2, 3}", "a byte[2] has 2 parts, not 3"},
		{"ball.flags", `"ABC"`, "3 bytes do not fit a byte[2]"},
		{"balls[0]", "1", "a Ball takes another of its type, or a list such as {1, 2}"},
		{"table[1]", "0", "table[1] is constant data"},
		{"FRAME", "0", "FRAME keeps no value that could be set"},
		{"LIMIT", "0", "only a variable, a register or memory in brackets can be set"},
		{"r0", "1", "r0 is always 0"},
	} {
		s := stopped(t)
		place, err := s.Evaluate(test.place)
		if err != nil {
			t.Fatal(err)
		}
		writes, err := s.Assignment(place, test.value)
		got := fmt.Sprint(err)
		if err == nil {
			writes[0].Apply(s.machine)
			v, _ := s.Evaluate(test.place)
			got = v.Format(Natural)
		}
		if got != test.want {
			t.Errorf("%s = %s gives %s, not %s", test.place, test.value, got, test.want)
		}
	}
}

// FuzzExpression also shows and sets whatever evaluates.
func FuzzExpression(f *testing.F) {
	for _, test := range expressions {
		f.Add(test.text)
	}
	s := stopped(f)
	f.Fuzz(func(t *testing.T, text string) {
		e, err := Parse(text)
		if err != nil {
			return
		}
		_ = e.Check(s, 1)
		v, err := e.In(s)
		if err == nil && (v.Format(Natural) == "" || v.Summary() == "") {
			t.Error("its value has no text")
		}
		if writes, err := s.Assignment(v, text); err == nil && int(writes[0].Addr)+len(writes[0].Data) > len(s.machine.Mem) {
			t.Errorf("it is set by a write past the end of memory: %+v", writes)
		}
	})
}

func TestATableOfFuncsShowsTheirNames(t *testing.T) {
	files := fstest.MapFS{"main.kasm": {Data: []byte("data steps: word = main, 1\nfunc main\nend\n")}}
	c, diagnostics := asm.Assemble(files, "main.kasm", asm.Options{})
	if c == nil {
		t.Fatal(diagnostics)
	}
	m, err := vm.New(c, vm.Boot{})
	if err != nil {
		t.Fatal(err)
	}
	steps, err := Globals(m).Evaluate("steps")
	if got := steps.Brief(); err != nil || got != "[main, 1]" {
		t.Errorf("the table is shown as %s (%v)", got, err)
	}
}
