package asm_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"regexp"
	"runtime/debug"
	"strconv"
	"strings"
	"testing"

	"kocka/asm"
	"kocka/cart"
	"kocka/roms"
	"kocka/test/harness"
	"kocka/vm"
	"kocka/vm/isa"
)

// runFuncs runs a source that is built without the library, and returns what it prints.
func runFuncs(t *testing.T, source string) (printed string, m *vm.Machine) {
	t.Helper()
	c, diagnostics := asm.Assemble(project("main.kasm", source), "main.kasm", asm.Options{})
	if c == nil {
		t.Fatal(diagnostics)
	}
	file, err := cart.Encode(c)
	if err == nil {
		c, err = cart.Decode(file)
	}
	if err == nil {
		m, err = vm.New(c, vm.Boot{Clock: isa.MaxClock})
	}
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	m.Output = &out
	for !m.Ended() && m.Frame < 20 {
		m.RunFrame(vm.Pads{})
	}
	return out.String(), m
}

func TestFormattedStrings(t *testing.T) {
	for _, test := range []struct{ format, want string }{
		{"", ""},
		{"{{a}} {0} {-32768} {65535} {-2147483648} {4294967295}", "{a} 0 -32768 65535 -2147483648 4294967295"},
		{"{1.5} {-0.25} {2.0} {0.1} {1.0 / 3} {9.99999} {-0.00002} {-32768.0} {0.0625}", "1.5 -0.25 2 0.1 0.3333 10 0 -32768 0.0625"},
		{"[{42:5}] [{42:05}] [{-42:5}] [{-42:05}] [{12345:2}] [{-1.5:06}] [{-1:01}]", "[   42] [00042] [  -42] [-0042] [12345] [-001.5] [-1]"},
		{"{WORD} [{WORD:6}] {name} {short} {byte[9](names[1])}", "four [  four] ABC A second"},
	} {
		got, _ := runFuncs(t, `const WORD = "four"
data name: byte = "ABC"
data short: byte[4] = "A"
data names: word = "first", "second"
func main
    print(f"`+test.format+`")
end`)
		if got != test.want+"\n" {
			t.Errorf("%s gives %q, want %q", test.format, got, test.want)
		}
	}
}

// eachRow runs a main that prints rows of whole numbers.
func eachRow(t *testing.T, lines string, visit func(row []float64)) {
	t.Helper()
	printed, m := runFuncs(t, "func raw(x: real) -> slong\nreturn slong(x.hi) << 16 | x.lo\nend\nfunc main\n"+lines+"\nend")
	if printed == "" || !m.Ended() || m.Fault() != nil {
		t.Fatal("the run did not finish:", m.Fault())
	}
	for line := range strings.Lines(printed) {
		var row []float64
		for field := range strings.FieldsSeq(line) {
			n, _ := strconv.ParseFloat(field, 64)
			row = append(row, n)
		}
		visit(row)
	}
}

func TestSineAndCosineAreWithinTwoSteps(t *testing.T) {
	eachRow(t, `for i, 0, 65536
    local a: real = -3
    a.lo = word(i)
    print(f"{i} {raw(sin(a))} {raw(cos(a))}")
end`, func(row []float64) {
		sin, cos := math.Sincos(row[0] / 65536 * 2 * math.Pi)
		allowed := 2.0
		if int(row[0])%16384 == 0 {
			allowed = 0.001
		}
		if math.Abs(row[1]-sin*65536) > allowed || math.Abs(row[2]-cos*65536) > allowed {
			t.Fatalf("at %v, sin and cos are %v, want %.2f and %.2f", row[0], row[1:], sin*65536, cos*65536)
		}
	})
}

func TestAngleIsWithinTwoSteps(t *testing.T) {
	eachRow(t, `for i, 0, 5000
    local x = slong(random(0xFFFFFFFF)) >> random(32), y = slong(random(0xFFFFFFFF)) >> random(32)
    local a: real, b: real
    a.lo, a.hi, b.lo, b.hi = x.lo, x.hi, y.lo, y.hi
    print(f"{x} {y} {raw(angle(x, y))} {raw(angle(a, b))}")
end`, func(row []float64) {
		want := math.Atan2(row[1], row[0]) / (2 * math.Pi) * 65536
		if math.Abs(math.Remainder(row[2]-want, 65536)) > 2 || row[2] < 0 || row[2] >= 65536 || row[3] != row[2] {
			t.Fatalf("angle(%v, %v) is %v, want %.2f", row[0], row[1], row[2:], want)
		}
	})
}

func TestRandomIsEvenBelowItsLimit(t *testing.T) {
	const draws = 4000
	for _, limit := range []struct {
		formula string
		size    float64
	}{{"random(8)", 8}, {"random(60000)", 60000}, {"random(3000000000)", 3e9}, {"raw(random(1.0))", 65536}, {"raw(random(2.5))", 163840}} {
		var quarters [4]int
		eachRow(t, fmt.Sprintf("for i, 0, %d\nprint(f\"{%s} {random(-i)} {random(real(-i))}\")\nend", draws, limit.formula), func(row []float64) {
			if row[0] < 0 || row[0] >= limit.size || row[1] != 0 || row[2] != 0 {
				t.Fatalf("%s gives %v", limit.formula, row)
			}
			quarters[int(row[0]*4/limit.size)]++
		})
		for _, count := range quarters {
			if count < draws/4-120 || count > draws/4+120 {
				t.Errorf("%s falls in the quarters of its range %v times", limit.formula, quarters)
			}
		}
	}
}

func TestRandomReadsThePortAsOftenAsTheManualSays(t *testing.T) {
	want, _ := runFuncs(t, `func main
    print(f"{RANDOM} {RANDOM / 2} {RANDOM} {RANDOM} {RANDOM}")
end`)
	got, _ := runFuncs(t, `func main
    local fraction = random(1.0), half = random(32768), wide = random(0xFFFFFFFF) + 1
    print(f"{fraction.lo} {half} {wide.lo} {wide.hi} {RANDOM}")
end`)
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAFuncFaultsAtTheLineOfItsMistake(t *testing.T) {
	for mistake, want := range map[string]vm.Cause{
		"n = table[n]":                    vm.BadIndex,
		"n = table[-n]":                   vm.BadIndex,
		"n = table[far]":                  vm.BadIndex,
		"table[n - 0.5 + 1] = 1":          vm.BadIndex,
		"for i, 0, 5\n!table[i] = 1\nend": vm.BadIndex,
		"for i, 0, 4\ni += 1\n!table[i] = 1\ni -= 1\nend": vm.BadIndex,
		"n = none.last":                           vm.NullReference,
		"n = live.next.last":                      vm.NullReference,
		"things[0] = none":                        vm.NullReference,
		"n = n < 0 and none.last\n!n = none.last": vm.NullReference,
		"n = live.last\nlive = 0\n!n = live.last": vm.NullReference,
		"free(things, none)":                      vm.NotLive,
		"free(things, things[1])":                 vm.NotLive,
		"free(things, Thing(&live.last))":         vm.NotLive,
		"free(things, live)\n!free(things, live)": vm.NotLive,
		"far /= n - 4":                            vm.DivisionByZero,
		"n = sword(1.5 % real(n - 4))":            vm.DivisionByZero,
	} {
		const before = `struct Thing
    padding: byte[300]
    last: word
    next: ref Thing
end
var things: pool Thing[2]
var table: word[4]
func main
    local n = 4, far = 65537, none: Thing, live = new(things)
`
		earlier, _, marked := strings.Cut(mistake, "!")
		line := strings.Count(before, "\n") + 1
		if marked {
			line += strings.Count(earlier, "\n")
		}
		_, m := runFuncs(t, before+strings.Replace(mistake, "!", "", 1)+"\nend")
		at, _ := m.Cartridge().Debug.LineAt(m.PC)
		if fault := m.Fault(); fault == nil || fault.Cause != want || at.Pos != (cart.Pos{Line: line}) {
			t.Errorf("%s\ngives %v at %v, want %v at line %d", mistake, fault, at.Pos, want, line)
		}
	}
}

func TestAFrameThatDoesNotFitTheStackFaults(t *testing.T) {
	_, m := runFuncs(t, "func main\nprint(f\"{0:64}{0:64}\")\nmain()\nend")
	if fault := m.Fault(); fault == nil || fault.Cause != vm.StackOverflow {
		t.Errorf("got %v", fault)
	}
}

func TestFuncsPayOnlyForWhatTheyUse(t *testing.T) {
	c := mustAssemble(t, "var table: byte[8]\nfunc main\nfor i, 0, len(table)\ntable[i] = table[i & 3] + 1\nend\nend")
	if len(c.Code) != 8 || len(c.Const) != 0 || len(c.Debug.Files) != 1 || c.Revision != isa.Revision1 {
		t.Errorf("%v:\n%s", c.Revision, asm.Listing(c))
	}
}

func TestTheRunTimeSupportIgnoresTheSourcesNames(t *testing.T) {
	got, _ := runFuncs(t, `struct real
    x: byte
end
const WORDS = 1, max = 2
var word: long
macro fill(a, b, c)
end
func divide(n: slong) -> slong
    return n / 1000
end
func main
    print(f"{divide(-7000000):6}")
end`)
	if got != " -7000\n" {
		t.Errorf("got %q", got)
	}
}

func TestFuncsPastALimitAreRefused(t *testing.T) {
	var locals strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&locals, "local n%d = x\n", i)
	}
	for body, want := range map[string]string{
		locals.String():                                           "need more than the stack's",
		"x = x" + strings.Repeat(" + x", 5000):                    "longer than the limit of 4096 operations",
		"repeat 100000\nx = x * x + x\nend":                       "limit",
		"double 40, x":                                            "limit of 4 million nodes",
		"x = sword(" + strings.Repeat("1.0000001 * ", 500) + "1)": "too many digits",
	} {
		_, diagnostics := assemble("var x: sword\nmacro double(n, v)\nwhen n == 0\nx = v\nelse\ndouble n - 1, v + v\nend\nend\nfunc main\n" + body + "\nend")
		if !strings.Contains(diagnostics.String(), want) {
			t.Errorf("%.40s gives %.300s, want %q", body, diagnostics, want)
		}
	}
}

// A word of a source is replaced by another, which makes mistakes that get past the parser.
func TestNoMistakeInAFuncPanics(t *testing.T) {
	word := regexp.MustCompile(`\w+(\.\w+|\[\w+\]|\(\w*\))*|f?"[^"]*"|[-+*/%&|<>=]+`)
	random := rand.New(rand.NewPCG(1, 2))
	var sources []string
	for _, name := range []string{"language/funcs", "language/funcs", "diagnostics/funcs-types", "diagnostics/funcs-calls"} {
		text, err := os.ReadFile("testdata/" + name + ".kasm")
		if err != nil {
			t.Fatal(err)
		}
		sources = append(sources, string(text))
	}
	for round := range harness.Effort(400, 20_000) {
		source := sources[round%len(sources)]
		words := word.FindAllStringIndex(source, -1)
		old, other := words[random.IntN(len(words))], words[random.IntN(len(words))]
		changed := source[:old[0]] + source[other[0]:other[1]] + source[old[1]:]
		func() {
			defer func() {
				if problem := recover(); problem != nil {
					start := strings.LastIndex(source[:old[0]], "\n") + 1
					line, _, _ := strings.Cut(changed[start:], "\n")
					t.Errorf("%s\n%v\n%s", line, problem, debug.Stack())
				}
			}()
			c, _ := asm.Assemble(project("main.kasm", changed), "main.kasm", asm.Options{Library: roms.Library, Tests: true})
			if c != nil && c.Validate() != nil {
				panic(c.Validate())
			}
		}()
	}
}
