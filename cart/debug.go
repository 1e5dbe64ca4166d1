package cart

import (
	"fmt"
	"slices"
	"strings"

	"kocka/vm/isa"
)

// Debug ties a cartridge to its source. Its methods accept a nil receiver,
// which finds nothing.
type Debug struct {
	// Files[0] is the main file.
	Files []File
	// Lines[0] belongs to the instruction at code address 1.
	Lines []Line
	// Procs are in order of address, and do not overlap.
	Procs   []Proc
	Symbols []Symbol
	// Types[id-FirstDefinedType] describes the type id. A type refers only to
	// types before it, so none contains itself. Only a reference may point to a later one.
	Types []Type
	// Bindings say which plain names mean which symbols where. Of two that apply, the later one wins.
	Bindings []Binding
	// CodeWords are the addresses, in order, of the words of constant data that
	// hold code addresses. Only a cartridge with funcs lists them.
	CodeWords []isa.Addr
}

// File is a source file, with LF line ends and no byte-order mark.
type File struct {
	// Name is a slash-separated path from the project's root, or within the library.
	Name string
	Text string
	// Library is set for a file of the built-in library.
	Library bool
}

// Pos is a line of source.
type Pos struct {
	File int // an index into Debug.Files
	Line int // from 1
}

// Line says where an instruction came from.
type Line struct {
	// Pos is the statement that the author wrote: for code from a macro, its outermost use.
	Pos
	// Origin is the line inside the macro, and otherwise equals Pos.
	Origin Pos
	// Starts is set on the first instruction of a statement.
	Starts bool
}

// Proc is a proc, a func, a test block, or the code from one top-level label to the next.
type Proc struct {
	Name string
	// First and Last are its first and last instruction.
	First, Last isa.CodeAddr
	// Body is the first instruction at which the parameters are in their own registers.
	Body isa.CodeAddr
	// Saved is what its first instruction pushes, and each return pops.
	Saved isa.RegSet
	// Locals begin with the parameters, in order.
	Locals []Local
	// Results are those that a proc states, in r1 and up. A func has its own in Func.
	Results []TypeID
	// Func is nil unless the code was compiled from a func.
	Func *Func
}

// Local is a proc's named register, or a func's parameter or local.
type Local struct {
	Name string
	// Reg is for a proc's local. A func's has Homes instead.
	Reg isa.Reg
	// Type is what the local holds. In a proc, a local of a struct, an array or a
	// 32-bit type points to one. In a func, a local that refers to something has a KindRef.
	Type  TypeID
	Param bool
	// First and Last bound the instructions in which the name stands for the local.
	First, Last isa.CodeAddr
	// Homes say where each word of the value is, the low one first. [Type.Words] of them
	// count, and they do not change. A byte is kept as a whole word, extended as its type says.
	Homes [2]Home
}

// SymbolKind says what a symbol's value is.
type SymbolKind uint8

// The kinds of symbol.
const (
	SymbolConst SymbolKind = iota // a number
	SymbolCode                    // a code address
	SymbolData                    // an address in constant data
	SymbolVar                     // an address in RAM
	SymbolSave                    // an address in SAVE
	SymbolAsset                   // an asset's number

	numSymbolKinds
)

// Symbol is a name of the source. Every variable has one, and no two have the
// same Name. What is private to a proc or under a label is named "owner.name". A
// variable or data in a block or a macro, or one of the library that the cartridge
// hides, is named by the way to it: "main.block.n", "counter_lives.n", "library.n".
type Symbol struct {
	Name  string
	Kind  SymbolKind
	Value int64
	// Type is the type of what lies at the address, for data and variables. A real
	// constant has a type of KindReal, and its Value counts 65,536ths.
	Type TypeID
}

// Binding says that a plain name means a symbol in some instructions.
type Binding struct {
	Name string
	// Symbol is an index into Debug.Symbols.
	Symbol      int
	First, Last isa.CodeAddr
}

// InMemory reports whether the symbol's value is an address in memory.
func (s Symbol) InMemory() bool {
	return s.Kind == SymbolData || s.Kind == SymbolVar || s.Kind == SymbolSave
}

// LineAt returns where the instruction at addr came from.
func (d *Debug) LineAt(addr isa.CodeAddr) (Line, bool) {
	if d == nil || addr == 0 || int(addr) > len(d.Lines) {
		return Line{}, false
	}
	return d.Lines[addr-1], true
}

// ProcAt returns the proc that holds the instruction at addr, or nil.
func (d *Debug) ProcAt(addr isa.CodeAddr) *Proc {
	if d == nil {
		return nil
	}
	low, high := 0, len(d.Procs)
	for low < high {
		switch middle := (low + high) / 2; {
		case addr < d.Procs[middle].First:
			high = middle
		case addr > d.Procs[middle].Last:
			low = middle + 1
		default:
			return &d.Procs[middle]
		}
	}
	return nil
}

// Symbol returns the symbol with this name.
func (d *Debug) Symbol(name string) (Symbol, bool) {
	if d != nil {
		for _, symbol := range d.Symbols {
			if symbol.Name == name {
				return symbol, true
			}
		}
	}
	return Symbol{}, false
}

// Where returns pos as "file:line".
func (d *Debug) Where(pos Pos) string {
	return fmt.Sprintf("%s:%d", d.Files[pos.File].Name, pos.Line)
}

// SourceLine returns the text at pos, without its line end.
func (d *Debug) SourceLine(pos Pos) string {
	number := 0
	for line := range strings.Lines(d.Files[pos.File].Text) {
		number++
		if number == pos.Line {
			return strings.TrimSuffix(line, "\n")
		}
	}
	return ""
}

// Resolve returns the symbol that a plain name means at the instruction at: one of
// its blocks and macros, or else of its proc, or else a global one. At address 0
// it finds only global names. It does not look at locals.
func (d *Debug) Resolve(name string, at isa.CodeAddr) (Symbol, bool) {
	if d == nil {
		return Symbol{}, false
	}
	for _, b := range slices.Backward(d.Bindings) {
		if b.Name == name && b.First <= at && at <= b.Last {
			return d.Symbols[b.Symbol], true
		}
	}
	if proc := d.ProcAt(at); proc != nil {
		// A local label has such a name too, but is written with its dot.
		if symbol, found := d.Symbol(proc.Name + "." + name); found && symbol.Kind != SymbolCode {
			return symbol, true
		}
	}
	return d.Symbol(name)
}
