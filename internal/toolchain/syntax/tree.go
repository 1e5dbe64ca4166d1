package syntax

import "kocka/vm/isa"

// Name is a word of source. A local label's Text starts with its dot.
type Name struct {
	Span
	Text string
}

// ExprKind is an expression's shape.
type ExprKind uint8

// The shapes of expression, and where each keeps its parts.
const (
	ExprNumber   ExprKind = iota // Number
	ExprString                   // Name.Text, unquoted
	ExprRegister                 // Number
	ExprName                     // Name
	ExprField                    // Args[0].Name
	ExprIndex                    // Args[0][Args[1]]
	ExprApply                    // Args[0](Args[1], ...)
	ExprUnary                    // Ops[0] Args[0]
	ExprChain                    // Args[0] Ops[0] Args[1] ..., all of one precedence
	ExprMemory                   // [Args[0]]
	ExprList                     // {Args[0], ...}
	ExprReal                     // Name.Text, such as "1.5", without underscores
	ExprFormat                   // f"...": each of Args is an ExprString or an ExprInsert
	ExprInsert                   // {Args[0]:Number} in a format: Number is the width, and Name.Text the fill, " " or "0"
	ExprRef                      // ref Args[0], a type
	ExprPool                     // pool Args[0], where Args[0] is the type T[N]
)

// Expr is an operand, a value or a type. In a formula, and, or and not are
// the operators &&, || and !, and the unary & takes an address.
type Expr struct {
	Span
	Kind ExprKind
	// Grouped is set if it stands in round brackets.
	Grouped bool
	Name    Name
	Number  int64
	Args    []*Expr
	Ops     []Token
}

// Comparison is one "a OP x" of a condition.
type Comparison struct {
	Left, Right *Expr
	// Branch is the instruction that is taken when the comparison holds.
	Branch isa.Op
}

// Cond holds if all the comparisons of any one of its rows do.
type Cond [][]Comparison

// Decl is one name of a declaration. Type and Value may be nil.
type Decl struct {
	Name        Name
	Type, Value *Expr
}

// Arm is one branch of an if, a when or a match. Among instructions an if has
// Cond; among formulas it has Test, as a when does. A case has Values, and an else nothing.
type Arm struct {
	Span
	Cond   Cond
	Test   *Expr
	Values []*Expr
	Body   []*Stmt
}

// StmtKind is a statement's shape.
type StmtKind uint8

// The shapes of statement, and where each keeps its parts.
const (
	Op       StmtKind = iota // Word Args: an instruction, a macro's use, a row of data, title, assert ...
	Label                    // Name:
	Include                  // include Args[0]
	Const                    // const Decls
	Enum                     // enum Decls
	Var                      // var Decls
	Save                     // save Decls
	Local                    // local Decls
	Data                     // data Name: Type = Args, or data Name, Body, end
	Asset                    // asset Name = Type(Args), and for some kinds Body, end
	Row                      // Args[0], a string inside an asset
	Struct                   // struct Name, Decls, end
	Macro                    // macro Name(Decls), Body, end
	Proc                     // proc Name(Decls) -> Results, Body, end; with Formulas, a func
	Test                     // test Name, Body, end; with Formulas, a test func
	If                       // Arms, end
	When                     // Arms, end
	While                    // while Cond, Body, end
	Loop                     // loop, Body, end
	For                      // for Name, Args[0], Args[1], Body, end
	Repeat                   // repeat Args[0], Name, Body, end
	Break                    // break if Cond
	Continue                 // continue if Cond
	Return                   // return Args if Cond
	Expect                   // expect Cond

	// These are only among formulas.
	Assignment // Targets = Args, or Targets[0] += Args[0] with Plus as the Operator
	Call       // Args[0], an ExprApply
	Match      // match Args[0], Arms, end
	Each       // for Name in Args[0], Body, end
)

// Stmt is a statement, or a whole block.
type Stmt struct {
	// Span covers a block's first line only, and End its last.
	Span
	End  Span
	Kind StmtKind
	// Bad is set if the line had an error, so that any part may be missing.
	Bad bool
	// Formulas is set for a func, a test func, a macro that only a func can use, and the
	// lines in them. Their condition is Test and not Cond, and a local may have a Value.
	Formulas bool
	// Regs are the registers that its own lines name, and Size counts their tokens.
	Regs isa.RegSet
	Size int32

	Word Name
	Args []*Expr
	*Parts
}

// Parts holds what an instruction does not need. Most lines are instructions, and all of those share noParts.
type Parts struct {
	Name    Name
	Type    *Expr
	Decls   []Decl
	Cond    Cond
	Test    *Expr
	Results []*Expr
	Targets []*Expr
	// Operator is Assign, or the binary operator of an update.
	Operator Token
	Arms     []Arm
	Body     []*Stmt
}

var noParts Parts

// Register returns the register that a word names, in any letter case.
func Register(word string) (isa.Reg, bool) {
	const lower = 'a' - 'A'
	switch {
	case len(word) == 2 && word[0]|lower == 's' && word[1]|lower == 'p':
		return isa.SP, true
	case len(word) == 2 && word[0]|lower == 'r' && '0' <= word[1] && word[1] <= '9':
		return isa.Reg(word[1] - '0'), true
	case len(word) == 3 && word[0]|lower == 'r' && word[1] == '1' && '0' <= word[2] && word[2] <= '5':
		return isa.Reg(10 + word[2] - '0'), true
	}
	return 0, false
}
