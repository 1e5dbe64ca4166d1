// Package typed checks funcs. It takes the expanded lines of one func, and leaves
// a tree in which every name is resolved, every constant is folded and every
// value has its type. All that can be wrong with a func is reported here.
package typed

import (
	"kocka/internal/toolchain/check"
	"kocka/internal/toolchain/ir"
	"kocka/internal/toolchain/numbers"
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// Func is a checked func or test func.
type Func struct {
	Symbol  *check.Symbol
	Results []*check.Type
	// Locals begin with the parameters.
	Locals []*Local
	Params int
	Body   []Stmt
}

// Local is a parameter or a local. Its Type is a number or a reference, or nil after an error.
type Local struct {
	Symbol *check.Symbol
	Type   *check.Type
	// Index is its place in Func.Locals.
	Index int
	// Assigned is set if anything changes it after its declaration, and Lent if a proc may.
	Assigned, Lent bool

	// startsEmpty is set if it is declared without a value, and followed if what it refers to is used.
	startsEmpty, followed bool
}

// Op says what an expression does.
type Op uint8

// The operations, and where each keeps its parts.
const (
	Invalid   Op = iota // its error has been reported
	Number              // Const; a real counts 65,536ths
	ReadLocal           // Local
	Load                // the Stored at address X
	Half                // word Const.N of the 32 bits of X
	Offset              // address X plus Const.N
	Element             // address X plus Y times Const.N, where Y must be below Stored.Len
	NonNull             // X, which must not be 0
	Convert             // X as a Stored
	Binary              // X Operator Y
	Compare             // X Operator Y
	Logic               // X && Y, or X || Y
	Not                 // not X
	Call                // X(Args), with the types in Signature
	Builtin             // Builtin(Args)
	Format              // an f-string of the Inserts in Args
	Insert              // X, at least Const.N characters wide, filled with zeros if Operator is Number
	exact               // a constant that has no type yet; none is left in a checked tree
)

// Expr is a value. A struct, an array or a pool is its address, and has the type of a reference.
type Expr struct {
	Op       Op
	Operator syntax.TokenKind
	Builtin  Function
	// Record is set for a struct, an array or a pool itself, and not for a reference that a place holds.
	Record bool
	// Volatile is set for a load that must happen even if its value is not used.
	Volatile bool
	// loose is set for a constant address with a type, which may also serve as a number.
	loose bool
	// signed is set for a constant that comes from len, and so does not become unsigned beside a word.
	signed bool

	// Type is a NumberType, code or a reference. It is nil for a call without a result.
	Type, Stored *check.Type
	X, Y         *Expr
	Args         []*Expr
	Const        ir.Const
	Local        *Local
	Signature    *check.Signature
	// Symbol is the variable, data, string, asset, code or port that the value comes from.
	Symbol *check.Symbol

	constant numbers.Constant
	// source is how it is written, in scope.
	source *syntax.Expr
	scope  *check.Scope
}

// Kind returns what the value is used as in arithmetic.
func (e *Expr) Kind() numbers.Kind { return e.Type.NumberKind() }

// Text returns how the value is written.
func (e *Expr) Text() string { return e.at().Quote() }

// StmtKind says what a statement does.
type StmtKind uint8

// The kinds of statement, and where each keeps its parts. Break, Continue and Return may have a Guard.
const (
	Block     StmtKind = iota // Body: the lines of a macro or of a repeat
	Assign                    // Targets = Values, or all the results of Values[0]; Targets may be new locals
	Update                    // Targets[0] = Values[0], a Binary whose X is that target
	Evaluate                  // Values[0], a call
	If                        // Arms
	Match                     // Values[0], Arms
	While                     // Guard, Body; a loop has no Guard
	For                       // Targets[0] from Values[0] while below Values[1], Body
	Each                      // Targets[0] in Values[0], Body
	Break                     //
	Continue                  //
	Return                    // Values, or all the results of Values[0]
	Machine                   // the instruction Op, with Values
	Directive                 // hold or frames, with Values
	Expect                    // Guard
)

// Stmt is a statement.
type Stmt struct {
	Kind StmtKind
	Op   isa.Op
	// Declares is set if the targets are new locals.
	Declares        bool
	Node            *check.Node
	Targets, Values []*Expr
	Guard           *Expr
	Arms            []Arm
	Body            []Stmt
}

// Arm is a branch of an if, with one test, or of a match, with its cases. An else has none.
type Arm struct {
	Span  syntax.Span
	Tests []*Expr
	Body  []Stmt
}
