package amd64

import (
	"kocka/internal/translate"
	"kocka/vm/isa"
)

var loads = [isa.NumOps]opcode{isa.Ld: opMovzx, isa.Ldb: opMovzxByte, isa.Ldsb: opMovsxByte}

// detour makes an access whose address was not open before it was wrapped to 16 bits.
type detour struct {
	label, exit, back label
	addr              int
}

func (g *generator) access() {
	step, base := g.step, g.homes[g.step.Mem.Base]
	switch {
	case step.Mem.Base == isa.Zero && step.Safe:
		g.move(g.fixedPlace())
	case step.Mem.Base == isa.Zero, step.Mem.Index != isa.Zero:
		g.wrappedAccess(g.exit)
	case step.Safe:
		g.move(indexed(console, g.inRegister(base, rax), g.Layout.Mem+step.Offset()))
	default:
		r, d := g.inRegister(base, rax), detour{g.newLabel(), g.exit(), g.newLabel(), g.addr}
		g.test(w8, indexed(console, r, g.Layout.Open()+step.Offset()), imm(int32(step.Access())))
		g.jump(equal, d.label)
		g.move(indexed(console, r, g.Layout.Mem+step.Offset()))
		g.place(d.back)
		g.detours = append(g.detours, d)
	}
}

func (g *generator) takeDetour(d detour) {
	g.addr, g.step = d.addr, &g.Steps[d.addr]
	g.place(d.label)
	g.wrappedAccess(func() label { return d.exit })
	g.jump(always, d.back)
}

func (g *generator) wrappedAccess(exit func() label) {
	mem := g.step.Mem
	address := at(g.inRegister(g.homes[mem.Base], rax), g.step.Offset())
	if mem.Index != isa.Zero {
		address.index = g.inRegister(g.homes[mem.Index], rdx)
	}
	g.op(w32, opLea, rax, address)
	if !g.step.Safe {
		g.wrap(rax)
		g.test(w8, indexed(console, rax, g.Layout.Open()), imm(int32(g.step.Access())))
		g.jump(equal, exit())
	}
	g.move(indexed(console, rax, g.Layout.Mem))
}

// fixedPlace returns where the word at a constant address is.
func (g *generator) fixedPlace() operand {
	addr := isa.Addr(g.step.Mem.Offset)
	switch {
	case !g.ReadsDevice(g.step):
		return field(g.Layout.Mem + int32(addr))
	case addr == isa.Random:
		g.nextRandom()
		return direct(rax)
	}
	return field(g.Layout.Fields[addr])
}

// nextRandom leaves its word in eax.
func (g *generator) nextRandom() {
	mix := func(shift int32, factor uint64) {
		g.mov(w64, direct(rdx), direct(rax))
		g.shift(w64, shr, rdx, shift)
		g.alu(w64, xor, direct(rax), direct(rdx))
		g.movWide(rdx, factor)
		g.op(w64, opImul, rax, direct(rdx))
	}
	g.movWide(rax, translate.RandomStep)
	g.alu(w64, add, direct(rax), field(g.Layout.Random))
	g.mov(w64, field(g.Layout.Random), direct(rax))
	mix(30, translate.RandomFirst)
	mix(27, translate.RandomSecond)
	g.shift(w64, shr, rax, 48) // the last round of mixing does not reach these bits
}

// move does the load or the store under way, at a place that has been checked.
func (g *generator) move(place operand) {
	switch g.step.Op {
	case isa.St:
		g.storeFrom(w16, place, g.value(g.step.X))
	case isa.Stb:
		g.storeFrom(w8, place, g.value(g.step.X))
	default:
		g.loadInto(g.step.Reg, loads[g.step.Op], place)
	}
}

func (g *generator) pushOrPop() {
	step, sp := g.step, g.homes[isa.SP]
	if !step.Safe {
		low, high := step.StackRange()
		g.exitUnlessWithin(sp.reg, low, high)
	}
	if step.Op == isa.Push {
		g.alu(w32, sub, sp, imm(step.Size()))
	}
	place := indexed(console, sp.reg, g.Layout.Mem)
	for r := range isa.Reg(isa.NumRegs) {
		if !step.Regs.Has(r) {
			continue
		}
		if step.Op == isa.Push {
			g.storeFrom(w16, place, g.homes[r])
		} else {
			g.loadInto(r, opMovzx, place)
		}
		place.value += 2
	}
	if step.Op == isa.Pop {
		g.alu(w32, add, sp, imm(step.Size()))
	}
}
