package check

import (
	"slices"
	"strings"

	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/ir"
	"kocka/internal/toolchain/numbers"
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// maxEvalDepth bounds a chain of definitions, each of which waits for the next.
const maxEvalDepth = 50_000

// evaluation is the state of working out what names and expressions mean.
type evaluation struct {
	arrays map[arrayKey]*Type
	texts  map[string]*Symbol
	// resolving holds the definitions under way, the innermost last.
	resolving []*Symbol
	evalDepth int
	// user is the symbol that needs whichever addresses are now taken.
	user *Symbol
	// referred holds the structs that a reference waits for.
	referred          []*Symbol
	resolvingReferred bool
}

// WorkOn says which symbol needs the addresses that are evaluated from now on.
func (c *Checker) WorkOn(s *Symbol) { c.evaluation.user = s }

// DeclareLocal works out a local's type, and lets the lines after it use the local.
func (c *Checker) DeclareLocal(s *Symbol) {
	c.Resolve(s, s.At)
	s.declared = true
}

// Resolve works out, once, a symbol's value or its type.
func (c *Checker) Resolve(s *Symbol, from diag.Place) {
	if s.State == UnderWay {
		c.reportCycle(s, from)
	}
	if s.State != NotStarted || c.report.Stopped {
		return
	}
	if s.Node != nil && s.Node.Bad && s.Kind != SymbolLocal {
		s.State = Done
		return
	}
	user := c.evaluation.user
	s.State, c.evaluation.user, c.evaluation.resolving = UnderWay, s, append(c.evaluation.resolving, s)
	if c.deeper(from) {
		c.work(s)
	}
	c.evaluation.evalDepth--
	s.State, c.evaluation.user, c.evaluation.resolving = Done, user, c.evaluation.resolving[:len(c.evaluation.resolving)-1]
	if len(c.evaluation.resolving) == 0 && len(c.evaluation.referred) > 0 {
		c.resolveReferred()
	}
}

func (c *Checker) deeper(at diag.Place) bool {
	c.evaluation.evalDepth++
	if c.evaluation.evalDepth > maxEvalDepth && !c.report.Stopped {
		c.report.Stopf(at, "definitions wait for one another deeper than the limit of %d steps", maxEvalDepth)
	}
	return !c.report.Stopped
}

func (c *Checker) work(s *Symbol) {
	switch s.Kind {
	case SymbolArgument:
		s.Value = c.Eval(s.Expr, s.Scope)
	case SymbolConst:
		s.Value = c.constValue(s)
	case SymbolStruct:
		s.Type = c.structType(s)
	case SymbolVar, SymbolSave, SymbolLocal:
		if s.typeExpr != nil && !s.Node.Bad {
			s.Type = c.TypeOf(s.typeExpr, s.Scope)
		}
	case SymbolData:
		s.Type = c.measureData(s)
	case SymbolAsset:
		c.loadAsset(s)
	}
	if (s.Kind == SymbolArgument || s.Kind == SymbolConst) && s.Value.IsLate() && !c.expansion.finished {
		c.expansion.tentative = append(c.expansion.tentative, s)
	}
}

func (c *Checker) constValue(s *Symbol) Value {
	if s.Expr == nil {
		return number(int64(s.step))
	}
	if e, _ := c.Follow(s.Expr, s.Scope); e.Kind == syntax.ExprString && s.Node.Kind == syntax.Const {
		return Value{Kind: Text, Literal: e}
	}
	if s.Node.Kind == syntax.Const {
		return c.needConstant(c.AnyOperand(s.Expr, s.Scope), s.Scope.At(s.Expr.Span))
	}
	v := c.NumberOf(s.Expr, s.Scope)
	if s.step != 0 {
		return c.operate(syntax.Plus, v, number(int64(s.step)), s.At)
	}
	return v
}

func (c *Checker) reportCycle(s *Symbol, from diag.Place) {
	const longest = 12
	if !c.report.IsNew(from) {
		return
	}
	var path []string
	for _, step := range c.evaluation.resolving[slices.Index(c.evaluation.resolving, s):] {
		path = append(path, step.Name)
	}
	if len(path) > longest {
		path = append(path[:longest], "…")
	}
	c.report.Errorf(from, "%s is defined in terms of itself, in a cycle: %s -> %s", s.Name, strings.Join(path, " -> "), s.Name)
}

// Eval returns what an expression means, reporting its errors.
func (c *Checker) Eval(e *syntax.Expr, sc *Scope) (v Value) {
	at := sc.At(e.Span)
	switch e.Kind {
	case syntax.ExprNumber:
		return number(e.Number)
	case syntax.ExprReal:
		return exact(numbers.ParseReal(e.Name.Text))
	case syntax.ExprRegister:
		return Register(ir.Reg{Fixed: isa.Reg(e.Number)})
	case syntax.ExprString:
		return Value{Kind: Text, Literal: e}
	case syntax.ExprName:
		return c.evalName(e.Name, sc)
	}
	if c.deeper(at) {
		v = c.evalCompound(e, sc)
	}
	c.evaluation.evalDepth--
	return v
}

func (c *Checker) evalCompound(e *syntax.Expr, sc *Scope) Value {
	at := sc.At(e.Span)
	switch e.Kind {
	case syntax.ExprField:
		return c.evalField(e, sc)
	case syntax.ExprIndex:
		return c.evalIndex(e, sc)
	case syntax.ExprApply:
		return c.evalApply(e, sc)
	case syntax.ExprUnary:
		return c.evalUnary(e, sc)
	case syntax.ExprChain:
		return c.evalChain(e, sc)
	case syntax.ExprMemory:
		v := c.Operand(e.Args[0], sc)
		if v.Kind == Sum {
			v.Kind = Memory
			return v
		} else if v.Kind != Invalid {
			c.report.Errorf(at, "an address is a sum of up to two registers and a constant; work the rest out in a register first")
		}
	case syntax.ExprFormat:
		c.report.Errorf(at, "an f-string is made while the program runs; a constant is needed here")
	default:
		c.report.Errorf(at, "a value in braces belongs in data, where its type is a struct or an array")
	}
	return Value{}
}

func (c *Checker) evalName(name syntax.Name, sc *Scope) Value {
	if IsLocalLabel(name.Text) && !c.expansion.finished {
		// The label may not be declared yet, and until then it matters only that it is an address.
		return Value{Kind: Sum, Const: NewSymbol(name.Text, SymbolCodeLabel, diag.Place{}).Object.Address(sc.At(name.Span))}
	}
	s := c.lookup(name, sc)
	if s == nil {
		return Value{}
	}
	return c.ValueOf(s, sc.At(name.Span))
}

// ValueOf returns what a symbol's name means in a proc.
func (c *Checker) ValueOf(s *Symbol, at diag.Place) Value {
	switch s.Kind {
	case SymbolConst, SymbolArgument:
		c.Resolve(s, at)
		if s.State != Done {
			return Value{}
		}
		if user := c.evaluation.user; user != nil {
			user.Revision = max(user.Revision, s.Revision)
		}
		if s.Value.IsLate() {
			c.use(s)
		}
		return s.Value
	case SymbolSum:
		return Value{Kind: Sum, Const: s.Object.Address(at)}
	case SymbolLocal:
		return c.localValue(s, at)
	case SymbolStruct:
		c.report.Errorf(at, "%s is a type; a value would be sizeof(%[1]s), or an offset such as %[1]s.field", s.Name)
		return Value{}
	case SymbolMacro:
		c.report.Errorf(at, "%s is a macro, and has no value; use it on a line of its own", s.Name)
		return Value{}
	}
	if s.IsSoundFile() {
		c.report.Errorf(at, "%s is a whole sound file; name one of its songs or effects, as in %[1]s.NAME", s.Name)
		return Value{}
	}
	return c.AddressOf(s, at)
}

func (c *Checker) localValue(s *Symbol, at diag.Place) Value {
	if !s.declared && c.expansion.finished && !c.expansion.exploring {
		c.report.Add(diag.Error, at, s.At.Note("it is declared here"), "local %s is used before it is declared", s.Name)
		return Value{}
	}
	v := Register(ir.Reg{Local: s.Local})
	c.Resolve(s, at)
	if s.Type == nil && s.typeExpr != nil {
		return Value{}
	}
	if !s.Type.fitsRegister() {
		v.Type = s.Type
	} else if s.Type.IsRef() {
		v.Type = s.Type.Elem
	}
	v.Symbol = s
	return v
}

// AddressOf returns the address of a symbol, with its type if that can be known
// yet: data may hold its own address.
func (c *Checker) AddressOf(s *Symbol, at diag.Place) Value {
	c.use(s)
	v := Value{Kind: Sum, Symbol: s, Const: s.Object.Address(at)}
	sized := s
	if s.Kind == SymbolDataLabel {
		sized = s.Owner
	}
	if sized.State == NotStarted && !s.IsCode() {
		c.Resolve(sized, s.At)
	}
	if s.Kind != SymbolAsset {
		v.Type = s.Type
	}
	if sized.State == Done && sized.Type == nil && !s.IsCode() && s.Kind != SymbolText {
		return Value{}
	}
	return v
}

// use notes that the current user needs s in the cartridge.
func (c *Checker) use(s *Symbol) {
	if c.evaluation.user != nil {
		c.evaluation.user.Uses = append(c.evaluation.user.Uses, s)
	}
}
