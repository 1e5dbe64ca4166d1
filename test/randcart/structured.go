package randcart

import (
	"math/rand/v2"

	"kocka/cart"
	"kocka/vm/isa"
)

// builder writes procs with loops and conditions. A few of its instructions are wild.
type builder struct {
	maker
	code []isa.Instr
	// procs holds where each finished proc starts.
	procs []uint16
	// counters holds the registers that count the loops round what is being written.
	counters isa.RegSet
	// risk is one in how many statements may well fault.
	risk int
}

// Structured returns a cartridge that is shaped like a real program, and mostly runs for long. Its values
// are often masked, compared or constant just before they are used, which is what a translator reasons about.
func Structured(random *rand.Rand, size int) *cart.Cartridge {
	b := &builder{maker: maker{random, size}, risk: 20 << random.IntN(8)}
	for len(b.code) < size {
		start, saved := b.next(), isa.RegSet(b.Uint32())&isa.Pushable|1<<isa.FirstNamed
		b.emit(isa.Instr{Op: isa.Push, Regs: saved})
		b.statements(3)
		b.emit(isa.Instr{Op: isa.Pop, Regs: saved}, isa.Instr{Op: isa.Ret})
		b.procs = append(b.procs, start)
	}
	recursive := b.recursive()
	entry := b.next()
	depth := pick[uint16](b, 1, 2, 3, 5, 8, 13, isa.MaxCallDepth-1, isa.MaxCallDepth)
	b.emit(isa.Instr{Op: isa.Mov, Reg: 1, X: isa.K(depth)}, isa.Instr{Op: isa.Call, X: isa.K(recursive)})
	for range 3 {
		b.statements(2)
		b.call()
	}
	if b.IntN(2) == 0 {
		b.emit(isa.Instr{Op: isa.Wait})
	}
	b.emit(isa.Instr{Op: isa.Jmp, X: isa.K(entry)})
	c := b.cartridge(b.code)
	c.Entry, c.Revision = isa.CodeAddr(entry), isa.NewestRevision
	return c
}

// recursive writes a proc that nests r1 calls.
func (b *builder) recursive() (start uint16) {
	start = b.next()
	b.emit(isa.Instr{Op: isa.Sub, Reg: 1, X: isa.R(1), Y: isa.K(1)}, isa.Instr{Op: isa.Beq, Reg: 1, Target: isa.CodeAddr(start + 3)},
		isa.Instr{Op: isa.Call, X: isa.K(start)}, isa.Instr{Op: isa.Ret})
	return start
}

func (b *builder) next() uint16 { return uint16(len(b.code) + 1) }

func (b *builder) emit(code ...isa.Instr) { b.code = append(b.code, code...) }

func pick[T any](b *builder, choices ...T) T { return choices[b.IntN(len(choices))] }

func (b *builder) opFrom(first, last isa.Op) isa.Op { return first + isa.Op(b.IntN(int(last-first)+1)) }

// free returns a register that may be written.
func (b *builder) free() isa.Reg {
	for {
		if r := 1 + isa.Reg(b.IntN(int(isa.LastNamed))); !b.counters.Has(r) {
			return r
		}
	}
}

func (b *builder) statements(depth int) {
	for range 1 + b.IntN(7) {
		switch kind := b.IntN(16); {
		case b.IntN(b.risk) == 0:
			b.emit(b.instr(isa.Op(b.IntN(int(isa.NumOps)))))
		case kind < 2 && depth > 0:
			b.condition(depth - 1)
		case kind < 3 && depth > 0:
			pick(b, b.loop, b.sweep)(depth - 1)
		case kind < 4:
			b.call()
		case kind < 5:
			b.block()
		case kind < 6:
			b.port()
		case kind < 10:
			b.access()
		default:
			b.arithmetic()
		}
	}
}

func (b *builder) arithmetic() {
	in := b.instr(b.opFrom(isa.Mov, isa.Sltu))
	if in.Reg != isa.Zero {
		in.Reg = b.free()
	}
	if !in.X.IsConst && b.IntN(2) == 0 {
		in.X.Reg = b.bounded(pick[uint16](b, 1, 15, 31, 0xFF, 0x7FFF))
	}
	if in.Op >= isa.Div && in.Op <= isa.Modu && in.Y.Const == 0 {
		divisor := b.free()
		b.emit(isa.Instr{Op: isa.Max, Reg: divisor, X: isa.R(b.reg()), Y: isa.K(pick[uint16](b, 1, 1, 0x8000))})
		b.emit(isa.Instr{Op: isa.Or, Reg: divisor, X: isa.R(divisor), Y: isa.K(1 << b.IntN(16))})
		in.Y = isa.R(divisor)
	} else if in.Op != isa.Mov && !in.Y.IsConst && b.IntN(2) == 0 {
		in.Y.Reg = b.bounded(pick[uint16](b, 1, 15, 31, 0xFF, 0x7FFF))
	}
	b.emit(in)
}

// bounded returns a register that is at most mask, in a way that may or may not be easy to see.
func (b *builder) bounded(mask uint16) isa.Reg {
	r := b.free()
	switch b.IntN(6) {
	case 0:
		b.emit(isa.Instr{Op: isa.Mov, Reg: r, X: isa.K(Word(b.Rand) & mask)})
	case 1:
		b.emit(isa.Instr{Op: isa.Modu, Reg: r, X: isa.R(b.reg()), Y: isa.K(mask)})
	case 2:
		b.emit(isa.Instr{Op: isa.Bleu, Reg: r, X: isa.K(mask), Target: isa.CodeAddr(b.next() + 2)},
			isa.Instr{Op: isa.And, Reg: r, X: isa.R(r), Y: isa.K(mask)})
	case 3:
		b.emit(isa.Instr{Op: isa.And, Reg: r, X: isa.R(b.reg()), Y: isa.K(mask)},
			isa.Instr{Op: isa.Push, Regs: 1 << r}, isa.Instr{Op: isa.Pop, Regs: 1 << r})
	default:
		b.emit(isa.Instr{Op: isa.And, Reg: r, X: isa.R(b.reg()), Y: isa.K(mask)})
	}
	if b.IntN(8) == 0 {
		b.emit(isa.Instr{Op: isa.Chk, Reg: r, X: isa.K(mask + 1)})
	}
	return r
}

// Busy lists the places near which [Structured] cartridges read and write.
var Busy = []isa.Addr{0x110, 0x200, 0x210, 0x7FF8, isa.MapFront, isa.StackTop - 8, 0xFC00}

// place returns an address that has room after it, unless it is one of the risky few.
func (b *builder) place() uint16 {
	if b.IntN(b.risk) == 0 {
		return pick[uint16](b, 0xF0, 0xFF, 0x100, 0x10F, 0xFE00, 0xFEF0, 0xFEFF, 0xFFF0)
	}
	return uint16(pick(b, Busy...)) + uint16(b.IntN(4))
}

func (b *builder) access() {
	in := b.instr(b.opFrom(isa.Ld, isa.Stb))
	in.Mem = isa.Mem{Offset: b.place()}
	switch b.IntN(5) {
	case 0:
	case 1:
		in.Mem.Base, in.Mem.Index = b.bounded(0xFF), b.bounded(15)
	case 2: // the sum wraps
		in.Mem.Index = b.bounded(0xFF)
		shift := pick[uint16](b, 2, 0x100, 0x101, 0x8000, 0xF000)
		b.emit(isa.Instr{Op: isa.Add, Reg: in.Mem.Index, X: isa.R(in.Mem.Index), Y: isa.K(in.Mem.Offset + shift)})
		in.Mem.Offset = -shift
	default:
		in.Mem.Base = b.bounded(pick[uint16](b, 3, 15, 0xFF))
	}
	if in.Reg != isa.Zero {
		in.Reg = b.free()
	}
	b.emit(in)
}

func (b *builder) port() {
	in := b.instr(b.opFrom(isa.Ld, isa.Stb))
	addr := pick(b, isa.BackX, isa.FrontY, isa.VoicePitch, isa.VoiceSlide+isa.VoiceSize, isa.VoiceTrigger)
	if in.Op < isa.St {
		in.Reg = b.free()
		addr = pick(b, addr, isa.Pad1, isa.Pad2, isa.Pad1Pressed, isa.Pad2Pressed, isa.Frame, isa.Random, isa.CyclesLo, isa.FrameCycles, isa.BootArg)
	} else if b.IntN(8) == 0 {
		addr = isa.OutChar
	}
	in.Mem = isa.Mem{Offset: uint16(addr)}
	if b.IntN(4) == 0 {
		in.Mem.Base = b.bounded(0x7FFF)
		b.emit(isa.Instr{Op: isa.Xor, Reg: in.Mem.Base, X: isa.R(in.Mem.Base), Y: isa.R(in.Mem.Base)})
	}
	b.emit(in)
}

func (b *builder) block() {
	counters := b.counters
	operand := func(constant, mask uint16) isa.Value {
		if b.IntN(2) == 0 {
			return isa.K(constant + uint16(b.IntN(int(mask))))
		}
		r := b.bounded(mask)
		b.emit(isa.Instr{Op: isa.Add, Reg: r, X: isa.R(r), Y: isa.K(constant)})
		b.counters = b.counters.With(r)
		return isa.R(r)
	}
	in := isa.Instr{Op: pick(b, isa.Copy, isa.Fill), X: operand(b.place(), 31), Y: operand(b.place(), 31)}
	in.N = operand(0, pick[uint16](b, 7, 63, 0xFF))
	b.counters = counters
	b.emit(in)
}

func (b *builder) condition(depth int) {
	in := b.instr(b.opFrom(isa.Beq, isa.Bnone))
	if b.IntN(2) == 0 {
		in.Reg = b.bounded(pick[uint16](b, 1, 15, 0x7FFF))
	}
	branch := len(b.code)
	b.emit(in)
	b.statements(depth)
	b.code[branch].Target = isa.CodeAddr(b.next())
	if b.IntN(3) == 0 {
		jump := len(b.code)
		if b.IntN(4) == 0 {
			r := b.free()
			b.emit(isa.Instr{Op: isa.Mov, Reg: r}, isa.Instr{Op: isa.Jmp, X: isa.R(r)})
		} else {
			b.emit(isa.Instr{Op: isa.Jmp})
		}
		b.code[branch].Target = isa.CodeAddr(b.next())
		b.statements(depth)
		b.code[jump].X = isa.K(b.next())
	}
}

func (b *builder) loop(depth int) {
	counter, outer := b.free(), b.counters
	b.counters = outer.With(counter)
	b.emit(isa.Instr{Op: isa.Mov, Reg: counter, X: isa.K(uint16(1 + b.IntN(9)))})
	head := isa.CodeAddr(b.next())
	b.statements(depth)
	b.emit(isa.Instr{Op: isa.Sub, Reg: counter, X: isa.R(counter), Y: isa.K(1)},
		isa.Instr{Op: isa.Bany, Reg: counter, X: isa.K(15), Target: head})
	b.counters = outer
}

// sweep writes a loop whose counter is an index, and may run off either end of memory.
func (b *builder) sweep(depth int) {
	index, outer := b.free(), b.counters
	b.counters = outer.With(index)
	first, step := pick[uint16](b, 0, 1, 20, 0x3FF8, 0x7EF8, 0x7FF8, 0xFFF8), pick[uint16](b, 1, 2, 3, 0xFFFF)
	limit := isa.K(first + step*uint16(1+b.IntN(8)))
	access := b.instr(b.opFrom(isa.Ld, isa.Stb))
	access.Mem = isa.Mem{Base: index, Offset: b.place() - first}
	if access.Reg != isa.Zero {
		access.Reg = b.free()
	}
	b.emit(isa.Instr{Op: isa.Mov, Reg: index, X: isa.K(first)})
	head := isa.CodeAddr(b.next())
	b.emit(access)
	if b.IntN(2) == 0 {
		b.statements(depth)
	}
	again := pick(b, isa.Bne, isa.Blt, isa.Ble, isa.Bltu, isa.Bleu)
	if int16(step) < 0 {
		again = pick(b, isa.Bne, isa.Bgt, isa.Bge, isa.Bgtu, isa.Bgeu)
	}
	b.emit(isa.Instr{Op: isa.Add, Reg: index, X: isa.R(index), Y: isa.K(step)}, isa.Instr{Op: again, Reg: index, X: limit, Target: head})
	b.counters = outer
}

func (b *builder) call() {
	if len(b.procs) == 0 {
		return
	}
	target := isa.K(pick(b, b.procs...))
	if b.IntN(3) == 0 {
		r := b.free()
		b.emit(isa.Instr{Op: isa.Mov, Reg: r, X: target})
		target = isa.R(r)
	}
	if b.counters == 0 {
		b.emit(isa.Instr{Op: isa.Call, X: target})
		return
	}
	saved := b.counters & isa.Pushable
	b.emit(isa.Instr{Op: isa.Push, Regs: saved}, isa.Instr{Op: isa.Call, X: target}, isa.Instr{Op: isa.Pop, Regs: saved})
}
