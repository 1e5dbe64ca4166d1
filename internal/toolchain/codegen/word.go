package codegen

import (
	"kocka/internal/toolchain/ir"
	"kocka/vm/isa"
)

// This file makes single instructions, and leaves out those whose result is known.

type operand = ir.Operand

var zero operand

func reg(r ir.VReg) operand { return operand{Reg: r} }

func k[T int | int64](n T) operand { return operand{K: uint16(n)} }

func (g *Generator) move(to ir.VReg, from operand) {
	if from.Reg != to {
		g.add(ir.Step{Op: isa.Mov, Dest: to, In: [4]operand{from}, Pure: true})
	}
}

// copied returns a new register with an operand's value.
func (g *Generator) copied(x operand) operand {
	r := g.register()
	g.move(r, x)
	return reg(r)
}

// inRegister returns an operand that is a register, which for 0 is r0.
func (g *Generator) inRegister(x operand) operand {
	if x.Reg != 0 || x == zero {
		return x
	}
	return g.copied(x)
}

// op returns the result of an arithmetic instruction.
func (g *Generator) op(op isa.Op, x, y operand) operand {
	if result, known := simplify(op, x, y); known {
		return result
	}
	if y.Reg == 0 {
		x = g.inRegister(x)
	}
	divides := op >= isa.Div && op <= isa.Modu
	dest := g.register()
	g.add(ir.Step{Op: op, Dest: dest, In: [4]operand{x, y}, Pure: !divides || y.Known() && y != zero})
	return reg(dest)
}

// simplify returns the result of an instruction that need not run.
func simplify(op isa.Op, x, y operand) (result operand, known bool) {
	ones := k(-1)
	if x.Known() && y.Known() {
		return fold(op, x.K, y.K)
	}
	switch op {
	case isa.Add, isa.Mul, isa.And, isa.Or, isa.Xor, isa.Mulh, isa.Mulhu:
		if x.Known() {
			x, y = y, x
		}
	}
	switch op {
	case isa.Add:
		return operand{Late: x.Late, K: x.K + y.K, Reg: x.Reg}, y == zero || y.Known() && x.Reg == 0
	case isa.Sub:
		return operand{Late: x.Late, K: x.K - y.K, Reg: x.Reg}, y == zero || y.Known() && x.Reg == 0
	case isa.Or:
		return x, y == zero || x == y
	case isa.Xor, isa.Sar:
		return x, y == zero
	case isa.Shl, isa.Shr:
		if x == zero || y.Known() && y.K >= 16 {
			return zero, true
		}
		return x, y == zero
	case isa.Mul, isa.And:
		if y == zero {
			return zero, true
		}
		return x, op == isa.Mul && y == k(1) || op == isa.And && y == ones
	case isa.Mulhu:
		return zero, y == zero || y == k(1)
	case isa.Mulh, isa.Sltu:
		return zero, y == zero || op == isa.Sltu && x == y
	}
	return zero, false
}

func fold(op isa.Op, x, y uint16) (result operand, known bool) {
	a, b, ua, ub := int64(int16(x)), int64(int16(y)), int64(x), int64(y)
	switch op {
	case isa.Add:
		return k(a + b), true
	case isa.Sub:
		return k(a - b), true
	case isa.Mul:
		return k(a * b), true
	case isa.Mulh:
		return k(a * b >> 16), true
	case isa.Mulhu:
		return k(ua * ub >> 16), true
	case isa.And:
		return k(a & b), true
	case isa.Or:
		return k(a | b), true
	case isa.Xor:
		return k(a ^ b), true
	case isa.Shl:
		return k(a << y), true
	case isa.Shr:
		return k(ua >> y), true
	case isa.Sar:
		return k(a >> y), true
	case isa.Sltu:
		return k((ua - ub) >> 16 & 1), true
	}
	return zero, false
}

// relation is how two numbers must compare: a set of the three possible outcomes.
type relation uint8

const (
	below relation = 1 << iota
	equal
	above

	unequal = below | above
)

func (r relation) opposite() relation { return r ^ (below | equal | above) }

// mirrored returns the relation for when the sides change places.
func (r relation) mirrored() relation { return r&equal | r&below<<2 | r&above>>2 }

var (
	signedBranches   = [...]isa.Op{below: isa.Blt, below | equal: isa.Ble, equal: isa.Beq, unequal: isa.Bne, above | equal: isa.Bge, above: isa.Bgt}
	unsignedBranches = [...]isa.Op{below: isa.Bltu, below | equal: isa.Bleu, equal: isa.Beq, unequal: isa.Bne, above | equal: isa.Bgeu, above: isa.Bgtu}
)

// branchWords goes to a label if two words are related.
func (g *Generator) branchWords(r relation, signed bool, x, y operand, to label) {
	branches, bias := &unsignedBranches, uint16(0)
	if signed {
		branches, bias = &signedBranches, 0x8000
	}
	switch a, b := x.K+bias, y.K+bias; {
	case !x.Known() || !y.Known():
		if x.Reg == 0 {
			x, y, r = y, x, r.mirrored()
		}
		g.branch(branches[r], x, y, to)
	case a < b && r&below != 0, a == b && r&equal != 0, a > b && r&above != 0:
		g.jump(to)
	}
}

func (g *Generator) branch(op isa.Op, a, x operand, to label) {
	g.wanted[to] = g.wanted[to] || g.live
	g.add(ir.Step{Op: op, In: [4]operand{g.inRegister(a), x}, N: to})
}

// check adds a chk or a chknz.
func (g *Generator) check(op isa.Op, a, x operand) {
	g.add(ir.Step{Op: op, In: [4]operand{g.inRegister(a), x}})
}

// address is the sum of two registers, which may be none, and a constant.
type address struct{ base, index, offset operand }

// plus returns an address that is further on by x.
func (g *Generator) plus(a address, x operand) address {
	if x.Reg == 0 {
		if sum, known := simplify(isa.Add, a.offset, x); known {
			a.offset = sum
			return a
		}
		x = g.copied(x)
	}
	if a.base != zero {
		a.base, a.index = g.op(isa.Add, a.base, a.index), x
	} else {
		a.base = x
	}
	return a
}

// sum works out an address.
func (g *Generator) sum(a address) operand {
	return g.op(isa.Add, g.op(isa.Add, a.base, a.index), a.offset)
}

func (g *Generator) loadWord(op isa.Op, a address, further int, volatile bool) operand {
	dest := g.register()
	a.offset.K += uint16(further)
	g.add(ir.Step{Op: op, Dest: dest, In: [4]operand{a.base, a.index, a.offset}, Pure: !volatile})
	return reg(dest)
}

func (g *Generator) storeWord(op isa.Op, a address, further int, x operand) {
	a.offset.K += uint16(further)
	g.add(ir.Step{Op: op, In: [4]operand{a.base, a.index, a.offset, x}})
}
