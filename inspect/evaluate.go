package inspect

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"kocka/cart"
	"kocka/internal/text/spelling"
	"kocka/internal/toolchain/numbers"
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// Expression has been parsed once, to be evaluated at many moments.
type Expression struct{ query syntax.Query }

// gdbRegisters turns gdb's names of registers into ours.
var gdbRegisters = strings.NewReplacer("$pc", "pc", "$sp", "sp", "$r", "r")

func parse(text string, read func(string) (syntax.Query, error)) (*Expression, error) {
	query, err := read(gdbRegisters.Replace(text))
	if err != nil {
		return nil, err
	}
	return &Expression{query}, nil
}

// Parse reads an expression.
func Parse(text string) (*Expression, error) { return parse(text, syntax.ParseQuery) }

// ParseCondition is like Parse, except that all that follows the & of "r1 & A | B" is the mask, as after a proc's if.
func ParseCondition(text string) (*Expression, error) { return parse(text, syntax.ParseCondition) }

// Evaluate returns the value of an expression, such as "p1.score" or "balls[i].y < 0".
func (s Scope) Evaluate(text string) (Value, error) {
	e, err := Parse(text)
	if err != nil || s.PC == 0 {
		// A symbol's full name need not be one that source could write.
		if symbol, found := s.Symbol(text); found {
			return s.Variable(symbol), nil
		}
	}
	if err != nil {
		return Value{}, err
	}
	v, err := e.In(s)
	return v.named(text), err
}

// EvaluatePlace is like Evaluate for an expression that must name a register or
// memory. An address of a known type names what lies there.
func (s Scope) EvaluatePlace(text string) (Value, error) {
	v, err := s.Evaluate(text)
	switch {
	case err != nil || v.Place != Nowhere:
		return v, err
	case v.target == nil:
		return v, fmt.Errorf("%.80s is a number, not a place; for the word at that address, write [%.80[1]s]", text)
	}
	v, err = v.Follow()
	return v.named(text), err
}

// In returns the value of the expression in a scope.
func (e *Expression) In(s Scope) (Value, error) {
	v, err := (&evaluator{s, e.query.File}).value(e.query.Expr)
	v.console = s.console
	return v, err
}

// Check finds what is wrong with the expression at an instruction, whatever the values there.
func (e *Expression) Check(s Scope, at isa.CodeAddr) error {
	s = Scope{console: s.console, PC: at, Proc: s.debug.ProcAt(at), checking: true}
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
		return Value{number: e.Number}, nil
	case syntax.ExprReal:
		return constantValue(numbers.ParseReal(e.Name.Text))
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
	return Value{}, fmt.Errorf("%s is not a number; a string or a list can only be the value of set", ev.quote(e))
}

func (ev *evaluator) name(name string) (Value, error) {
	for i, local := range slices.Backward(ev.declared()) {
		if local.Name == name {
			if v, live := ev.local(i); live {
				return v, nil
			}
		}
	}
	if symbol, found := ev.Symbol(name); found {
		return ev.Variable(symbol), nil
	}
	_, isType := ev.namedType(name)
	switch {
	case strings.EqualFold(name, "pc") && ev.PC != 0:
		return Value{number: int64(ev.PC), varies: true}, nil
	case isType:
		return Value{}, fmt.Errorf("%s is a type; %[1]s(ADDRESS) shows what lies there as one", name)
	case ev.debug == nil:
		return Value{}, fmt.Errorf("there is no variable %.80q: the cartridge is stripped of its names%s", name, spelling.Hint(name, ev.Names()))
	case ev.PC == 0:
		return Value{}, fmt.Errorf("there is no variable %.80q%s", name, spelling.Hint(name, ev.Names()))
	case ev.isLocal(name) && ev.inFunc():
		return Value{}, fmt.Errorf("the local %s has no value at this line", name)
	case ev.isLocal(name):
		return Value{}, fmt.Errorf("the local %s has no register at this line", name)
	}
	for _, outer := range ev.Backtrace() {
		if !ev.checking && slices.ContainsFunc(outer.Locals(), func(l Value) bool { return l.Name == name }) {
			return Value{}, fmt.Errorf("there is no %s here; it is a local of %s, which `frame %d` selects", name, outer.Proc.Name, outer.Level)
		}
	}
	return Value{}, fmt.Errorf("there is no %.80s here%s", name, spelling.Hint(name, ev.Names()))
}

// load evaluates [e].
func (ev *evaluator) load(e *syntax.Expr) (Value, error) {
	addr, err := ev.address(e)
	if err != nil {
		return addr, err
	}
	t := ev.types.Type(cart.Word)
	if known := cmp.Or(addr.target, addr.offsetOf); known != nil {
		t = ev.baseType(*known)
	}
	// As on the console, the sum wraps, so that an index may be negative.
	if e.Kind == syntax.ExprChain {
		addr.number &= math.MaxUint16
	}
	return ev.At(addr.number, t)
}

// address evaluates what stands in brackets, where, as in source, a variable's name is its address.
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

func addressOf(v Value) Value { return Value{number: int64(v.Addr), target: &v.Type, varies: true} }

func (ev *evaluator) unary(e *syntax.Expr) (Value, error) {
	v, err := ev.value(e.Args[0])
	if err != nil {
		return v, err
	}
	switch op := e.Ops[0].Kind; op {
	case syntax.And:
		if v.Type.Kind == cart.KindRef && v.Local != nil {
			return Value{number: v.number, target: v.target, varies: true}, nil // the address of its record
		}
		if v.Place == InRegister {
			return v, fmt.Errorf("%s lives in a register, and has no address", ev.quote(e.Args[0]))
		} else if v.Place == OnStack {
			return v, fmt.Errorf("%s is a local, and has no address", ev.quote(e.Args[0]))
		} else if v.Place == Nowhere {
			return v, nil // a label, TILES: already an address
		}
		return addressOf(v), nil
	case syntax.Star:
		if !v.IsNumber() {
			return v, fmt.Errorf("%s is a whole struct or array, not an address", ev.quote(e.Args[0]))
		}
		return ev.At(v.number, *cmp.Or(v.target, new(ev.types.Type(cart.Word))))
	case syntax.Xor:
		return ev.operate(op, Value{number: -1}, v)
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
		if decided := op == syntax.AndAnd && !x.IsTrue() || op == syntax.OrOr && x.IsTrue(); decided && !ev.checking {
			return ev.operate(op, x, x)
		}
		var y Value
		if y, err = operand(e.Args[i+1]); err == nil {
			x, err = ev.operate(op, x, y)
		}
	}
	return x, err
}
