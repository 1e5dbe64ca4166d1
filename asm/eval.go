package asm

import (
	"slices"
	"strings"

	"kocka/internal/toolchain/syntax"
)

// maxEvalDepth bounds a chain of definitions, each of which waits for the next.
const maxEvalDepth = 50_000

// evaluation is the state of working out what names and expressions mean.
type evaluation struct {
	arrays map[arrayKey]*dataType
	// resolving holds the definitions under way, the innermost last.
	resolving []*symbol
	evalDepth int
	// user is the symbol that needs whichever addresses are now taken.
	user *symbol
	// moves is room for the values of the call or the return under way.
	moves [maxArguments + 1]move
	// brancher is the routine whose branch is being given its target.
	brancher *symbol
	// provisional holds the constants to work out again once addresses are known.
	provisional []*symbol
}

// resolve works out, once, a symbol's value or its type.
func (a *assembler) resolve(s *symbol, from place) {
	if s.state == underWay {
		a.reportCycle(s, from)
	}
	if s.state != notStarted || a.stopped {
		return
	}
	if s.node != nil && s.node.Bad && s.kind != symbolLocal {
		s.state = done
		return
	}
	user := a.user
	s.state, a.user, a.resolving = underWay, s, append(a.resolving, s)
	if a.deeper(from) {
		a.work(s)
	}
	a.evalDepth--
	s.state, a.user, a.resolving = done, user, a.resolving[:len(a.resolving)-1]
}

func (a *assembler) deeper(at place) bool {
	if a.evalDepth++; a.evalDepth > maxEvalDepth && !a.stopped {
		a.stopf(at, "definitions wait for one another deeper than the limit of %d steps", maxEvalDepth)
	}
	return !a.stopped
}

func (a *assembler) work(s *symbol) {
	switch s.kind {
	case symbolArgument:
		s.value = a.eval(s.expr, s.scope)
	case symbolConst:
		s.value = a.constValue(s)
	case symbolStruct:
		s.typ = a.structType(s)
	case symbolVar, symbolSave, symbolLocal:
		if s.typeExpr != nil && !s.node.Bad {
			s.typ = a.typeOf(s.typeExpr, s.scope)
		}
	case symbolData:
		s.typ = a.measureData(s)
	case symbolAsset:
		a.loadAsset(s)
	}
	if (s.kind == symbolArgument || s.kind == symbolConst) && s.value.placed && a.phase != emitting {
		a.provisional = append(a.provisional, s)
	}
}

func (a *assembler) constValue(s *symbol) value {
	if s.expr == nil {
		return number(int64(s.offset))
	}
	if e, _ := a.follow(s.expr, s.scope); e.Kind == syntax.ExprString && s.node.Kind == syntax.Const {
		return value{kind: text, literal: e}
	}
	v := a.numberOf(s.expr, s.scope)
	if s.offset != 0 {
		return a.operate(syntax.Plus, v, number(int64(s.offset)), s.at)
	}
	return v
}

func (a *assembler) reportCycle(s *symbol, from place) {
	const longest = 12
	if !a.isNews(from) {
		return
	}
	var path []string
	for _, step := range a.resolving[slices.Index(a.resolving, s):] {
		path = append(path, step.name)
	}
	if len(path) > longest {
		path = append(path[:longest], "…")
	}
	a.errorf(from, "%s is defined in terms of itself, in a cycle: %s -> %s", s.name, strings.Join(path, " -> "), s.name)
}

// eval returns what an expression means, reporting its errors.
func (a *assembler) eval(e *syntax.Expr, sc *scope) (v value) {
	at := place{sc, e.Span}
	switch e.Kind {
	case syntax.ExprNumber:
		return number(e.Number)
	case syntax.ExprRegister:
		return register(regOf(e))
	case syntax.ExprString:
		return value{kind: text, literal: e}
	case syntax.ExprName:
		return a.evalName(e.Name, sc)
	}
	if a.deeper(at) {
		v = a.evalCompound(e, at)
	}
	a.evalDepth--
	return v
}

func (a *assembler) evalCompound(e *syntax.Expr, at place) value {
	switch e.Kind {
	case syntax.ExprField:
		return a.evalField(e, at.scope)
	case syntax.ExprIndex:
		return a.evalIndex(e, at.scope)
	case syntax.ExprApply:
		return a.evalApply(e, at.scope)
	case syntax.ExprUnary:
		return a.evalUnary(e, at.scope)
	case syntax.ExprChain:
		return a.evalChain(e, at.scope)
	case syntax.ExprMemory:
		v := a.settled(e.Args[0], at.scope)
		if v.kind == sum {
			v.kind = memory
			return v
		} else if v.kind != invalid {
			a.errorf(at, "an address is a sum of up to two registers and a constant; work the rest out in a register first")
		}
	default:
		a.errorf(at, "a value in braces belongs in data, where its type is a struct or an array")
	}
	return value{}
}

func (a *assembler) evalName(name syntax.Name, sc *scope) value {
	if isLocalLabel(name.Text) && a.phase == expanding {
		return value{kind: sum, placed: true}
	}
	s := a.lookup(name, sc)
	if s == nil {
		return value{}
	}
	return a.valueOf(s, place{sc, name.Span})
}

func (a *assembler) valueOf(s *symbol, at place) value {
	switch s.kind {
	case symbolConst, symbolArgument:
		if a.resolve(s, at); s.state != done {
			return value{}
		}
		if s.value.placed {
			a.use(s)
		}
		return s.value
	case symbolSum:
		if a.phase == emitting && s.state != done {
			a.errorf(at, "%s sums the constant data, and so cannot be a part of it", s.name)
			return value{}
		}
		return value{kind: sum, placed: true, n: int64(s.address)}
	case symbolLocal:
		return a.localValue(s, at)
	case symbolStruct:
		a.errorf(at, "%s is a type; a value would be sizeof(%[1]s), or an offset such as %[1]s.field", s.name)
		return value{}
	case symbolMacro:
		a.errorf(at, "%s is a macro, and has no value; use it on a line of its own", s.name)
		return value{}
	}
	return a.addressOf(s)
}

func (a *assembler) localValue(s *symbol, at place) value {
	if s.reg == 0 && a.phase != expanding && !a.muted {
		a.report(Error, at, []Note{{s.at.location(), "it is declared here"}}, "local %s is used before it is declared", s.name)
		return value{}
	}
	v := register(s.reg)
	if a.resolve(s, at); s.typ == nil && s.typeExpr != nil {
		return value{}
	}
	if !s.typ.fitsRegister() {
		v.typ = s.typ
	}
	v.symbol = s
	return v
}

// addressOf returns the address of a symbol, with its type if that can be known
// yet: data may hold its own address.
func (a *assembler) addressOf(s *symbol) value {
	a.use(s)
	v := value{kind: sum, placed: true, symbol: s, n: int64(s.address)}
	s.entered = s.entered || a.phase == emitting && s.owner != a.brancher
	sized := s
	if s.kind == symbolDataLabel {
		sized = s.owner
	}
	if sized.state == notStarted && !s.isCode() {
		a.resolve(sized, s.at)
	}
	if s.kind == symbolCodeLabel || s.kind == symbolDataLabel {
		if v.n = int64(s.offset); s.owner != nil && s.owner.kind != symbolAsset {
			v.n += int64(s.owner.address)
		}
	}
	if s.kind != symbolAsset {
		v.typ = s.typ
	}
	if sized.state == done && sized.typ == nil && !s.isCode() && s.kind != symbolText {
		return value{}
	}
	return v
}

// use notes that the current user needs s in the cartridge.
func (a *assembler) use(s *symbol) {
	if a.phase != emitting && a.user != nil {
		a.user.uses = append(a.user.uses, s)
	}
}
