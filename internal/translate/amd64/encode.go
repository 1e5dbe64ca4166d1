package amd64

import "encoding/binary"

// reg is a register of the host.
type reg uint8

const (
	rax reg = iota
	rcx
	rdx
	rbx
	rsp
	rbp
	rsi
	rdi
	r8
	r9
	r10
	r11
	r12
	r13
	r14
	r15

	// noIndex is how an address says that it has none.
	noIndex = rsp
)

// operand is a register, an address or a constant.
type operand struct {
	kind       kind
	reg, index reg
	// scale is the shift of the index.
	scale uint8
	// value is a displacement or a constant.
	value int32
}

type kind uint8

const (
	inReg kind = iota
	inMemory
	constant
)

func direct(r reg) operand            { return operand{reg: r} }
func imm(value int32) operand         { return operand{kind: constant, value: value} }
func at(base reg, disp int32) operand { return indexed(base, noIndex, disp) }
func indexed(base, index reg, disp int32) operand {
	return operand{kind: inMemory, reg: base, index: index, value: disp}
}

// width is the size of an operation.
type width uint8

const (
	w8 width = iota
	w16
	w32
	w64
)

// opcode is up to three bytes: a prefix that it cannot do without, the escape 0x0F, and the opcode itself.
type opcode uint32

const (
	opStoreByte   opcode = 0x88
	opStore       opcode = 0x89
	opLoad        opcode = 0x8B
	opLea         opcode = 0x8D
	opTest        opcode = 0x85
	opMovsxDword  opcode = 0x63
	opImul        opcode = 0x0FAF
	opMovzxByte   opcode = 0x0FB6
	opMovzx       opcode = 0x0FB7
	opMovsxByte   opcode = 0x0FBE
	opMovsx       opcode = 0x0FBF
	opCmov        opcode = 0x0F40 // plus a condition
	opSet         opcode = 0x0F90 // plus a condition
	opLoadVector  opcode = 0x0F10
	opStoreVector opcode = 0x0F11
	opToVector    opcode = 0x660F6E
	opShuffle     opcode = 0x660F70
)

// The members of the groups of opcodes, which go where a register would.
type (
	aluOp   reg
	shiftOp reg
)

const (
	add aluOp = 0
	or  aluOp = 1
	and aluOp = 4
	sub aluOp = 5
	xor aluOp = 6
	cmp aluOp = 7

	subtractWithBorrow aluOp = 3

	shl shiftOp = 4
	shr shiftOp = 5
	sar shiftOp = 7
)

type condition uint8

const (
	below        condition = 0x2
	aboveOrEqual condition = 0x3
	equal        condition = 0x4
	notEqual     condition = 0x5
	belowOrEqual condition = 0x6
	above        condition = 0x7
	less         condition = 0xC
	notLess      condition = 0xD
	notGreater   condition = 0xE
	greater      condition = 0xF
	always       condition = 0x10
)

// label is a place in the code, which may be used before it is known.
type label int32

// assembler encodes instructions.
type assembler struct {
	code []byte
	// places holds where each label is, or 0 until that is known.
	places []int32
	uses   []labelUse
}

// labelUse is a 32-bit distance that ends at end.
type labelUse struct {
	end   int32
	label label
}

func (a *assembler) bytes(data ...byte) { a.code = append(a.code, data...) }

func (a *assembler) dword(value int32) {
	a.code = binary.LittleEndian.AppendUint32(a.code, uint32(value))
}

func fitsByte(value int32) bool { return value == int32(int8(value)) }

// op encodes an instruction that has a register, or a member of a group, and an operand.
func (a *assembler) op(w width, code opcode, r reg, o operand) {
	if w == w16 || code>>16 != 0 {
		a.bytes(0x66)
	}
	rex := byte(r>>3<<2 | o.index>>3<<1 | o.reg>>3)
	if w == w64 {
		rex |= 8
	}
	if rex != 0 || w == w8 && r >= rsp {
		a.bytes(0x40 | rex)
	}
	if code > 0xFF {
		a.bytes(0x0F)
	}
	mode := byte(0x80)
	switch {
	case o.kind == inReg:
		mode = 0xC0
	case o.value == 0 && o.reg&7 != rbp:
		mode = 0
	case fitsByte(o.value):
		mode = 0x40
	}
	if fields := mode | byte(r&7<<3); o.kind == inMemory && (o.index != noIndex || o.reg&7 == rsp) {
		a.bytes(byte(code), fields|byte(rsp), o.scale<<6|byte(o.index&7<<3|o.reg&7))
	} else {
		a.bytes(byte(code), fields|byte(o.reg&7))
	}
	switch mode {
	case 0x40:
		a.bytes(byte(o.value))
	case 0x80:
		a.dword(o.value)
	}
}

func (a *assembler) immediate(w width, value int32) {
	switch w {
	case w8:
		a.bytes(byte(value))
	case w16:
		a.bytes(byte(value), byte(value>>8))
	default:
		a.dword(value)
	}
}

// short encodes an instruction that has its register in its opcode.
func (a *assembler) short(code byte, r reg) {
	if r >= r8 {
		a.bytes(0x41)
	}
	a.bytes(code | byte(r&7))
}

func (a *assembler) push(r reg) { a.short(0x50, r) }
func (a *assembler) pop(r reg)  { a.short(0x58, r) }
func (a *assembler) ret()       { a.bytes(0xC3) }

// mov leaves the flags alone. At most one operand may be in memory.
func (a *assembler) mov(w width, to, from operand) {
	switch {
	case to == from:
	case from.kind == constant && to.kind == inReg && w == w32:
		a.short(0xB8, to.reg)
		a.dword(from.value)
	case from.kind == constant && w == w8:
		a.op(w, 0xC6, 0, to)
		a.immediate(w, from.value)
	case from.kind == constant:
		a.op(w, 0xC7, 0, to)
		a.immediate(w, from.value)
	case from.kind == inMemory:
		a.op(w, opLoad, to.reg, from)
	case w == w8:
		a.op(w, opStoreByte, from.reg, to)
	default:
		a.op(w, opStore, from.reg, to)
	}
}

func (a *assembler) movWide(to reg, value uint64) {
	a.bytes(0x48|byte(to>>3), 0xB8|byte(to&7))
	a.code = binary.LittleEndian.AppendUint64(a.code, value)
}

// alu takes at most one operand in memory.
func (a *assembler) alu(w width, op aluOp, to, from operand) {
	if w == w16 && from.kind == constant {
		from.value = int32(int16(from.value))
	}
	switch {
	case from.kind == constant && fitsByte(from.value):
		a.op(w, 0x83, reg(op), to)
		a.bytes(byte(from.value))
	case from.kind == constant:
		a.op(w, 0x81, reg(op), to)
		a.immediate(w, from.value)
	case from.kind == inMemory:
		a.op(w, opcode(op<<3|3), to.reg, from)
	default:
		a.op(w, opcode(op<<3|1), from.reg, to)
	}
}

// test takes a constant or a register second.
func (a *assembler) test(w width, o, mask operand) {
	switch {
	case mask.kind == inReg:
		a.op(w, opTest, mask.reg, o)
		return
	case w == w8:
		a.op(w, 0xF6, 0, o)
	default:
		a.op(w, 0xF7, 0, o)
	}
	a.immediate(w, mask.value)
}

func (a *assembler) shift(w width, op shiftOp, r reg, count int32) {
	a.op(w, 0xC1, reg(op), direct(r))
	a.bytes(byte(count))
}

func (a *assembler) shiftByCL(op shiftOp, r reg) { a.op(w32, 0xD3, reg(op), direct(r)) }

// multiply sets a register to an operand times a constant.
func (a *assembler) multiply(w width, to reg, from operand, by int32) {
	a.op(w, 0x69, to, from)
	a.dword(by)
}

// divide divides eax, and leaves the quotient there and the remainder in edx.
func (a *assembler) divide(by operand, signed bool) {
	if signed {
		a.bytes(0x99) // cdq
		a.op(w32, 0xF7, 7, by)
	} else {
		a.alu(w32, xor, direct(rdx), direct(rdx))
		a.op(w32, 0xF7, 6, by)
	}
}

func (a *assembler) newLabel() label {
	a.places = append(a.places, 0)
	return label(len(a.places) - 1)
}

func (a *assembler) place(l label) { a.places[l] = int32(len(a.code)) }

func (a *assembler) here() label {
	l := a.newLabel()
	a.place(l)
	return l
}

func (a *assembler) distanceTo(l label) {
	a.dword(0)
	a.uses = append(a.uses, labelUse{int32(len(a.code)), l})
}

func (a *assembler) jump(when condition, to label) {
	distance := a.places[to] - int32(len(a.code)+2)
	near := a.places[to] != 0 && fitsByte(distance)
	switch {
	case near && when == always:
		a.bytes(0xEB, byte(distance))
	case near:
		a.bytes(0x70|byte(when), byte(distance))
	case when == always:
		a.bytes(0xE9)
		a.distanceTo(to)
	default:
		a.bytes(0x0F, 0x80|byte(when))
		a.distanceTo(to)
	}
}

func (a *assembler) call(to label) {
	a.bytes(0xE8)
	a.distanceTo(to)
}

func (a *assembler) callReg(r reg) { a.op(w32, 0xFF, 2, direct(r)) }
func (a *assembler) jumpReg(r reg) { a.op(w32, 0xFF, 4, direct(r)) }

// addressOf sets a register to where a label is.
func (a *assembler) addressOf(to reg, l label) {
	a.bytes(0x48|byte(to>>3<<2), byte(opLea), byte(to&7<<3|rbp))
	a.distanceTo(l)
}

// nops holds an instruction of each length that does nothing.
var nops = [...]string{
	"", "\x90", "\x66\x90", "\x0F\x1F\x00", "\x0F\x1F\x40\x00", "\x0F\x1F\x44\x00\x00", "\x66\x0F\x1F\x44\x00\x00",
	"\x0F\x1F\x80\x00\x00\x00\x00", "\x0F\x1F\x84\x00\x00\x00\x00\x00",
}

func (a *assembler) align(size int) {
	for len(a.code)%size != 0 {
		a.code = append(a.code, nops[min(size-len(a.code)%size, len(nops)-1)]...)
	}
}

// link fills in the distances to labels.
func (a *assembler) link() {
	for _, use := range a.uses {
		binary.LittleEndian.PutUint32(a.code[use.end-4:], uint32(a.places[use.label]-use.end))
	}
}
