package funcs

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
)

const arrayLength = 4

// frame holds the locals of one call. That of "thing" is the index of the record that it refers to.
type frame map[string]*number

// run is the state of the model.
type run struct {
	globals map[string]*number
	frames  []frame
	results []number
	printed strings.Builder
	// visit, if set, is called before each simple statement.
	visit func(line int)
}

func (r *run) top() frame { return r.frames[len(r.frames)-1] }

func (r *run) global(name string) *number {
	if r.globals[name] == nil {
		r.globals[name] = new(number)
	}
	return r.globals[name]
}

// flow is how a statement ends.
type flow uint8

const (
	onward flow = iota
	broken
	continued
	returned
)

type action func(*run) flow

type local struct {
	name string
	kind kind
	// fixed is set for a counter, which the program must not assign to.
	fixed bool
}

// routine is a func, or a proc that stands in front of one. Its first parameter limits the depth of calls.
type routine struct {
	name            string
	params, results []kind
	body            action
	// callers are the ways to call it: its name, a proc, or a table.
	callers []string
}

type generator struct {
	*rand.Rand
	lines    []string
	indent   int
	routines []*routine
	current  *routine
	locals   []local
	names    int
	loops    int
	// calls is how many more calls the present func may hold, which bounds the program's time.
	calls int
}

// program is a source with its model.
type program struct {
	source string
	main   *routine
}

func (g *generator) line(format string, args ...any) int {
	g.lines = append(g.lines, strings.Repeat("    ", g.indent)+fmt.Sprintf(format, args...))
	return len(g.lines)
}

func generate(seed uint64) program {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 16))}
	g.declarations()
	for i := range 2 + g.IntN(3) {
		f := &routine{name: fmt.Sprint("f", i), params: []kind{sword}}
		kinds := pick(g, valueKinds, valueKinds, []kind{word, sword})
		for range g.IntN(8) {
			f.params = append(f.params, pick(g, kinds...))
		}
		for range pick(g, 1, 1, 2) {
			f.results = append(f.results, pick(g, kinds...))
		}
		g.routines = append(g.routines, f)
		g.detours(f)
	}
	for _, f := range g.routines {
		g.function(f)
	}
	g.line("func main")
	g.line("    f0(2%s)", strings.Repeat(", 1", len(g.routines[0].params)-1))
	g.line("end")
	return program{strings.Join(g.lines, "\n") + "\n", g.routines[0]}
}

func (g *generator) declarations() {
	g.line("struct Thing")
	for _, k := range storedKinds {
		g.line("    a_%s: %[1]s", k.name)
	}
	g.line("end")
	g.line("var things: Thing[%d]", arrayLength)
	for _, k := range storedKinds {
		g.line("var one_%s: %[1]s", k.name)
		g.line("var many_%s: %[1]s[%d]", k.name, arrayLength)
	}
	g.line("var shown: real")
	g.line("func show(x: real)")
	g.line("    shown = x")
	g.line(`    print(f"{word_at(&shown + 2)}:{word_at(&shown)}")`)
	g.line("end")
}

// detours adds a proc and a table that lead to a func of 16-bit values. The proc clobbers every register that it may.
func (g *generator) detours(f *routine) {
	f.callers = []string{f.name}
	if slices.ContainsFunc(slices.Concat(f.params, f.results), func(k kind) bool { return k.bits > 16 }) || len(f.results) > 1 {
		return
	}
	if f.results[0] == word {
		g.line("data table_%s: word = 0, %[1]s", f.name)
		f.callers = append(f.callers, "table_"+f.name+"[1]")
	}
	// A proc has four parameters, so it passes the others from memory.
	var params, args []string
	for i, k := range f.params {
		if i < 4 {
			params = append(params, fmt.Sprintf("p%d: %s", i, k.name))
			args = append(args, fmt.Sprint("p", i))
		} else {
			args = append(args, "[one_"+k.name+"]")
		}
	}
	g.line("proc via_%s(%s) -> %s", f.name, strings.Join(params, ", "), f.results[0].name)
	g.line("    call %s(%s)", f.name, strings.Join(args, ", "))
	for reg := 2; reg <= 4; reg++ {
		g.line("    mov r%d, 0xDEAD", reg)
	}
	g.line("    return r1")
	g.line("end")
	f.callers = append(f.callers, "via_"+f.name, "via_"+f.name)
}

func paramName(i int) string { return fmt.Sprint("p", i) }

func (g *generator) function(f *routine) {
	g.current, g.locals, g.calls = f, nil, 4
	var params, results []string
	for i, k := range f.params {
		g.locals = append(g.locals, local{paramName(i), k, i == 0})
		params = append(params, paramName(i)+": "+k.name)
	}
	for _, k := range f.results {
		results = append(results, k.name)
	}
	g.line("func %s(%s) -> %s", f.name, strings.Join(params, ", "), strings.Join(results, ", "))
	g.indent++
	g.line("return %s if p0 < 0", strings.Join(slices.Repeat([]string{"7"}, len(results)), ", "))
	first := g.Int64N(arrayLength)
	g.line("local thing = things[%d]", first)
	var body []action
	for range pick(g, 0, 2, 4, 14) {
		body = append(body, g.declare())
	}
	body = append(body, g.statements(3, 3+g.IntN(6))...)
	for _, l := range g.locals {
		body = append(body, g.print(place{l.name, l.kind, func(r *run) *number { return r.top()[l.name] }}.value()))
	}
	body = append(body, g.leave(nil))
	g.indent--
	g.line("end")
	f.body = func(r *run) flow {
		if r.top()["p0"].n < 0 {
			r.results = slices.Repeat([]number{{sword, 7}}, len(results))
			return returned
		}
		r.top()["thing"] = &number{n: first}
		return perform(r, body)
	}
}

func (f *routine) call(r *run, args []number) (results []number) {
	locals := frame{}
	for i, k := range f.params {
		locals[paramName(i)] = new(k.convert(args[i]))
	}
	r.frames = append(r.frames, locals)
	f.body(r)
	r.frames = r.frames[:len(r.frames)-1]
	for i, k := range f.results {
		results = append(results, k.convert(r.results[i]))
	}
	return results
}

// callOf returns the source of a call, and the model's way to make it.
func (g *generator) callOf(f *routine, depth int) (string, func(*run) []number) {
	g.calls--
	caller := pick(g, f.callers...)
	args := []formula{binary("-", place{"p0", sword, func(r *run) *number { return r.top()["p0"] }}.value(), literal(number{sword, 1}))}
	written := len(f.params)
	for i, k := range f.params[1:] {
		if i+1 >= 4 && strings.HasPrefix(caller, "via_") {
			written = 4
			args = append(args, place{"", k, func(r *run) *number { return r.global(k.name) }}.value())
		} else {
			args = append(args, g.assignable(k, depth))
		}
	}
	return caller + "(" + texts(args[:written]) + ")", func(r *run) []number { return f.call(r, evaluate(r, args)) }
}

func (g *generator) callFormula(depth int) formula {
	f := pick(g, g.routines...)
	if g.calls <= 0 || g.loops > 0 || len(f.results) > 1 {
		return g.formula(depth)
	}
	text, call := g.callOf(f, min(depth, 2))
	return formula{text, f.results[0], func(r *run) number { return call(r)[0] }}
}

func evaluate(r *run, list []formula) (values []number) {
	for _, f := range list {
		values = append(values, f.eval(r))
	}
	return values
}

// perform runs a block, whose locals end with it.
func perform(r *run, block []action) flow {
	outer := maps.Clone(r.top())
	defer maps.DeleteFunc(r.top(), func(name string, _ *number) bool { return outer[name] == nil })
	for _, do := range block {
		if how := do(r); how != onward {
			return how
		}
	}
	return onward
}

// play runs the model, and reports whether it divided by zero.
func (p program) play(r *run) (faulted bool) {
	defer func() {
		if cause := recover(); cause == (divisionByZero{}) {
			faulted = true
		} else if cause != nil {
			panic(cause)
		}
	}()
	r.globals = map[string]*number{}
	p.main.call(r, append([]number{{sword, 2}}, slices.Repeat([]number{{sword, 1}}, 7)...))
	return false
}
