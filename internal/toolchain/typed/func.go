package typed

import (
	"kocka/internal/toolchain/check"
	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/syntax"
)

// Observer hears of each expression and each declared local. The symbol is what a name or a field
// stands for, and otherwise nil. The type is the declared one of a place, and nil if it is not known.
type Observer func(at diag.Place, s *check.Symbol, t *check.Type)

// Checker checks the funcs of one source.
type Checker struct {
	// Observe may be nil.
	Observe Observer

	names  *check.Checker
	report *diag.Reporter
	locals map[*check.Symbol]*Local
	// batches hold the expressions of the latest func, of which there are made.
	batches []*[batchSize]Expr
	made    int

	// The rest is about the func that is being checked.
	fn *Func
	// loops has an entry for each loop around the line, which is set once a break leaves it.
	loops []bool
	// live is false where no path leads to the line, and warned once that has been said.
	live, warned bool
	depth        int
	// addresses is set in an instruction of a macro, where a variable's name is its address.
	addresses bool
}

// NewChecker returns a checker for the funcs of an expanded source.
func NewChecker(names *check.Checker, report *diag.Reporter) *Checker {
	return &Checker{names: names, report: report, locals: map[*check.Symbol]*Local{}}
}

// Func checks a func or a test func, and may do so more than once. The result's
// statements last until the next call. After an error they must not be compiled.
func (c *Checker) Func(s *check.Symbol) *Func {
	n, signature := s.Node, c.names.Signature(s)
	c.made = 0
	c.fn, c.live, c.warned = &Func{Symbol: s, Results: signature.Results, Params: len(signature.Params)}, true, false
	for i, param := range n.Symbols[1:] {
		if i == check.MaxArguments {
			c.report.Errorf(param.At, "a func takes at most %d arguments; pass a struct for more", check.MaxArguments)
		}
		if n.Bad {
			c.declare(param, nil)
		} else {
			c.declare(param, signature.Params[i])
		}
	}
	errors := c.report.Errors
	c.fn.Body = c.statements(nil, n.Lines)
	if c.live && len(c.fn.Results) > 0 && c.report.Errors == errors && n.End.Start < n.End.End {
		c.report.Errorf(n.Place(n.End), "%s can reach its end without giving a result; add a return", s.Name)
	}
	if c.report.Errors == errors {
		c.warnNeverSet()
	}
	return c.fn
}

// TypeOf returns the type of an expression in a func that has been checked, or nil. It is for an editor.
func (c *Checker) TypeOf(e *syntax.Expr, sc *check.Scope) *check.Type {
	return c.expr(e, sc).declaredType()
}

// declare lets the lines that follow use a local.
func (c *Checker) declare(s *check.Symbol, t *check.Type) *Expr {
	c.names.DeclareLocal(s)
	local := &Local{Symbol: s, Type: t, Index: len(c.fn.Locals)}
	c.fn.Locals, c.locals[s] = append(c.fn.Locals, local), local
	if c.Observe != nil {
		c.Observe(s.At, s, t)
	}
	return c.readLocal(local)
}

func (c *Checker) readLocal(local *Local) *Expr {
	if local.Type == nil {
		return c.invalid()
	}
	return c.node(Expr{Op: ReadLocal, Local: local, Stored: local.Type, Type: usedAs(local.Type)})
}

// usedAs returns the type of the value that a place of some type gives.
func usedAs(t *check.Type) *check.Type {
	if t.IsByte() {
		return check.SwordType
	}
	return t.Held()
}

const batchSize = 64

// node allocates expressions in batches, which the next func uses again.
func (c *Checker) node(e Expr) *Expr {
	if c.made == len(c.batches)*batchSize {
		c.batches = append(c.batches, new([batchSize]Expr))
	}
	made := &c.batches[c.made/batchSize][c.made%batchSize]
	*made = e
	c.made++
	return made
}

func (c *Checker) invalid() *Expr { return c.node(Expr{}) }

func (c *Checker) fail(at diag.Place, format string, args ...any) *Expr {
	c.report.Errorf(at, format, args...)
	return c.invalid()
}

func (e *Expr) at() diag.Place { return e.scope.At(e.source.Span) }

// isString reports whether the value is a string constant or an f-string.
func (e *Expr) isString() bool {
	return e.Op == Format || e.Op == Number && e.Symbol != nil && e.Symbol.Kind == check.SymbolText
}

// declaredType returns the type that the source would give for the value.
func (e *Expr) declaredType() *check.Type {
	switch {
	case e.Op == exact && e.constant.Real != nil:
		return check.RealType
	case e.Op == exact:
		return check.NumberType(aloneKind(e.constant))
	case e.Record:
		return e.Type.Elem
	case e.Op == Load || e.Op == ReadLocal:
		return e.Stored
	}
	return e.Type
}

// described returns a value's type for a message, as "a real".
func (e *Expr) described() string { return described(e.declaredType()) }

func described(t *check.Type) string {
	if t.IsRef() && t.Elem != nil {
		t = t.Elem
	}
	if t.Name == "sword" || t.Name == "sbyte" || t.Name == "slong" {
		return "an " + t.Name
	}
	return "a " + t.String()
}
