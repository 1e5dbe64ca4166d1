// Package ir is the form that the assembler's later stages hand each other: a
// checked program that has no syntax left in it, and no addresses yet.
//
// An operand names a [Local] and not a register, and a number that depends on
// an address is an [Expr]. A front end makes a [Program]; regalloc replaces the
// locals of each [Routine] with registers; link gives each [Object] an address.
package ir

import (
	"fmt"
	"strings"

	"kocka/cart"
	"kocka/internal/toolchain/diag"
	"kocka/vm/isa"
)

// Program is all that goes into a cartridge. Each list is in the order of its addresses.
type Program struct {
	Title, ID string
	Buttons   cart.ButtonNames
	// Revision is the console that the source names or asks for. Its instructions may need a newer one.
	Revision isa.Revision
	// Entry is nil for a library that is built for its tests.
	Entry                     *Object
	Routines                  []*Routine
	Data, Vars, Saves, Assets []*Object
	// Checks are worked out only for the errors that they may give: assertions and constants.
	Checks []*Expr

	// The rest is for debug information.
	Files   []*diag.File
	Symbols []Symbol
	Types   []cart.Type
	// HasFuncs is set if any routine is a func.
	HasFuncs bool
}

// ObjectKind says where an object's address comes from.
type ObjectKind uint8

// The kinds of object.
const (
	Storage ObjectKind = iota // data, a string, a variable, or an asset, whose address is its number
	Part                      // Offset bytes into Owner or, without an Owner, just Offset
	Proc                      // a routine with a frame
	Test                      // the same, for a test block
	Chunk                     // a routine of code outside any proc
	Label                     // a label of the source
	Mark                      // a label that a front end made
	Figure                    // a number that the linker works out about the whole cartridge
)

// The figures: the first address after the constant data, and that data's checksums.
var (
	ConstEnd      = &Object{Name: "CONST_END", Kind: Figure}
	ConstSum      = &Object{Name: "CONST_SUM", Kind: Figure}
	ConstPlaceSum = &Object{Name: "CONST_PLACE_SUM", Kind: Figure}
)

// Object is whatever has an address.
type Object struct {
	Name string
	Kind ObjectKind
	At   diag.Place
	// Private is set for a label that is not global.
	Private bool
	// Size is in bytes. Data and assets also have Bytes, with zeros where the Patches go.
	Size    int
	Bytes   []byte
	Patches []Patch
	// Owner and Offset belong to a Part.
	Owner  *Object
	Offset int
}

// Patch is a little-endian number in data that depends on an address.
type Patch struct {
	Offset, Size int
	Value        *Expr
}

// Const is a number: N, plus the value of Late if that is set.
type Const struct {
	N    int64
	Late *Expr
}

// Expr is a number that only the linker can work out: the address of Object, or
// else a function of Args. Expressions share their parts.
type Expr struct {
	Object *Object
	// Name says what Apply does.
	Name  string
	Args  []Const
	Apply func(args []int64) (int64, error)
	// At is where an error is reported.
	At diag.Place
}

// Address returns an object's address.
func (o *Object) Address(at diag.Place) Const { return Const{Late: &Expr{Object: o, At: at}} }

// Objects visits the objects in an expression. It skips the parts in seen, and adds to it.
func (e *Expr) Objects(seen map[*Expr]bool, visit func(*Object)) {
	switch {
	case e == nil:
	case e.Object != nil:
		visit(e.Object)
	case !seen[e]:
		seen[e] = true
		for _, arg := range e.Args {
			arg.Late.Objects(seen, visit)
		}
	}
}

func (c Const) String() string {
	if c.Late == nil {
		return fmt.Sprint(c.N)
	} else if c.Late.Object != nil {
		return c.Late.Object.Name
	}
	return fmt.Sprintf("(%s %s)", c.Late.Name, strings.Trim(fmt.Sprint(c.Late.Args), "[]"))
}

// Symbol is a [cart.Symbol] whose value may be an address.
type Symbol struct {
	Name  string
	Kind  cart.SymbolKind
	Value Const
	Type  cart.TypeID
}

// Scope holds the variables and data that some instructions know by a shorter name than their symbol's.
type Scope struct {
	Parent *Scope
	// Bindings have no range yet.
	Bindings []cart.Binding
}
