package asm

import (
	"slices"
	"strings"

	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// operation generates a line that starts with a word that is no keyword and no macro.
func (g *generator) operation(n *node) {
	keyword, at := n.keyword(), n.place(n.Word.Span)
	switch ops := isa.Lookup(keyword); {
	case n.Bad || keyword == "assert":
	case keyword == "call" && len(n.Args) == 1:
		g.call(n)
	case keyword == "ret" && g.owner.kind != symbolChunk:
		g.errorf(at, "a bare ret inside a proc would skip restoring its registers; write return")
	case ops != nil:
		g.instruction(n, ops)
	case keyword == "hold" || keyword == "frames":
		g.drive(n)
	case keyword == "title" || keyword == "id":
		g.errorf(at, "%s belongs at the top level, outside any block", keyword)
	default:
		g.unknownOperation(n)
	}
}

// lineStarters are the mnemonics and the keywords.
var lineStarters = func() (words []string) {
	for op := range isa.NumOps {
		words = append(words, op.String())
	}
	return slices.Concat(words, syntax.Keywords(), strings.Fields("else end assert title id hold frames"))
}()

func (g *generator) unknownOperation(n *node) {
	at := n.place(n.Word.Span)
	switch s := g.find(n.Word.Text, n.scope); {
	case s != nil && s.kind == symbolConst && s.node == nil && s.value.kind == invalid: // from a when that had an error
	case s.isCode():
		g.errorf(at, "%s is %s, not an instruction; write: call %[1]s", s.name, s.kind)
	case s == nil && builtinType(n.Word.Text) != nil || s != nil && s.kind == symbolStruct:
		g.errorf(at, "a row of data belongs in a data block")
	case s != nil:
		g.errorf(at, "%s is %s, not an instruction", s.name, s.kind)
	case foreignWords[n.keyword()] != "":
		g.errorf(at, "unknown instruction %s; here one writes: %s", n.Word.Text, foreignWords[n.keyword()])
	default:
		g.undefined(n.Word, n.scope, "unknown instruction %s%s", lineStarters, symbolMacro)
	}
}

func (g *generator) instruction(n *node, ops []isa.Op) {
	var forms []string
	for _, op := range ops {
		switch info, args := op.Info(), n.Args; {
		case info.Class == isa.ClassStack && len(args) > 0:
			g.add(instr{Instr: isa.Instr{Op: op, Regs: g.registerList(n)}})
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
	for _, op := range ops {
		if forms = append(forms, op.Info().Form()); op.Info().Class == isa.ClassArithmetic {
			forms = append(forms, op.String()+" d, y")
		}
	}
	g.errorf(n.place(n.Word.Span), `%s cannot take %s; write "%s"`, ops[0], count(len(n.Args), "operand"), strings.Join(forms, `" or "`))
}

// boundsOf returns the constants that an operation takes.
func boundsOf(op isa.Op) bounds {
	switch op {
	case isa.Stb:
		return byteBounds
	case isa.Blt, isa.Ble, isa.Bgt, isa.Bge, isa.Slt, isa.Min, isa.Max:
		return signedBounds
	}
	return wordBounds
}

func (g *generator) operands(n *node, op isa.Op, args []*syntax.Expr) {
	in, info, known := isa.Instr{Op: op}, op.Info(), true
	for i, kind := range info.Operands {
		switch e := args[i]; {
		case op == isa.LoadPart && kind == isa.OperandA && e.Kind == syntax.ExprNumber && e.Number == 0: // r0
		case kind == isa.OperandD || kind == isa.OperandA:
			in.Reg = g.register(e, n.scope)
		case kind == isa.OperandMem:
			in.Mem = g.address(e, n.scope, op)
		case kind == isa.OperandTarget:
			g.brancher = g.owner
			v := g.codeAddress(g.numberOf(e, n.scope), n.place(e.Span))
			in.Target = isa.CodeAddr(v.n)
		case info.Class == isa.ClassJump:
			if op == isa.Jmp {
				g.brancher = g.owner
			}
			v := g.codeAddress(g.simple(e, n.scope, wordBounds), n.place(e.Span))
			in.X = v.operand()
		case op == isa.Mov:
			g.mov(in.Reg, e, n.scope)
			return
		default:
			v := g.simple(e, n.scope, boundsOf(op))
			known = known && v.kind != invalid
			g.checkAssetUse(op, kind, &v, n.place(e.Span))
			*[...]*isa.Value{&in.X, &in.Y, &in.N}[kind-isa.OperandX] = v.operand()
		}
	}
	g.brancher = nil
	if known && info.Class == isa.ClassArithmetic && in.X.IsConst && in.Y.IsConst {
		g.errorf(n.place(args[1].Span), "%s takes at most one constant; mov can load the result of an expression", op)
	}
	g.add(instr{Instr: in})
}

// mov also takes the address of a pointer's field, as one add.
func (g *generator) mov(to isa.Reg, e *syntax.Expr, sc *scope) {
	v := g.settled(e, sc)
	if v.kind == sum && v.regCount == 1 && v.derived && v.typ != nil && v.symbol != nil && v.symbol.kind == symbolLocal {
		g.fit(&v, wordBounds, place{sc, e.Span})
		g.add(instr{Instr: isa.Instr{Op: isa.Add, Reg: to, X: isa.R(v.regs[0]), Y: isa.K(uint16(v.n))}})
		return
	}
	v = g.checkSimple(v, wordBounds, place{sc, e.Span})
	g.add(instr{Instr: isa.Instr{Op: isa.Mov, Reg: to, X: v.operand()}})
}

// checkAssetUse catches an asset's number that is taken for an address, and the reverse.
func (g *generator) checkAssetUse(op isa.Op, kind isa.Operand, v *value, at place) {
	if v.symbol == nil || !v.isNumber() || v.derived {
		return
	}
	switch isAsset := v.symbol.kind == symbolAsset; {
	case isAsset && op == isa.Copy && kind == isa.OperandY:
		g.errorf(at, "%s is an asset, which has no address; load brings it in", v.symbol.name)
	case !isAsset && (op == isa.Load || op == isa.LoadPart) && kind == isa.OperandY:
		g.errorf(at, "%s is %s, not an asset; copy moves what is in memory", at.quote(), v.symbol.kind)
	}
}

func (g *generator) codeAddress(v value, at place) value {
	g.fit(&v, wordBounds, at)
	if v.isNumber() && v.symbol != nil && !v.symbol.isCode() {
		g.errorf(at, "%s is %s, not code", at.quote(), v.symbol.kind)
	}
	return v
}

func (g *generator) register(e *syntax.Expr, sc *scope) isa.Reg {
	v, at := g.eval(e, sc), place{sc, e.Span}
	switch {
	case v.isRegister():
		return v.regs[0]
	case v.kind == invalid:
	case v.kind == memory:
		g.errorf(at, "expected a register, found %s; load it into one first", at.quote())
	case v.typ != nil && v.kind == sum, v.isNumber() && e.Kind == syntax.ExprName && v.n <= wordBounds.most && isa.PortAt(isa.Addr(max(v.n, 0))) != nil:
		g.errorf(at, "expected a register, but %s is an address; load what lies there first, as in: ld r1, [%[1]s]", at.quote())
	default:
		g.errorf(at, "expected a register, found %s", at.quote())
	}
	return isa.Zero
}

func (g *generator) registerList(n *node) (set isa.RegSet) {
	for _, e := range n.Args {
		errors := g.errors
		switch r := g.register(e, n.scope); {
		case r == isa.Zero && (g.errors > errors || e.Kind != syntax.ExprRegister && errors > 0):
		case !isa.Pushable.Has(r):
			g.errorf(n.place(e.Span), "%s takes r1-r14, not %s", n.keyword(), r)
		case set.Has(r):
			g.errorf(n.place(e.Span), "%s is in the list twice", n.place(e.Span).quote())
		default:
			set = set.With(r)
		}
	}
	return set
}

// simple evaluates an operand that is a register or a constant.
func (g *generator) simple(e *syntax.Expr, sc *scope, b bounds) value {
	return g.checkSimple(g.settled(e, sc), b, place{sc, e.Span})
}

func (g *generator) checkSimple(v value, b bounds, at place) value {
	switch {
	case v.anyWord && !v.derived:
		return v
	case v.kind == invalid || v.isRegister() || v.isNumber():
		g.fit(&v, b, at)
		return v
	case v.kind == memory:
		g.errorf(at, "expected a register or a constant, found %s; only ld, ldb and ldsb read memory", at.quote())
	default:
		g.errorf(at, "expected a register or a constant, found %s; work it out in a register first", at.quote())
	}
	return value{}
}

func (g *generator) operand(e *syntax.Expr, sc *scope, b bounds) isa.Value {
	v := g.simple(e, sc, b)
	return v.operand()
}

func (g *generator) address(e *syntax.Expr, sc *scope, op isa.Op) isa.Mem {
	v, at := g.eval(e, sc), place{sc, e.Span}
	if v.kind != memory && v.kind != invalid {
		hint := ""
		if op.Info().Class == isa.ClassLoad {
			hint = "; for the value itself, use mov"
		}
		g.errorf(at, "expected an address in brackets, such as [%s]%s", at.quote(), hint)
		return isa.Mem{}
	}
	g.checkAddress(&v, at)
	if (op == isa.Ld || op == isa.St) && g.phase == emitting && holdsBytes(&v) {
		verb, instead := "load from", "ldb"
		if op == isa.St {
			verb, instead = "store to", "stb"
		} else if v.typ.innermost() == sbyteType {
			instead = "ldsb"
		}
		g.warnf(at, "a word %s a %s variable also touches the byte after it; use %s, or [word(…)] if that is meant", verb, v.typ.innermost(), instead)
	}
	return v.mem()
}

// holdsBytes reports whether an address is that of one byte. A fixed place in
// an array of bytes is not counted, as a buffer may well hold words.
func holdsBytes(v *value) bool {
	if v.symbol != nil && v.symbol.block != nil && v.symbol.block.mixed {
		return false
	}
	indexes := int(v.regCount)
	if v.symbol != nil && v.symbol.kind == symbolLocal {
		indexes--
	}
	return v.typ.isByte() || v.typ.innermost().isByte() && indexes > 0
}

func (g *generator) checkAddress(v *value, at place) {
	g.fit(v, wordBounds, at)
	switch {
	case v.symbol.isCode():
		g.errorf(at, "%s is code, which cannot be read or written", v.symbol.name)
	case v.symbol != nil && v.symbol.kind == symbolAsset:
		g.errorf(at, "%s is an asset, which has no address; load brings it in", v.symbol.name)
	}
}
