package lower

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"kocka/internal/font"
	"kocka/internal/text/spelling"
	"kocka/internal/toolchain/check"
	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/ir"
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// unicodeMark is the name that the library's unicode.kasm defines.
const unicodeMark = "_TEXT_IS_UNICODE"

var (
	// drawingRoutines are those of the library that all its drawn text goes through.
	drawingRoutines = []string{"text_print", "text_character", "sprite_text", "string_glyph"}
	// notDrawing holds the routines and functions that do something else with a string.
	notDrawing = []string{"out_string", "out_line", "print", "string_equal", "string_after", "run_start", "run_start_seeded", "len", "sizeof"}
	// bracketed matches a doubled bracket, or what looks like a prompt.
	bracketed = regexp.MustCompile(`\[\[|\[([A-Z]{2,})2?\]`)
)

// assetParts returns the assets without a name that must follow one.
func assetParts(s *check.Symbol) (parts []*ir.Object) {
	for i := 0; s.Asset != nil && i < len(s.Asset.Parts); i++ {
		parts = append(parts, &ir.Object{Name: s.Name, At: s.At, Size: len(s.Asset.Parts[i]), Bytes: s.Asset.Parts[i]})
	}
	return parts
}

// proofreader warns of characters that will not be drawn as themselves. Where a string
// goes is known only at run time, so it takes all for drawn that are not plainly something else.
type proofreader struct {
	checker   *check.Checker
	report    *diag.Reporter
	isUnicode bool
	read      map[*check.Symbol]bool
}

// proofread checks the strings that the cartridge's code mentions, if it draws any text.
func (l *lowerer) proofread() {
	draws := func(name string) bool { return l.reached[l.checker.Library.Find(name)] }
	if !slices.ContainsFunc(drawingRoutines, draws) {
		return
	}
	p := proofreader{l.checker, l.report, l.checker.Library.Find(unicodeMark) != nil, map[*check.Symbol]bool{}}
	for _, s := range l.routines {
		switch {
		case s.At.InLibrary():
		case s.Kind == check.SymbolProc:
			check.Each(s.Node.Lines, p.line)
		case s.Kind == check.SymbolChunk:
			for _, n := range l.lines[s] {
				p.line(n)
			}
		}
	}
}

func (p *proofreader) line(n *check.Node) {
	if n.IsAssertion() || n.Kind == syntax.Const || n.Kind == syntax.Data || n.Kind == syntax.Asset {
		return
	}
	p.values(n.Args, n.Scope)
	for _, decl := range n.Decls {
		if decl.Value != nil {
			p.value(decl.Value, n.Scope)
		}
	}
	check.Each(n.Lines, p.line)
	for _, arm := range n.Branches {
		check.Each(arm, p.line)
	}
}

func (p *proofreader) values(list []*syntax.Expr, sc *check.Scope) {
	for _, e := range list {
		p.value(e, sc)
	}
}

func (p *proofreader) value(e *syntax.Expr, sc *check.Scope) {
	switch e.Kind {
	case syntax.ExprString:
		p.literal(sc.At(e.Span))
	case syntax.ExprName:
		p.symbol(p.checker.Find(e.Name.Text, sc))
	case syntax.ExprIndex:
		if literal, _ := p.checker.Follow(e.Args[0], sc); literal.Kind != syntax.ExprString {
			p.values(e.Args, sc)
		}
	case syntax.ExprApply:
		if e.Args[0].Name.Text == "text_character" {
			p.tile(p.checker.Follow(e.Args[len(e.Args)-1], sc))
		}
		if !slices.Contains(notDrawing, e.Args[0].Name.Text) {
			p.values(e.Args[1:], sc)
		}
	default:
		p.values(e.Args, sc)
	}
}

func (p *proofreader) symbol(s *check.Symbol) {
	if s == nil || s.Expr == nil && s.Block == nil && s.Asset == nil && s.Kind != check.SymbolDataLabel || p.read[s] {
		return
	}
	p.read[s] = true
	switch {
	case s.Expr != nil && (s.Kind == check.SymbolConst || s.Kind == check.SymbolArgument):
		p.value(s.Expr, s.Scope)
	case s.Kind == check.SymbolDataLabel:
		p.symbol(s.Owner)
	case s.Block != nil:
		for _, row := range s.Block.Rows {
			p.values(row.Values, row.Scope)
		}
	case s.Asset != nil && s.Asset.Script != nil:
		p.script(s)
	}
}

// literal reads a string as it is typed, so that an escape such as \x80 may go on meaning a tile.
func (p *proofreader) literal(at diag.Place) {
	if start, end, problem := p.firstProblem(at.File.Source(at.Span)); problem != "" {
		at.Span = syntax.Span{Start: at.Span.Start + int32(start), End: at.Span.Start + int32(end)}
		p.report.Warnf(at, "%s", problem)
	}
}

// script names the first string with a problem, and counts the others.
func (p *proofreader) script(s *check.Symbol) {
	var problems []string
	for _, entry := range s.Asset.Script.Strings {
		if _, _, problem := p.firstProblem(entry.Text); problem != "" {
			problems = append(problems, fmt.Sprintf("%s, line %d: %s", s.Asset.ScriptFile.Name, entry.Line, problem))
		}
	}
	if len(problems) > 1 {
		problems[0] += fmt.Sprintf(" (the first of %d strings with such a problem)", len(problems))
	}
	if len(problems) > 0 {
		p.report.Warnf(s.Asset.ScriptFile.At, "%s", problems[0])
	}
}

// tile checks a character that is used as the number of a tile.
func (p *proofreader) tile(e *syntax.Expr, sc *check.Scope) {
	if at := sc.At(e.Span); e.Kind == syntax.ExprNumber && e.Number > unicode.MaxASCII && at.Quote() == "'"+string(rune(e.Number))+"'" {
		p.report.Warnf(at, "%q will be drawn as the tile with its number; draw it in a string, with text_print", rune(e.Number))
	}
}

func (p *proofreader) firstProblem(text string) (start, end int, problem string) {
	for i, character := range text {
		if problem := p.problemWith(character); problem != "" {
			return i, i + len(string(character)), problem
		}
	}
	if !p.isUnicode || !strings.Contains(text, "[") {
		return 0, 0, ""
	}
	for _, match := range bracketed.FindAllStringSubmatchIndex(text, -1) {
		if match[2] < 0 {
			continue
		}
		name := text[match[2]:match[3]]
		if hint := spelling.Hint(name, isa.ButtonNames[:]); hint != "" && !slices.Contains(isa.ButtonNames[:], name) {
			return match[0], match[1], fmt.Sprintf("a pad has no button %.40s, so this is not a prompt%s For a plain bracket, write [[", name, hint)
		}
	}
	return 0, 0, ""
}

func (p *proofreader) problemWith(character rune) string {
	_, hasGlyph := font.Number(character)
	switch {
	case character == '\t':
		return "a tab is not drawn; write spaces"
	case character <= unicode.MaxASCII, character == unicode.ReplacementChar, hasGlyph && p.isUnicode:
		return ""
	case hasGlyph:
		return fmt.Sprintf(`%q will be drawn as other tiles; to draw it as itself, include "unicode.kasm"`, character)
	case unicode.Is(unicode.Mn, character):
		return fmt.Sprintf("the accent %U is stored apart from its letter, and will not be drawn on it; type the letter again as one character", character)
	}
	return fmt.Sprintf("%q will not be drawn as itself; the font has Latin-1, Latin Extended-A and %s", character, font.Extras)
}
