// Package wasm turns a plan into a WebAssembly module. It only makes bytes, so it builds on any host.
//
// The module imports the memory that holds the console, as console.memory, and exports run(console).
// Each section is a function, which keeps the registers in locals. A call is a jump that leaves its
// record in the console's state, so the host's stack does not grow.
package wasm

import "kocka/internal/translate"

// The module's functions. Those of the sections follow.
const (
	runFunction = iota
	fillFunction
	// noGateFunction stands for the code at each address that is no gate.
	noGateFunction
	firstSectionFunction
)

// The types of the functions. That of a section takes a console and an address, and returns the next address.
const (
	runType = iota
	fillType
	sectionType
)

// leaving is added to an address at which translated code leaves.
const leaving = 1 << 20

// The parameters of a section, and the first locals of run.
const (
	console local = iota
	pc
)

// The parts of a module.
const (
	typePart     = 1
	importPart   = 2
	functionPart = 3
	tablePart    = 4
	exportPart   = 7
	elementPart  = 9
	codePart     = 10
)

// Generate returns the module for a plan, which must not be a thorough one.
func Generate(plan *translate.Plan) []byte {
	module := encoder{[]byte("\x00asm\x01\x00\x00\x00")}
	part := func(id byte, count int, write func(*encoder)) {
		var contents encoder
		contents.number(count)
		write(&contents)
		module.bytes(id)
		module.sized(contents.data)
	}
	functions := firstSectionFunction + len(plan.Sections)
	part(typePart, 3, func(e *encoder) {
		e.bytes(typeFunction, 1, type32, 0)
		e.bytes(typeFunction, 3, type32, type32, type32, 0)
		e.bytes(typeFunction, 2, type32, type32, 1, type32)
	})
	part(importPart, 1, func(e *encoder) {
		const memory = 2
		e.sized([]byte("console"))
		e.sized([]byte("memory"))
		e.bytes(memory, 0, 0) // of any size
	})
	part(functionPart, functions, func(e *encoder) {
		e.bytes(runType, fillType)
		for range functions - noGateFunction {
			e.bytes(sectionType)
		}
	})
	part(tablePart, 1, func(e *encoder) {
		e.bytes(typeReference, 0)
		e.number(len(plan.Steps))
	})
	part(exportPart, 1, func(e *encoder) {
		e.sized([]byte("run"))
		e.bytes(0, runFunction)
	})
	part(elementPart, 1, func(e *encoder) { e.gateTable(plan) })
	part(codePart, functions, func(e *encoder) {
		e.sized(runBody(plan.Layout))
		e.sized(fillBody())
		e.sized(noGateBody())
		g := generator{Plan: plan, depths: make([]int, before(len(plan.Steps)))}
		for _, section := range plan.Sections {
			e.sized(g.body(section))
		}
	})
	return module.data
}

// gateTable holds the function for each address.
func (e *encoder) gateTable(plan *translate.Plan) {
	e.bytes(0)
	e.constant(0)
	e.op(opEnd)
	e.number(len(plan.Steps))
	e.number(noGateFunction)
	for i, section := range plan.Sections {
		for addr := section.Start; addr < section.End; addr++ {
			if plan.Steps[addr].IsGate {
				e.number(firstSectionFunction + i)
			} else {
				e.number(noGateFunction)
			}
		}
	}
	e.number(noGateFunction)
}

// runBody goes from section to section until one leaves.
func runBody(layout *translate.Layout) []byte {
	e := encoder{[]byte{1, 1, type32}}
	e.get(console)
	e.memory(opLoadWord, layout.PC)
	e.set(pc)
	e.begin(opLoop)
	e.get(console)
	e.get(pc)
	e.get(pc)
	e.bytes(byte(opCallIndirect), sectionType, 0)
	e.tee(pc)
	e.by(opLtu, leaving)
	e.opWith(opBrIf, 0)
	e.op(opEnd)
	e.get(console)
	e.get(pc)
	e.memory(opStoreWord, layout.PC)
	e.op(opEnd)
	return e.data
}

func noGateBody() []byte {
	e := encoder{[]byte{0}}
	e.get(pc)
	e.by(opAdd, leaving)
	e.op(opEnd)
	return e.data
}

// fillBody stores a word over some bytes.
func fillBody() []byte {
	const to, word, size, pattern local = 0, 1, 2, 3
	e := encoder{[]byte{1, 1, type64}}
	e.get(word)
	e.op(opWiden)
	e.constant64(0x0001_0001_0001_0001)
	e.op(opMul64)
	e.set(pattern)
	for _, piece := range []struct {
		size  int32
		store opcode
	}{{8, opStore64}, {1, opStoreByte64}} {
		e.begin(opLoop)
		e.get(size)
		e.by(opGeu, piece.size)
		e.begin(opIf)
		e.get(to)
		e.get(pattern)
		e.memory(piece.store, 0)
		e.get(pattern)
		e.constant64(uint64(8 * piece.size % 64))
		e.op(opShr64)
		e.set(pattern)
		e.update(to, opAdd, piece.size)
		e.update(size, opSub, piece.size)
		e.opWith(opBr, 1)
		e.op(opEnd, opEnd)
	}
	e.op(opEnd)
	return e.data
}
