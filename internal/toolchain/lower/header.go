package lower

import (
	"slices"
	"strings"
	"unicode/utf8"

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

// header takes in a line that describes the whole cartridge, and reports whether the line was one.
func (l *lowerer) header(n *check.Node) bool {
	switch n.Keyword() {
	case "title", "id":
		l.titleOrID(n)
	case "button":
		l.button(n)
	case "revision":
		l.revision(n)
	default:
		return false
	}
	return true
}

func (l *lowerer) titleOrID(n *check.Node) {
	keyword := n.Keyword()
	if len(n.Args) != 1 {
		l.report.Errorf(n.Place(n.Word.Span), "%s takes one string", keyword)
		return
	}
	content, isString := l.checker.StringOf(n.Args[0], n.Scope)
	earlier, given := l.headers[keyword]
	switch at := n.Place(n.Args[0].Span); {
	case !isString:
	case given:
		l.report.Add(diag.Error, n.At(), earlier.Note("it was first given here"), "the cartridge has its %s already", keyword)
	case keyword == "id" && !cart.ValidID(content):
		l.report.Errorf(at, "an id is 1 to 32 of a-z, 0-9, _ and -")
	case keyword == "id":
		l.program.ID = content
	case len(content) > cart.MaxTitleSize:
		l.report.Errorf(at, "the title is %d bytes long; the limit is %d", len(content), cart.MaxTitleSize)
	case !utf8.ValidString(content):
		l.report.Errorf(at, "the title is not UTF-8")
	default:
		l.program.Title = content
	}
	l.headers[keyword] = n.At()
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
