package translate

import (
	"math"
	"math/bits"

	"kocka/vm/isa"
)

// bounds are the least and the greatest that a value can be, unsigned.
type bounds struct{ low, high int64 }

var anyWord = bounds{0, math.MaxUint16}

func exactly(word uint16) bounds { return bounds{int64(word), int64(word)} }

func (b bounds) isConst() bool    { return b.low == b.high }
func (b bounds) isPositive() bool { return b.high <= math.MaxInt16 }
func (b bounds) fits() bool       { return b.low >= 0 && b.high <= math.MaxUint16 }

// wrapped returns the bounds of the value's low 16 bits.
func (b bounds) wrapped() bounds {
	if b.low>>16 != b.high>>16 {
		return anyWord
	}
	return bounds{b.low & math.MaxUint16, b.high & math.MaxUint16}
}

// ranges holds the bounds of each register.
type ranges [isa.NumRegs]struct{ low, high uint16 }

var unknown = func() (regs ranges) {
	for r := range isa.Reg(isa.NumRegs) {
		regs.set(r, anyWord)
	}
	return regs
}()

func (regs *ranges) set(r isa.Reg, b bounds) {
	if r != isa.Zero {
		regs[r].low, regs[r].high = uint16(b.low), uint16(b.high)
	}
}

func (regs *ranges) of(v isa.Value) bounds {
	if v.IsConst {
		return exactly(v.Const)
	}
	return bounds{int64(regs[v.Reg].low), int64(regs[v.Reg].high)}
}

func (regs *ranges) include(other *ranges) {
	for r := range regs {
		regs[r].low, regs[r].high = min(regs[r].low, other[r].low), max(regs[r].high, other[r].high)
	}
}

// narrow keeps a register within bounds. If none of its values is, the path never runs, and nothing is learnt.
func (regs *ranges) narrow(r isa.Reg, low, high int64) {
	now := regs.of(isa.R(r))
	if b := (bounds{max(now.low, low), min(now.high, high)}); b.low <= b.high {
		regs.set(r, b)
	}
}

var opposites = [isa.NumOps]isa.Op{
	isa.Beq: isa.Bne, isa.Bne: isa.Beq, isa.Bltu: isa.Bgeu, isa.Bgeu: isa.Bltu, isa.Bleu: isa.Bgtu, isa.Bgtu: isa.Bleu,
	isa.Blt: isa.Bge, isa.Bge: isa.Blt, isa.Ble: isa.Bgt, isa.Bgt: isa.Ble,
}

// assume learns from the way that a branch went.
func (regs *ranges) assume(step *Step, taken bool) {
	op, x := step.Op, regs.of(step.X)
	if !taken {
		op = opposites[op]
	}
	switch {
	case op == isa.Beq:
		regs.narrow(step.Reg, x.low, x.high)
	case op == isa.Bne && x.high == 0:
		regs.narrow(step.Reg, 1, math.MaxUint16)
	case op == isa.Bltu:
		regs.narrow(step.Reg, 0, x.high-1)
	case op == isa.Bleu:
		regs.narrow(step.Reg, 0, x.high)
	case op == isa.Bgtu:
		regs.narrow(step.Reg, x.low+1, math.MaxUint16)
	case op == isa.Bgeu:
		regs.narrow(step.Reg, x.low, math.MaxUint16)
	case op == isa.Bgt && x.isPositive():
		regs.narrow(step.Reg, x.low+1, math.MaxInt16)
	case op == isa.Bge && x.isPositive():
		regs.narrow(step.Reg, x.low, math.MaxInt16)
	}
}

// refine simplifies a step by what is known of the registers, and learns what holds after it.
func (p *Plan) refine(step *Step, regs *ranges) {
	class := step.Op.Info().Class
	if class == isa.ClassJump {
		return
	}
	for _, v := range [...]*isa.Value{&step.X, &step.Y, &step.N} {
		if b := regs.of(*v); b.isConst() {
			*v = isa.K(uint16(b.low))
		}
	}
	a, x := regs.of(isa.R(step.Reg)), regs.of(step.X)
	switch {
	case class == isa.ClassMove:
		regs.set(step.Reg, x)
	case class == isa.ClassArithmetic:
		step.simplify(regs)
		result := step.result(regs.of(step.X), regs.of(step.Y))
		step.Fits = result.fits()
		regs.set(step.Reg, result.wrapped())
	case class == isa.ClassLoad:
		p.refineAccess(step, regs)
		regs.set(step.Reg, anyWord)
		if step.Op == isa.Ldb {
			regs.set(step.Reg, bounds{0, math.MaxUint8})
		}
	case class == isa.ClassStore:
		p.refineAccess(step, regs)
	case class == isa.ClassStack:
		step.refineStack(regs)
	case class == isa.ClassBlock:
		p.refineBlock(step, regs)
	case class == isa.ClassBranch:
		if step.Op.ComparesSigned() && a.isPositive() && x.isPositive() {
			step.Op += isa.Bltu - isa.Blt
		}
	case step.Op == isa.Chk:
		step.Safe = a.high < x.low
		regs.narrow(step.Reg, 0, x.high-1)
	case step.Op == isa.Chknz:
		step.Safe = a.low > 0
		regs.narrow(step.Reg, 1, math.MaxUint16)
	}
}

var (
	commutes = [isa.NumOps]bool{
		isa.Add: true, isa.Mul: true, isa.And: true, isa.Or: true, isa.Xor: true,
		isa.Mulh: true, isa.Mulhu: true, isa.Min: true, isa.Max: true,
	}
	unsignedForms = [isa.NumOps]isa.Op{isa.Div: isa.Divu, isa.Mod: isa.Modu, isa.Mulh: isa.Mulhu, isa.Sar: isa.Shr, isa.Slt: isa.Sltu}
)

// simplify gives arithmetic its cheapest form. Where the order is free, a constant comes last and the result's register first.
func (s *Step) simplify(regs *ranges) {
	if commutes[s.Op] && !s.Y.IsConst && (s.X.IsConst || s.Y.Reg == s.Reg) {
		s.X, s.Y = s.Y, s.X
	}
	x, y := regs.of(s.X), regs.of(s.Y)
	if unsigned := unsignedForms[s.Op]; unsigned != isa.Nop && x.isPositive() && y.isPositive() {
		s.Op = unsigned
	}
	if s.Y.IsConst && bits.OnesCount16(s.Y.Const) == 1 {
		shift := isa.K(uint16(bits.TrailingZeros16(s.Y.Const)))
		switch s.Op {
		case isa.Mul:
			s.Op, s.Y = isa.Shl, shift
		case isa.Divu:
			s.Op, s.Y = isa.Shr, shift
		case isa.Modu:
			s.Op, s.Y = isa.And, isa.K(s.Y.Const-1)
		}
	}
	switch y := regs.of(s.Y); s.Op {
	case isa.Div, isa.Mod, isa.Divu, isa.Modu:
		s.Safe = y.low > 0
	case isa.Shl, isa.Shr, isa.Sar:
		s.Safe = y.high < 16
	}
}

// result returns the bounds of what arithmetic gives, before it wraps.
func (s *Step) result(x, y bounds) bounds {
	switch s.Op {
	case isa.Add:
		return bounds{x.low + y.low, x.high + y.high}
	case isa.Sub:
		return bounds{x.low - y.high, x.high - y.low}
	case isa.Mul:
		return bounds{x.low * y.low, x.high * y.high}
	case isa.Mulhu:
		return bounds{0, x.high * y.high >> 16}
	case isa.And:
		return bounds{0, min(x.high, y.high)}
	case isa.Or, isa.Xor:
		return bounds{0, 1<<bits.Len64(uint64(x.high|y.high)) - 1}
	case isa.Divu:
		return bounds{0, x.high / max(y.low, 1)}
	case isa.Modu:
		return bounds{0, min(x.high, max(y.high, 1)-1)}
	case isa.Shl:
		return bounds{x.low << min(y.low, 16), x.high << min(y.high, 16)}
	case isa.Shr:
		return bounds{x.low >> y.high, x.high >> y.low}
	case isa.Slt, isa.Sltu:
		return bounds{0, 1}
	case isa.Min:
		if x.isPositive() && y.isPositive() {
			return bounds{min(x.low, y.low), min(x.high, y.high)}
		}
		return anyWord
	case isa.Max:
		if x.isPositive() || y.isPositive() {
			return bounds{0, min(max(x.high, y.high), math.MaxInt16)}
		}
		return anyWord
	}
	return bounds{math.MinInt16, math.MaxInt16}
}

// widestUnchecked limits the span of an access that goes unchecked, because a
// watchpoint anywhere in the span sends the code round it to the interpreter.
const widestUnchecked = 0x8000

// cover returns the span of an access, and whether it is all plain memory from floor up.
func cover(addr bounds, size int64, floor isa.Addr) (Span, bool) {
	end := addr.high + size
	return Span{int32(addr.low), int32(end)}, addr.low >= int64(floor) && end <= int64(isa.PortsStart) && end-addr.low <= widestUnchecked
}

// Size returns the bytes that a load, a store, a push or a pop moves.
func (s *Step) Size() int32 {
	switch s.Op {
	case isa.Ld, isa.St:
		return 2
	case isa.Push, isa.Pop:
		return 2 * int32(s.Regs.Len())
	}
	return 1
}

// Access returns what must be open for a load or a store.
func (s *Step) Access() Openness {
	switch s.Op {
	case isa.Ld:
		return LoadWord
	case isa.St:
		return StoreWord
	case isa.Stb:
		return StoreByte
	}
	return LoadByte
}

// refineAccess leaves an address with a base if it has an index. That of a safe
// access needs no wrapping: it is the sum of its registers and of [Step.Offset].
func (p *Plan) refineAccess(step *Step, regs *ranges) {
	mem := &step.Mem
	for _, r := range [...]*isa.Reg{&mem.Base, &mem.Index} {
		if b := regs.of(isa.R(*r)); b.isConst() {
			*r, mem.Offset = isa.Zero, mem.Offset+uint16(b.low)
		}
	}
	if mem.Base == isa.Zero {
		mem.Base, mem.Index = mem.Index, isa.Zero
	}
	base, index := regs.of(isa.R(mem.Base)), regs.of(isa.R(mem.Index))
	offset := int64(step.Offset())
	addr := bounds{base.low + index.low + offset, base.high + index.high + offset}
	unchecked, floor := &step.read, isa.DataStart
	if step.Op.Info().Class == isa.ClassStore {
		unchecked, floor = &step.written, p.ConstEnd
	}
	span, isMemory := cover(addr, int64(step.Size()), floor)
	step.Safe = isMemory || mem.Base == isa.Zero && (isPlainPort(isa.Addr(mem.Offset)) || p.ReadsDevice(step))
	if step.Safe {
		*unchecked = span
	}
}

// Offset returns the constant of an address. Beside a register, one just below 65,536 is most likely meant as negative.
func (s *Step) Offset() int32 {
	if s.Mem.Base != isa.Zero && s.Mem.Offset >= isa.MemorySize-Reach {
		return int32(int16(s.Mem.Offset))
	}
	return int32(s.Mem.Offset)
}

// StackRange returns the least and the greatest sp with which a push or a pop stays in the stack.
func (s *Step) StackRange() (low, high int32) {
	if s.Op == isa.Push {
		return stack.Start + s.Size(), stack.End
	}
	return stack.Start, stack.End - s.Size()
}

func (s *Step) refineStack(regs *ranges) {
	low, high := s.StackRange()
	sp := regs.of(isa.R(isa.SP))
	s.Safe = sp.low >= int64(low) && sp.high <= int64(high)
	regs.narrow(isa.SP, int64(low), int64(high))
	change := -int64(s.Size())
	if s.Op == isa.Pop {
		change = -change
		for r := range isa.Reg(isa.NumRegs) {
			if s.Regs.Has(r) {
				regs.set(r, anyWord)
			}
		}
	}
	sp = regs.of(isa.R(isa.SP))
	regs.set(isa.SP, bounds{sp.low + change, sp.high + change}.wrapped())
}

func (p *Plan) refineBlock(step *Step, regs *ranges) {
	size := regs.of(step.N).high
	written, canWrite := cover(regs.of(step.X), size, p.ConstEnd)
	read, canRead := Span{}, true
	if step.Op == isa.Copy {
		read, canRead = cover(regs.of(step.Y), size, isa.DataStart)
	}
	if canRead && canWrite {
		step.Safe, step.read, step.written = true, read, written
	}
}
