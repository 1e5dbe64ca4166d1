package codegen

import (
	"embed"
	"sync"

	"kocka/internal/toolchain/check"
	"kocka/internal/toolchain/ir"
	"kocka/internal/toolchain/numbers"
	"kocka/internal/toolchain/syntax"
	"kocka/internal/toolchain/typed"
)

// loan is a local that a proc has been given a pointer to.
type loan struct {
	to *local
	at address
}

// call returns the results of a call.
func (g *Generator) call(e *typed.Expr) (results []value) {
	target, transfer := g.value(e.X).lo, &ir.Transfer{}
	byPointer := e.X.Op == typed.Number && !e.X.Symbol.IsFunc()
	var loans []loan
	for i, arg := range e.Args {
		v, param := g.value(arg), e.Signature.Params[i]
		switch {
		case byPointer && param.NumberKind().Wide() && v.kind.Wide():
			lent := loan{&g.locals[arg.Local.Index], g.plus(address{}, g.takeScratch(param.Size))}
			g.store(lent.at, arg.Type, v)
			loans, v = append(loans, lent), whole(numbers.Word, lent.at.base, zero)
		case byPointer && param.NumberKind().Wide():
		case byPointer:
			v = g.convertTo(v, param)
		default:
			v = g.convert(v, param.NumberKind()) // a func wraps its own bytes
		}
		transfer.Args = v.appendWords(transfer.Args)
	}
	types := e.Signature.Results
	if len(types) == 0 && e.Type != nil {
		types = []*check.Type{e.Type}
	}
	for _, t := range types {
		results = append(results, g.newValue(t.NumberKind()))
		transfer.Results = results[len(results)-1].appendRegisters(transfer.Results)
	}
	g.addCall(target, transfer)
	for _, lent := range loans {
		g.set(lent.to.value, g.load(lent.at, check.NumberType(lent.to.kind), false))
		g.settle(lent.to.variable)
	}
	for i := 0; byPointer && i < len(results); i++ {
		results[i] = g.convertTo(results[i], types[i]) // a proc may leave more in a byte
	}
	return results
}

func (g *Generator) addCall(target operand, transfer *ir.Transfer) {
	transfer.Scratch = g.scratch > 0
	g.add(ir.Step{Kind: ir.StepCall, In: [4]operand{target}, Transfer: transfer})
}

//go:embed runtime/*.kasm
var supportFiles embed.FS

// supportFile is a file of run-time support. Builds share its syntax, which nothing changes.
type supportFile struct {
	name   string
	parsed func() *syntax.File
}

// supportRoutines gives the file of each routine that generated code calls.
var supportRoutines = func() map[string]supportFile {
	routines := map[string]supportFile{}
	for name, list := range map[string][]string{
		"runtime/divide.kasm": {"divide"},
		"runtime/maths.kasm":  {"square_root", "random_below", "sine", "angle_of"},
		"runtime/pool.kasm":   {"pool_new"},
		"runtime/format.kasm": {"put_text", "put_number", "print_line"},
	} {
		parsed := sync.OnceValue(func() *syntax.File {
			text, _ := supportFiles.ReadFile(name) // it is embedded
			return syntax.Parse(string(text))
		})
		for _, routine := range list {
			routines[routine] = supportFile{name, parsed}
		}
	}
	return routines
}()

// support calls a routine of the run-time support, and returns its result.
func (g *Generator) support(routine string, kind numbers.Kind, args ...operand) value {
	result, file := g.newValue(kind), supportRoutines[routine]
	if !g.live {
		return result
	}
	if s := g.Names.Support(file.name, file.parsed(), routine); s != nil {
		g.addCall(operand{Late: g.Names.AddressOf(s, g.here()).Late}, &ir.Transfer{Args: args, Results: result.appendRegisters(nil)})
	}
	return result
}
