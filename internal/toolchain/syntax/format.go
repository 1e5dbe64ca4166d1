package syntax

import (
	"strings"

	"kocka/internal/toolchain/words"
	"kocka/vm/isa"
)

const indentWidth = 4

// role is the kind of line that a statement makes, as far as its layout cares.
type role uint8

const (
	plainLine role = iota
	closingLine
	caseLine
	formulaLine // an assignment or a call
	labelLine
	instructionLine
	fieldLine
	constLine
	varLine
	rowLine  // of data
	listLine // a one-line data or an enum, which may run over several lines
)

// start says how a statement's line begins.
type start struct {
	depth int
	role  role
	// word is set for an instruction that should be in lower case.
	word string
	// values is where its operands begin in the source.
	values int32
	// mayCall is set if they touch its first word.
	mayCall bool
}

type formatter struct {
	*parser
	starts map[int32]start // by offset
	// hiding holds, in lower case, the names that could hide a mnemonic.
	hiding                          map[string]bool
	hasInclude, hasMain, isIncluded bool
}

// Format returns a source in the one style, or its file if that has errors.
// isIncluded says that another file is known to include it.
func Format(source string, isIncluded bool) (formatted string, bad *File) {
	f := formatter{parser: parse(source), isIncluded: isIncluded, starts: map[int32]start{}, hiding: map[string]bool{}}
	if len(f.Errors) > 0 {
		return "", f.File
	}
	f.topLevel(f.Stmts, 0)
	lines := f.lines()
	alignDeclarations(lines)
	alignTables(lines)
	return render(lines), nil
}

// topLevel lays out lines outside any proc, where code hangs under its label.
func (f *formatter) topLevel(stmts []*Stmt, depth int) {
	inCode := false
	for _, s := range stmts {
		word := strings.ToLower(s.Word.Text)
		switch {
		case s.Kind == Label:
			inCode = true
		case s.Kind == Op && (word == "title" || word == "id" || word == "button" || word == "revision"):
			inCode = false
		case s.Kind == Op && isa.Lookup(word) != nil, s.Kind == If, s.Kind == While, s.Kind == Loop:
			inCode = inCode || depth == 0
		case s.Kind != Op && s.Kind != When && s.Kind != Repeat:
			inCode = false
		}
		f.hasMain = f.hasMain || s.Name.Text == "main"
		if inCode {
			f.statement(s, depth+1, f.code)
		} else {
			f.statement(s, depth, f.topLevel)
		}
	}
}

func (f *formatter) code(stmts []*Stmt, depth int) {
	for _, s := range stmts {
		f.statement(s, depth, f.code)
	}
}

func (f *formatter) dataRows(stmts []*Stmt, depth int) {
	for _, s := range stmts {
		f.statement(s, depth, f.dataRows)
		if s.Kind == Op && !strings.EqualFold(s.Word.Text, "assert") {
			f.starts[s.Start] = start{depth: depth, role: rowLine, values: f.starts[s.Start].values}
		}
	}
}

// statement lays out s, and with same the lines of a when or a repeat.
func (f *formatter) statement(s *Stmt, depth int, same func([]*Stmt, int)) {
	begin, inside := start{depth: depth}, f.code
	if len(s.Args) > 0 {
		begin.values = s.Args[0].Start
	} else if len(s.Decls) > 0 && s.Kind != Struct {
		begin.values = s.Decls[0].Name.Start
	}
	switch s.Kind {
	case Assignment:
		begin.role = formulaLine
	case Call:
		begin.role, begin.values = formulaLine, 0
	case Proc:
		if len(s.Decls) == 0 && len(s.Results) > 0 {
			begin.values = s.Results[0].Start
		}
	case Label:
		begin = start{depth: max(depth-1, 0), role: labelLine}
	case Op:
		begin.role, begin.word = f.operation(s)
		// In a macro, f(x) may be the call of a func.
		begin.mayCall = begin.role == plainLine && begin.word == "" && begin.values == s.Word.End
	case Const, Var, Save:
		if len(s.Decls) == 1 && f.Line(s.Start) == f.Line(s.Span.End) {
			begin = start{depth: depth, role: varLine}
			if s.Kind == Const {
				begin.role = constLine
			}
		}
	case Enum:
		begin.role = listLine
	case Data, Asset:
		inside = f.dataRows
		if s.Kind == Data {
			begin.role = listLine
		}
	case When, Repeat:
		inside = same
	case Include:
		f.hasInclude = true
	case Macro:
		f.hiding[strings.ToLower(s.Name.Text)] = true
		for _, param := range s.Decls {
			f.hiding[strings.ToLower(param.Name.Text)] = true
		}
	case Struct:
		f.hiding[strings.ToLower(s.Name.Text)] = true
		for _, field := range s.Decls {
			f.starts[field.Name.Start] = start{depth: depth + 1, role: fieldLine}
		}
	}
	inside(s.Body, depth+1)
	for _, arm := range s.Arms {
		f.starts[arm.Start] = start{depth: depth, role: closingLine}
		if arm.Values != nil {
			f.starts[arm.Start] = start{depth: depth, role: caseLine, values: arm.Values[0].Start}
		}
		inside(arm.Body, depth+1)
	}
	if s.End != (Span{}) {
		f.starts[s.End.Start] = start{depth: depth, role: closingLine}
	}
	f.starts[s.Start] = begin
}

func (f *formatter) operation(s *Stmt) (role, string) {
	word := strings.ToLower(s.Word.Text)
	switch {
	case len(s.Args) > 0 && s.Args[0].Kind == ExprList, words.Find(word, words.Types) != nil:
		return rowLine, ""
	case isa.Lookup(word) != nil:
		return instructionLine, word
	case words.Find(word, words.Statements) != nil && keywords[word] == Op:
		return plainLine, word
	}
	return plainLine, ""
}

// mayLower reports whether a mnemonic in capitals is surely not a macro. Any
// other file of the program could make it one.
func (f *formatter) mayLower(word string) bool {
	return word != "" && !f.hiding[word] && f.hasMain && !f.hasInclude && !f.isIncluded
}

// lines cuts the tokens and comments into the lines to print.
func (f *formatter) lines() (lines []*line) {
	var current *line
	comments, lastLine, parens := f.Comments, 0, 0
	measured, column := int32(0), 0 // an offset in this line, and its column
	begin := func(offset int32, l *line) {
		l.blankBefore = len(lines) > 0 && f.Line(offset) > lastLine+1
		lines, lastLine = append(lines, l), f.Line(offset)
	}
	for i, token := range f.tokens {
		for ; len(comments) > 0 && (comments[0].Start < token.Start || token.Kind == EOF); comments = comments[1:] {
			at := comments[0].Start
			if f.Line(at) != lastLine {
				begin(at, &line{})
			}
			last := lines[len(lines)-1]
			last.comment = strings.TrimRight(f.Source(comments[0]), " \t")
			last.commentColumn = width(f.Text[f.LineSpan(lastLine).Start:at])
		}
		if token.Kind <= Newline {
			continue
		}
		text, head := f.Source(token.Span), current
		if first, isStart := f.starts[token.Start]; isStart && (i == 0 || f.tokens[i-1].Kind == Newline || current.role == labelLine) {
			current = &line{start: first}
			// A macro's lines may have been read as instructions first.
			token.keyword = token.keyword && first.role != formulaLine
			if f.mayLower(first.word) {
				text = first.word
			}
			begin(token.Start, current)
		} else if f.Line(token.Start) != lastLine {
			current = head.continuation(f.tokens[i-1].Kind, token.Kind)
			begin(token.Start, current)
		}
		if token.keyword {
			text = strings.ToLower(text)
		}
		if token.Kind == LParen {
			parens++
		} else if token.Kind == RParen {
			parens--
		}
		spaced := i > 0 && (needsSpace(f.tokens[i-1].Kind, token) && !current.isCall(token) || f.wouldMerge(f.tokens[i-1], token))
		if lineStart := f.LineSpan(lastLine).Start; measured < lineStart {
			measured, column = lineStart, 0
		}
		measured, column = token.Start, column+width(f.Text[measured:token.Start])
		if current.isComment() {
			current.column = column
		}
		current.add(text, token, column, spaced, parens == 0)
	}
	return lines
}

// wouldMerge reports whether two signs would be read as another without a space, as & and ^ would.
func (f *formatter) wouldMerge(before, next Token) bool {
	if before.Kind <= String || next.Kind <= String {
		return false
	}
	_, length := nextToken(f.Source(before.Span) + f.Source(next.Span))
	return length > len(f.Source(before.Span)) || before.Kind == Minus && next.Kind == Minus && before.End < next.Start
}

func needsSpace(before TokenKind, token Token) bool {
	switch before {
	case Dot, LParen, LBracket, LBrace:
		return false
	}
	switch token.Kind {
	case Comma, Colon, RParen, RBracket, RBrace:
		return false
	}
	return !token.tight
}
