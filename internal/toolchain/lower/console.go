package lower

import (
	"slices"
	"strings"

	"kocka/cart"
	"kocka/internal/toolchain/check"
	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// noteRevision takes in the built-in names that a reached part uses. A constant counts only where it is used.
func (l *lowerer) noteRevision(s *check.Symbol) {
	if s.Object != nil {
		l.program.Revision = max(l.program.Revision, s.Revision)
	}
}

// consoleHeader takes in a button or a revision, and reports whether the line was one.
func (l *lowerer) consoleHeader(n *check.Node) bool {
	switch n.Keyword() {
	case "button":
		l.button(n)
	case "revision":
		l.revision(n)
	default:
		return false
	}
	return true
}

func (l *lowerer) revision(n *check.Node) {
	newest := int64(isa.NewestRevision.Number())
	if len(n.Args) != 1 || n.Args[0].Kind != syntax.ExprNumber || n.Args[0].Number < 1 || n.Args[0].Number > newest {
		l.report.Errorf(n.At(), "revision takes a number from 1 to %d", newest)
		return
	}
	l.program.Revision = max(l.program.Revision, isa.Revision(n.Args[0].Number-1))
}

func (l *lowerer) button(n *check.Node) {
	if len(n.Args) != 2 {
		l.report.Errorf(n.Place(n.Word.Span), `write this as: button X "Hard drop"`)
		return
	}
	at := n.Place(n.Args[0].Span)
	written := at.Quote()
	if e, _ := l.checker.Follow(n.Args[0], n.Scope); n.Scope.Use != nil && e.Kind == syntax.ExprName {
		written = e.Name.Text // a macro's argument
	}
	button := strings.TrimPrefix(strings.ToUpper(written), "BTN_")
	bit := slices.Index(isa.ButtonNames[:], button)
	name, isString := l.checker.StringOf(n.Args[1], n.Scope)
	earlier, given := l.headers["button "+button]
	switch err := cart.ValidateButtonName(name); {
	case bit < 0:
		l.report.Errorf(at, "a pad has no button %s; it has %s", written, strings.Join(isa.ButtonNames[:], ", "))
	case !isString:
	case given:
		l.report.Add(diag.Error, n.At(), earlier.Note("it was first given here"), "button %s has its name already", button)
	case err != nil:
		l.report.Errorf(n.Place(n.Args[1].Span), "%v", err)
	default:
		l.program.Buttons[bit] = name
	}
	l.headers["button "+button] = n.At()
}
