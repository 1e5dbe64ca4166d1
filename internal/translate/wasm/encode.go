package wasm

import "encoding/binary"

// opcode is an instruction of WebAssembly. Those with no suffix work on 32 bits.
type opcode byte

const (
	opBlock        opcode = 0x02
	opLoop         opcode = 0x03
	opIf           opcode = 0x04
	opEnd          opcode = 0x0B
	opBr           opcode = 0x0C
	opBrIf         opcode = 0x0D
	opBrTable      opcode = 0x0E
	opCall         opcode = 0x10
	opCallIndirect opcode = 0x11
	opDrop         opcode = 0x1A
	opSelect       opcode = 0x1B
	opGet          opcode = 0x20
	opSet          opcode = 0x21
	opTee          opcode = 0x22
	opLoad         opcode = 0x28
	opLoad64       opcode = 0x29
	opLoadByte     opcode = 0x2D
	opLoadWord     opcode = 0x2F
	opStore        opcode = 0x36
	opStore64      opcode = 0x37
	opStoreByte    opcode = 0x3A
	opStoreWord    opcode = 0x3B
	opStoreByte64  opcode = 0x3C
	opConst        opcode = 0x41
	opConst64      opcode = 0x42
	opEqz          opcode = 0x45
	opEq           opcode = 0x46
	opNe           opcode = 0x47
	opLt           opcode = 0x48
	opLtu          opcode = 0x49
	opGt           opcode = 0x4A
	opGtu          opcode = 0x4B
	opLe           opcode = 0x4C
	opLeu          opcode = 0x4D
	opGe           opcode = 0x4E
	opGeu          opcode = 0x4F
	opAdd          opcode = 0x6A
	opSub          opcode = 0x6B
	opMul          opcode = 0x6C
	opDiv          opcode = 0x6D
	opDivu         opcode = 0x6E
	opRem          opcode = 0x6F
	opRemu         opcode = 0x70
	opAnd          opcode = 0x71
	opOr           opcode = 0x72
	opXor          opcode = 0x73
	opShl          opcode = 0x74
	opSar          opcode = 0x75
	opShr          opcode = 0x76
	opAdd64        opcode = 0x7C
	opMul64        opcode = 0x7E
	opXor64        opcode = 0x85
	opShr64        opcode = 0x88
	opNarrow       opcode = 0xA7
	opWiden        opcode = 0xAD
	opSignedByte   opcode = 0xC0
	opSignedWord   opcode = 0xC1
)

const (
	typeNone      = 0x40
	typeFunction  = 0x60
	typeReference = 0x70
	type64        = 0x7E
	type32        = 0x7F
)

// local is a variable of a function. Its parameters come first.
type local int

// encoder writes the binary format.
type encoder struct{ data []byte }

func (e *encoder) bytes(data ...byte) { e.data = append(e.data, data...) }

func (e *encoder) op(ops ...opcode) {
	for _, op := range ops {
		e.data = append(e.data, byte(op))
	}
}

func (e *encoder) number(n int) { e.data = binary.AppendUvarint(e.data, uint64(n)) }

func (e *encoder) signed(n int64) {
	for ; n < -0x40 || n >= 0x40; n >>= 7 {
		e.bytes(byte(n) | 0x80)
	}
	e.bytes(byte(n) & 0x7F)
}

// sized writes some bytes after their length.
func (e *encoder) sized(data []byte) {
	e.number(len(data))
	e.bytes(data...)
}

func (e *encoder) opWith(op opcode, index int) {
	e.op(op)
	e.number(index)
}

func (e *encoder) get(l local) { e.opWith(opGet, int(l)) }
func (e *encoder) set(l local) { e.opWith(opSet, int(l)) }
func (e *encoder) tee(l local) { e.opWith(opTee, int(l)) }

func (e *encoder) constant(n int32) {
	e.op(opConst)
	e.signed(int64(n))
}

func (e *encoder) constant64(n uint64) {
	e.op(opConst64)
	e.signed(int64(n))
}

// by does an operation whose second operand is a constant.
func (e *encoder) by(op opcode, n int32) {
	e.constant(n)
	e.op(op)
}

// update changes a local by a constant.
func (e *encoder) update(l local, op opcode, n int32) {
	e.get(l)
	e.by(op, n)
	e.set(l)
}

// memory loads or stores, at an offset from an address that need not be aligned.
func (e *encoder) memory(op opcode, offset int32) {
	e.bytes(byte(op), 0)
	e.number(int(offset))
}

func (e *encoder) begin(op opcode) { e.bytes(byte(op), typeNone) }

func (e *encoder) copyMemory() { e.bytes(0xFC, 10, 0, 0) }
