package check

import (
	"strings"

	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// MaxArguments is how many arguments a func takes, and MaxResults how many results it gives.
const (
	MaxArguments = 8
	MaxResults   = 4
)

// Signature says what a func or a proc takes and gives. In it a struct, an array or a
// pool is a reference to one, and a type that had an error is nil.
type Signature struct {
	Params []*Type
	// Results is empty for a proc that states none.
	Results []*Type
}

// IsFunc reports whether the symbol is a func or a test func.
func (s *Symbol) IsFunc() bool {
	return s != nil && (s.Kind == SymbolProc || s.Kind == SymbolTest) && s.Node.Formulas
}

// Signature returns that of a func, a proc or a test.
func (c *Checker) Signature(s *Symbol) *Signature {
	if s.signature != nil {
		return s.signature
	}
	s.signature = &Signature{}
	for _, param := range s.Node.Symbols[1:] {
		t := SwordType
		if !s.IsFunc() {
			t = WordType
		}
		if param.typeExpr != nil {
			c.Resolve(param, param.At)
			t = param.Type.Held()
		}
		s.signature.Params = append(s.signature.Params, t)
	}
	for i := 0; i < len(s.Node.Results) && !s.Node.Bad; i++ {
		s.signature.Results = append(s.signature.Results, c.TypeOf(s.Node.Results[i], s.Scope).Held())
		c.checkResultCount(s, s.Node.Results[i])
	}
	return s.signature
}

func (c *Checker) checkResultCount(s *Symbol, latest *syntax.Expr) {
	switch at := s.Scope.At(latest.Span); {
	case s.IsFunc() && len(s.signature.Results) == MaxResults+1:
		c.report.Errorf(at, "a func gives at most %d results", MaxResults)
	case !s.IsFunc() && Words(s.signature.Results) > int(isa.LastArg):
		c.report.Errorf(at, "a proc's results must fit r1-r4, where one of 32 bits takes two")
	}
}

// CheckArgumentCount reports whether a call gives a func or a proc as many arguments as it takes.
func (c *Checker) CheckArgumentCount(callee *Symbol, given int, at diag.Place) bool {
	if len(callee.Node.Decls) == given || callee.Node.Bad {
		return true
	}
	var params []string
	for _, param := range callee.Node.Decls {
		params = append(params, param.Name.Text)
	}
	notes := callee.At.Note("it is defined here")
	c.report.Add(diag.Error, at, notes, "%s(%s) takes %s, not %d", callee.Name, strings.Join(params, ", "), diag.Count(len(params), "argument"), given)
	return false
}

// Words returns how many registers some values take.
func Words(types []*Type) (words int) {
	for _, t := range types {
		words += t.NumberKind().Words()
	}
	return words
}
