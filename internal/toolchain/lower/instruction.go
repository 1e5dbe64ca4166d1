package lower

import (
	"slices"
	"strings"

	"kocka/internal/toolchain/check"
	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/ir"
	"kocka/internal/toolchain/syntax"
	"kocka/internal/toolchain/words"
	"kocka/vm/isa"
)

// operation generates a line that starts with a word that is no keyword and no macro.
func (g *generator) operation(n *check.Node) {
	keyword, at := n.Keyword(), n.Place(n.Word.Span)
	switch ops := isa.Lookup(keyword); {
	case n.Bad || n.IsAssertion():
	case keyword == "call" && len(n.Args) == 1:
		g.call(n)
	case keyword == "ret" && g.owner.Kind != check.SymbolChunk:
		g.report.Errorf(at, "a bare ret inside a proc would skip restoring its registers; write return")
	case ops != nil:
		g.instruction(n, ops)
	case keyword == "hold" || keyword == "frames" || keyword == "pointer":
		g.drive(n)
	case keyword == "title" || keyword == "id" || keyword == "button" || keyword == "revision":
		g.report.Errorf(at, "%s belongs at the top level, outside any block", keyword)
	default:
		g.unknownOperation(n)
	}
}

func (g *generator) unknownOperation(n *check.Node) {
	at := n.Place(n.Word.Span)
	switch s := g.checker.Find(n.Word.Text, n.Scope); {
	case s != nil && s.Kind == check.SymbolConst && s.Node == nil && s.Value.Kind == check.Invalid: // from a when that had an error
	case s.IsCode():
		g.report.Errorf(at, "%s is %s, not an instruction; write: call %[1]s", s.Name, s.Kind)
	case s == nil && check.BuiltinType(n.Word.Text) != nil || s != nil && s.Kind == check.SymbolStruct:
		g.report.Errorf(at, "a row of data belongs in a data block")
	case s != nil:
		g.report.Errorf(at, "%s is %s, not an instruction", s.Name, s.Kind)
	case foreignWords[n.Keyword()] != "":
		g.report.Errorf(at, "unknown instruction %s; here one writes: %s", n.Word.Text, foreignWords[n.Keyword()])
	default:
		g.checker.Undefined(n.Word, n.Scope, "unknown instruction %s%s", words.Names(words.Instructions, words.Statements), check.SymbolMacro)
	}
}

func (g *generator) instruction(n *check.Node, ops []isa.Op) {
	for _, op := range ops {
		switch info, args := op.Info(), n.Args; {
		case info.Class == isa.ClassStack && len(args) > 0:
			g.add(ir.Instr{Op: op, Regs: g.registerList(n)})
			return
		case info.Class == isa.ClassArithmetic && len(args) == 2:
			g.operands(n, op, []*syntax.Expr{args[0], args[0], args[1]})
			return
		case len(args) == len(info.Operands):
			if g.checkOrder(n, op) {
				g.operands(n, op, args)
			}
			return
		}
	}
	var forms []string
	for _, op := range ops {
		forms = append(forms, op.Info().Form())
		if op.Info().Class == isa.ClassArithmetic {
			forms = append(forms, op.String()+" d, y")
		}
	}
	g.report.Errorf(n.Place(n.Word.Span), `%s cannot take %s; write "%s"`, ops[0], diag.Count(len(n.Args), "operand"), strings.Join(forms, `" or "`))
}

// boundsOf returns the constants that an operation takes.
func boundsOf(op isa.Op) check.Bounds {
	switch {
	case op == isa.Stb:
		return check.ByteBounds
	case op.ComparesSigned():
		return check.SignedBounds
	}
	return check.WordBounds
}

func (g *generator) operands(n *check.Node, op isa.Op, args []*syntax.Expr) {
	in, info, known := ir.Instr{Op: op}, op.Info(), true
	for i, kind := range info.Operands {
		switch e := args[i]; {
		case op == isa.LoadPart && kind == isa.OperandA && e.Kind == syntax.ExprNumber && e.Number == 0: // r0
		case kind == isa.OperandD || kind == isa.OperandA:
			in.Reg = g.register(e, n.Scope)
		case kind == isa.OperandMem:
			in.Mem = g.address(e, n.Scope, op)
		case kind == isa.OperandTarget:
			v := g.codeAddress(g.checker.NumberOf(e, n.Scope), n.Place(e.Span))
			in.Target = v.Const
		case info.Class == isa.ClassJump:
			v := g.codeAddress(g.simple(e, n.Scope, check.WordBounds), n.Place(e.Span))
			in.X = v.Simple()
		case op == isa.Mov:
			g.mov(in.Reg, e, n.Scope)
			return
		default:
			v := g.simple(e, n.Scope, boundsOf(op))
			known = known && v.Kind != check.Invalid
			g.checkAssetUse(op, kind, &v, n.Place(e.Span))
			*[...]*ir.Value{&in.X, &in.Y, &in.N}[kind-isa.OperandX] = v.Simple()
		}
	}
	if known && info.Class == isa.ClassArithmetic && in.X.IsConst && in.Y.IsConst {
		g.report.Errorf(n.Place(args[1].Span), "%s takes at most one constant; mov can load the result of an expression", op)
	}
	g.add(in)
}

// mov also takes the address of a pointer's field, as one add.
func (g *generator) mov(to ir.Reg, e *syntax.Expr, sc *check.Scope) {
	v := g.checker.Operand(e, sc)
	if v.Kind == check.Sum && v.RegCount == 1 && v.Derived && v.Type != nil && v.Symbol != nil && v.Symbol.Kind == check.SymbolLocal {
		g.checker.Fit(&v, check.WordBounds, sc.At(e.Span))
		g.add(ir.Instr{Op: isa.Add, Reg: to, X: ir.R(v.Regs[0]), Y: ir.K(v.Const)})
		return
	}
	v = g.checkSimple(v, check.WordBounds, sc.At(e.Span))
	g.add(ir.Instr{Op: isa.Mov, Reg: to, X: v.Simple()})
}

// checkAssetUse catches an asset's number that is taken for an address, and the reverse.
func (g *generator) checkAssetUse(op isa.Op, kind isa.Operand, v *check.Value, at diag.Place) {
	if v.Symbol == nil || !v.IsNumber() || v.Derived {
		return
	}
	switch isAsset := v.Symbol.Kind == check.SymbolAsset; {
	case isAsset && op == isa.Copy && kind == isa.OperandY:
		g.report.Errorf(at, "%s is an asset, which has no address; load brings it in", v.Symbol.Name)
	case !isAsset && (op == isa.Load || op == isa.LoadPart) && kind == isa.OperandY:
		g.report.Errorf(at, "%s is %s, not an asset; copy moves what is in memory", at.Quote(), v.Symbol.Kind)
	}
}

func (g *generator) codeAddress(v check.Value, at diag.Place) check.Value {
	g.checker.Fit(&v, check.WordBounds, at)
	if v.IsNumber() && v.Symbol != nil && !v.Symbol.IsCode() {
		g.report.Errorf(at, "%s is %s, not code", at.Quote(), v.Symbol.Kind)
	}
	return v
}

func (g *generator) register(e *syntax.Expr, sc *check.Scope) ir.Reg {
	v, at := g.checker.Eval(e, sc), sc.At(e.Span)
	switch {
	case v.IsRegister():
		return v.Regs[0]
	case v.Kind == check.Invalid:
	case v.Kind == check.Memory:
		g.report.Errorf(at, "expected a register, found %s; load it into one first", at.Quote())
	case v.Type != nil && v.Kind == check.Sum, v.IsNumber() && !v.IsLate() && e.Kind == syntax.ExprName && v.N <= check.WordBounds.Most && isa.PortAt(isa.Addr(max(v.N, 0))) != nil:
		g.report.Errorf(at, "expected a register, but %s is an address; load what lies there first, as in: ld r1, [%[1]s]", at.Quote())
	default:
		g.report.Errorf(at, "expected a register, found %s", at.Quote())
	}
	return ir.Reg{}
}

func (g *generator) registerList(n *check.Node) (list []ir.Reg) {
	for _, e := range n.Args {
		errors := g.report.Errors
		switch r := g.register(e, n.Scope); {
		case r == (ir.Reg{}) && (g.report.Errors > errors || e.Kind != syntax.ExprRegister && errors > 0):
		case r.Local == nil && !isa.Pushable.Has(r.Fixed):
			g.report.Errorf(n.Place(e.Span), "%s takes r1-r14, not %s", n.Keyword(), r)
		case slices.Contains(list, r):
			g.report.Errorf(n.Place(e.Span), "%s is in the list twice", n.Place(e.Span).Quote())
		default:
			list = append(list, r)
		}
	}
	return list
}

// simple evaluates an operand that is a register or a constant.
func (g *generator) simple(e *syntax.Expr, sc *check.Scope, b check.Bounds) check.Value {
	return g.checkSimple(g.checker.Operand(e, sc), b, sc.At(e.Span))
}

func (g *generator) checkSimple(v check.Value, b check.Bounds, at diag.Place) check.Value {
	switch {
	case v.AnyWord && !v.Derived:
		return v
	case v.Kind == check.Invalid || v.IsRegister() || v.IsNumber():
		g.checker.Fit(&v, b, at)
		return v
	case v.Kind == check.Memory:
		g.report.Errorf(at, "expected a register or a constant, found %s; only ld, ldb and ldsb read memory", at.Quote())
	default:
		g.report.Errorf(at, "expected a register or a constant, found %s; work it out in a register first", at.Quote())
	}
	return check.Value{}
}

func (g *generator) operand(e *syntax.Expr, sc *check.Scope, b check.Bounds) ir.Value {
	v := g.simple(e, sc, b)
	return v.Simple()
}

func (g *generator) address(e *syntax.Expr, sc *check.Scope, op isa.Op) ir.Mem {
	v, at := g.checker.Eval(e, sc), sc.At(e.Span)
	if v.Kind != check.Memory && v.Kind != check.Invalid {
		hint := ""
		if op.Info().Class == isa.ClassLoad {
			hint = "; for the value itself, use mov"
		}
		g.report.Errorf(at, "expected an address in brackets, such as [%s]%s", at.Quote(), hint)
		return ir.Mem{}
	}
	g.checkAddress(&v, at)
	if (op == isa.Ld || op == isa.St) && holdsBytes(&v) {
		verb, instead := "load from", "ldb"
		if op == isa.St {
			verb, instead = "store to", "stb"
		} else if v.Type.Innermost() == check.SbyteType {
			instead = "ldsb"
		}
		g.report.Warnf(at, "a word %s a %s variable also touches the byte after it; use %s, or [word(…)] if that is meant", verb, v.Type.Innermost(), instead)
	}
	return v.Mem()
}

// holdsBytes reports whether an address is that of one byte. A fixed place in
// an array of bytes is not counted, as a buffer may well hold words.
func holdsBytes(v *check.Value) bool {
	if v.Symbol != nil && v.Symbol.Block != nil && v.Symbol.Block.Mixed {
		return false
	}
	indexes := int(v.RegCount)
	if v.Symbol != nil && v.Symbol.Kind == check.SymbolLocal {
		indexes--
	}
	return v.Type.IsByte() || v.Type.Innermost().IsByte() && indexes > 0
}

func (g *generator) checkAddress(v *check.Value, at diag.Place) {
	g.checker.Fit(v, check.WordBounds, at)
	switch {
	case v.Symbol.IsCode():
		g.report.Errorf(at, "%s is code, which cannot be read or written", v.Symbol.Name)
	case v.Symbol != nil && v.Symbol.Kind == check.SymbolAsset:
		g.report.Errorf(at, "%s is an asset, which has no address; load brings it in", v.Symbol.Name)
	}
}
