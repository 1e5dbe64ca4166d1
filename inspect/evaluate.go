package inspect

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"kocka/cart"
	"kocka/internal/text/spelling"
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// Expression is parsed once, to be worked out at many moments.
type Expression struct{ query syntax.Query }

var gdbRegister = regexp.MustCompile(`\$(pc|sp|r\d+)\b`)

// Parse reads an expression in the assembler's syntax.
func Parse(text string) (*Expression, error) {
	query, err := syntax.ParseQuery(gdbRegister.ReplaceAllString(text, "$1"))
	if err != nil {
		return nil, err
	}
	return &Expression{query}, nil
}

// Evaluate parses an expression and works it out.
func (s Scope) Evaluate(text string) (Value, error) {
	e, err := Parse(text)
	if err != nil {
		return Value{}, err
	}
	return e.In(s)
}

// EvaluatePlace is like Evaluate for an expression that must name a register or
// memory. An address of a known type names what lies there.
func (s Scope) EvaluatePlace(text string) (Value, error) {
	v, err := s.Evaluate(text)
	switch {
	case err != nil || v.Place != Nowhere:
		return v, err
	case v.Target == nil:
		return v, fmt.Errorf("%.80s is a number, not a place; for the word at that address, write [%.80[1]s]", text)
	}
	return s.Follow(v)
}

// In works the expression out.
func (e *Expression) In(s Scope) (Value, error) {
	return (&evaluator{s, e.query.File}).value(e.query.Expr)
}

// Check finds what is wrong with the expression at an instruction, whatever the values there.
func (e *Expression) Check(s Scope, at isa.CodeAddr) error {
	s = s.Innermost(s.Machine)
	s.PC, s.Proc, s.checking = at, s.Debug.ProcAt(at), true
	_, err := e.In(s)
	return err
}

type evaluator struct {
	Scope
	text *syntax.File
}

func (ev *evaluator) quote(e *syntax.Expr) string {
	return fmt.Sprintf("%.80s", ev.text.Source(e.Span))
}

func (ev *evaluator) value(e *syntax.Expr) (Value, error) {
	switch e.Kind {
	case syntax.ExprNumber:
		return Value{Number: e.Number}, nil
	case syntax.ExprRegister:
		return ev.Register(isa.Reg(e.Number))
	case syntax.ExprName:
		return ev.name(e.Name.Text)
	case syntax.ExprField:
		return ev.field(e)
	case syntax.ExprIndex:
		return ev.index(e)
	case syntax.ExprApply:
		return ev.apply(e)
	case syntax.ExprUnary:
		return ev.unary(e)
	case syntax.ExprChain:
		return ev.chain(e, ev.value)
	case syntax.ExprMemory:
		return ev.load(e.Args[0])
	}
	return Value{}, fmt.Errorf("%s is no number; a string or a list can only be the value of set", ev.quote(e))
}

func (ev *evaluator) name(name string) (Value, error) {
	for i := ev.localCount() - 1; i >= 0; i-- {
		if ev.Proc.Locals[i].Name == name {
			if v, live := ev.local(i); live {
				return v, nil
			}
		}
	}
	if symbol, found := ev.symbol(name); found {
		return ev.Variable(symbol), nil
	}
	_, isType := ev.namedType(name)
	switch {
	case strings.EqualFold(name, "pc"):
		return Value{Number: int64(ev.PC)}, nil
	case isType:
		return Value{}, fmt.Errorf("%s is a type; %[1]s(ADDRESS) shows what lies there as one", name)
	case ev.Debug == nil:
		return Value{}, fmt.Errorf("there is no %.80s: the cartridge is stripped of its names%s", name, spelling.Hint(name, ev.Names()))
	case ev.isLocal(name):
		return Value{}, fmt.Errorf("the local %s has no register at this line", name)
	}
	return Value{}, fmt.Errorf("there is no %.80s here%s", name, ev.hintFor(name))
}

func (ev *evaluator) localCount() int {
	if ev.Proc == nil {
		return 0
	}
	return len(ev.Proc.Locals)
}

func (ev *evaluator) hintFor(name string) string {
	for _, outer := range ev.Backtrace(ev.Machine) {
		if !ev.checking && slices.ContainsFunc(outer.Locals(), func(l Named) bool { return l.Name == name }) {
			return fmt.Sprintf("; it is a local of %s, which `frame %d` selects", outer.Proc.Name, outer.Level)
		}
	}
	return spelling.Hint(name, ev.Names())
}

// load works out [e].
func (ev *evaluator) load(e *syntax.Expr) (Value, error) {
	addr, err := ev.address(e)
	if err != nil {
		return addr, err
	}
	t := ev.types.Type(cart.Word)
	if known := cmp.Or(addr.Target, addr.offsetOf); known != nil {
		t = ev.innermost(*known)
	}
	// As on the console, the sum wraps, so that an index may be negative.
	if e.Kind == syntax.ExprChain {
		addr.Number &= math.MaxUint16
	}
	return ev.At(addr.Number, t)
}

// address works out what stands in brackets, where, as in source, a variable's name is its address.
func (ev *evaluator) address(e *syntax.Expr) (Value, error) {
	if e.Kind == syntax.ExprChain {
		return ev.chain(e, ev.address)
	}
	v, err := ev.value(e)
	if err == nil && v.Place == InMemory && e.Kind != syntax.ExprMemory {
		return addressOf(v), nil
	}
	return v, err
}

func addressOf(v Value) Value { return Value{Number: int64(v.Addr), Target: &v.Type} }

func (ev *evaluator) unary(e *syntax.Expr) (Value, error) {
	v, err := ev.value(e.Args[0])
	if err != nil {
		return v, err
	}
	switch op := e.Ops[0].Kind; op {
	case syntax.And:
		if v.Place == InRegister {
			return v, fmt.Errorf("%s lives in a register, and has no address", ev.quote(e.Args[0]))
		} else if v.Place == Nowhere {
			return v, nil // a label, TILES: already an address
		}
		return addressOf(v), nil
	case syntax.Star:
		if !v.IsNumber() {
			return v, fmt.Errorf("%s is a whole struct or array, not an address", ev.quote(e.Args[0]))
		}
		return ev.At(v.Number, *cmp.Or(v.Target, new(ev.types.Type(cart.Word))))
	case syntax.Xor:
		return ev.operate(op, Value{Number: -1}, v)
	case syntax.Not:
		return ev.operate(syntax.Equal, Value{}, v)
	default:
		return ev.operate(op, Value{}, v)
	}
}

func (ev *evaluator) chain(e *syntax.Expr, operand func(*syntax.Expr) (Value, error)) (Value, error) {
	x, err := operand(e.Args[0])
	for i := 0; i < len(e.Ops) && err == nil; i++ {
		op := e.Ops[i].Kind
		if decided := op == syntax.AndAnd && x.Number == 0 || op == syntax.OrOr && x.Number != 0; decided && !ev.checking {
			return ev.operate(op, x, x)
		}
		var y Value
		if y, err = operand(e.Args[i+1]); err == nil {
			x, err = ev.operate(op, x, y)
		}
	}
	return x, err
}

func (ev *evaluator) operate(op syntax.TokenKind, x, y Value) (result Value, err error) {
	left, right := x.Number, y.Number
	if op >= syntax.Equal && op <= syntax.GreaterEqual {
		if !x.IsNumber() || !y.IsNumber() {
			return result, errors.New("a whole struct or array cannot be compared; name a part of it, or its address with &")
		}
		left, right = compared(x, y), compared(y, x)
	}
	switch {
	case op == syntax.Plus && x.Place == Nowhere && y.Place == Nowhere && x.Target == nil && y.Target == nil:
		result.offsetOf = cmp.Or(y.offsetOf, x.offsetOf)
	case op == syntax.Plus:
		result.Target = cmp.Or(y.offsetOf, x.offsetOf, x.Target, y.Target)
	case op == syntax.Minus && y.Target == nil:
		result.Target = x.Target
	}
	if result.Number, err = syntax.Arithmetic(op, left, right); ev.checking {
		err = nil
	}
	return result, err
}

// compared reads a word in the way that makes a comparison mean what it would in
// an if: a register is signed, and a constant that only one reading can hold chooses that one.
func compared(v, other Value) int64 {
	switch {
	case v.Type.Size != 2:
	case other.Place != InRegister && other.Number > math.MaxInt16:
		return int64(uint16(v.Number))
	case other.Number < 0 && other.Place == Nowhere, v.Place == InRegister:
		return int64(int16(v.Number))
	}
	return v.Number
}
