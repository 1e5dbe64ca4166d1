package isa

// Op is an instruction's operation. Its value is the opcode in cartridge
// files, so new operations go at the end.
type Op uint8

// The operations.
const (
	Nop Op = iota
	Mov
	Add
	Sub
	Mul
	And
	Or
	Xor
	Div
	Mod
	Divu
	Modu
	Mulh
	Mulhu
	Shl
	Shr
	Sar
	Min
	Max
	Slt
	Sltu
	Ld
	Ldb
	Ldsb
	St
	Stb
	Beq
	Bne
	Blt
	Ble
	Bgt
	Bge
	Bltu
	Bleu
	Bgtu
	Bgeu
	Bany
	Bnone
	Jmp
	Call
	Ret
	Push
	Pop
	Copy
	Fill
	Load
	LoadPart
	Wait
	Halt
	Brk
	Restart
	Chk
	Chknz

	NumOps
)

// Operand is a kind of operand. Each kind has its own field in [Instr] and its
// own bits in the encoding.
type Operand uint8

// The kinds of operand.
const (
	OperandD      Operand = iota // a register that is written: Instr.Reg
	OperandA                     // a register that is read: Instr.Reg
	OperandX                     // a register or a constant: Instr.X
	OperandY                     // a register or a constant: Instr.Y
	OperandN                     // a register or a constant: Instr.N
	OperandMem                   // a memory address: Instr.Mem
	OperandTarget                // a code address: Instr.Target
	OperandRegs                  // a list of registers: Instr.Regs
)

// String returns the manual's name for the operand.
func (o Operand) String() string {
	return [...]string{"d", "a", "x", "y", "n", "[m]", "label", "r5, r6, …"}[o]
}

// Class groups operations that share a form.
type Class uint8

// The classes of operation.
const (
	ClassMove Class = iota
	// ClassArithmetic operations take at most one constant, and "op d, y" is
	// short for "op d, d, y".
	ClassArithmetic
	ClassLoad
	ClassStore
	ClassBranch
	// ClassJump operations take a code address in x, or none.
	ClassJump
	ClassStack
	// ClassBlock operations cost one more cycle for each [BlockBytesPerCycle].
	ClassBlock
	ClassSystem
	// ClassCheck operations do nothing, or fault.
	ClassCheck
)

// OpInfo is one row of the instruction table.
type OpInfo struct {
	Name     string
	Class    Class
	Operands []Operand
	Meaning  string
}

func arithmetic(name, meaning string) OpInfo {
	return OpInfo{name, ClassArithmetic, []Operand{OperandD, OperandX, OperandY}, meaning}
}

func branch(name, condition string) OpInfo {
	return OpInfo{name, ClassBranch, []Operand{OperandA, OperandX, OperandTarget}, "go to label if " + condition}
}

var ops = [NumOps]OpInfo{
	Nop:      {"nop", ClassSystem, nil, "do nothing"},
	Mov:      {"mov", ClassMove, []Operand{OperandD, OperandX}, "d = x"},
	Add:      arithmetic("add", "d = x + y"),
	Sub:      arithmetic("sub", "d = x - y"),
	Mul:      arithmetic("mul", "d = x * y, the low word"),
	And:      arithmetic("and", "d = the bits set in both x and y"),
	Or:       arithmetic("or", "d = the bits set in x or y"),
	Xor:      arithmetic("xor", "d = the bits in which x and y differ"),
	Div:      arithmetic("div", "d = x / y, signed, rounding toward zero"),
	Mod:      arithmetic("mod", "d = the remainder of div, with the sign of x"),
	Divu:     arithmetic("divu", "d = x / y, unsigned"),
	Modu:     arithmetic("modu", "d = the remainder of divu"),
	Mulh:     arithmetic("mulh", "d = the high word of x * y, signed"),
	Mulhu:    arithmetic("mulhu", "d = the high word of x * y, unsigned"),
	Shl:      arithmetic("shl", "d = x shifted left by y"),
	Shr:      arithmetic("shr", "d = x shifted right by y, filling with zeros"),
	Sar:      arithmetic("sar", "d = x shifted right by y, keeping the sign"),
	Min:      arithmetic("min", "d = the lesser of x and y, signed"),
	Max:      arithmetic("max", "d = the greater of x and y, signed"),
	Slt:      arithmetic("slt", "d = 1 if x < y, signed, else 0"),
	Sltu:     arithmetic("sltu", "d = 1 if x < y, unsigned, else 0"),
	Ld:       {"ld", ClassLoad, []Operand{OperandD, OperandMem}, "d = the word at m"},
	Ldb:      {"ldb", ClassLoad, []Operand{OperandD, OperandMem}, "d = the byte at m"},
	Ldsb:     {"ldsb", ClassLoad, []Operand{OperandD, OperandMem}, "d = the byte at m, sign-extended"},
	St:       {"st", ClassStore, []Operand{OperandMem, OperandX}, "store the word x at m"},
	Stb:      {"stb", ClassStore, []Operand{OperandMem, OperandX}, "store the low byte of x at m"},
	Beq:      branch("beq", "a == x"),
	Bne:      branch("bne", "a != x"),
	Blt:      branch("blt", "a < x, signed"),
	Ble:      branch("ble", "a <= x, signed"),
	Bgt:      branch("bgt", "a > x, signed"),
	Bge:      branch("bge", "a >= x, signed"),
	Bltu:     branch("bltu", "a < x, unsigned"),
	Bleu:     branch("bleu", "a <= x, unsigned"),
	Bgtu:     branch("bgtu", "a > x, unsigned"),
	Bgeu:     branch("bgeu", "a >= x, unsigned"),
	Bany:     branch("bany", "a & x is not zero"),
	Bnone:    branch("bnone", "a & x is zero"),
	Jmp:      {"jmp", ClassJump, []Operand{OperandX}, "go to x"},
	Call:     {"call", ClassJump, []Operand{OperandX}, "go to x, and come back at its ret"},
	Ret:      {"ret", ClassJump, nil, "go back to the instruction after the last call"},
	Push:     {"push", ClassStack, []Operand{OperandRegs}, "put any set of r1-r14 on the data stack"},
	Pop:      {"pop", ClassStack, []Operand{OperandRegs}, "undo a push of the same set"},
	Copy:     {"copy", ClassBlock, []Operand{OperandX, OperandY, OperandN}, "copy n bytes to address x from address y; overlap is safe"},
	Fill:     {"fill", ClassBlock, []Operand{OperandX, OperandY, OperandN}, "store the word y over n bytes from address x, low byte first"},
	Load:     {"load", ClassBlock, []Operand{OperandX, OperandY}, "copy asset y to address x"},
	LoadPart: {"load", ClassBlock, []Operand{OperandX, OperandY, OperandA, OperandN}, "copy n bytes of asset y, from offset a, to address x"},
	Wait:     {"wait", ClassSystem, nil, "end the frame"},
	Halt:     {"halt", ClassSystem, []Operand{OperandX}, "stop with status x"},
	Brk:      {"brk", ClassSystem, nil, "stop in the debugger; without one, do nothing"},
	Restart:  {"restart", ClassJump, []Operand{OperandX}, "empty both stacks and go on at x, with memory as it is"},
	Chk:      {"chk", ClassCheck, []Operand{OperandA, OperandX}, "fault unless the index a is below the length x, unsigned"},
	Chknz:    {"chknz", ClassCheck, []Operand{OperandA, OperandX}, "fault if a is 0, for the reason x: 0 is a null reference, 1 a record that is not live"},
}

// Info returns the operation's row of the table. The operation must be below [NumOps].
func (op Op) Info() OpInfo { return ops[op] }

func (op Op) String() string { return ops[op].Name }

// FallsThrough reports whether the next instruction can run after this one.
func (op Op) FallsThrough() bool { return op != Jmp && op != Ret && op != Halt && op != Restart }

// ComparesSigned reports whether the operation orders its operands as signed numbers.
func (op Op) ComparesSigned() bool {
	return Blt <= op && op <= Bge || op == Slt || op == Min || op == Max
}

var opsByName = func() map[string][]Op {
	byName := map[string][]Op{}
	for op := range NumOps {
		byName[op.String()] = append(byName[op.String()], op)
	}
	return byName
}()

// Lookup returns the operations that a lower-case mnemonic stands for. Where
// there are several, they differ in their number of operands.
func Lookup(mnemonic string) []Op { return opsByName[mnemonic] }

// Form returns the instruction as the manual writes it, such as "add d, x, y".
func (info OpInfo) Form() string {
	return joinOperands(info, Operand.String)
}

// Cost returns the instruction's cost in words.
func (info OpInfo) Cost() string {
	if info.Class == ClassBlock {
		return "1 cycle, and 1 more for each whole 8 bytes"
	}
	return "1 cycle"
}

func joinOperands(info OpInfo, text func(Operand) string) string {
	line, separator := info.Name, " "
	for _, operand := range info.Operands {
		line += separator + text(operand)
		separator = ", "
	}
	return line
}
