package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// scan cuts the file into tokens, and notes its comments and lines. Each line
// that has tokens ends in one Newline, unless a comma or a brace continues it.
func (f *File) scan() []Token {
	f.lineStarts = append(make([]int32, 0, strings.Count(f.Text, "\n")+1), 0)
	return f.scanPart(0, len(f.Text))
}

func (f *File) scanPart(from, to int) []Token {
	tokens := make([]Token, 0, (to-from)/4+2)
	last := Newline
	for at := from; at < to; {
		rest := f.Text[at:to]
		switch rest[0] {
		case ' ', '\t':
			at++
		case ';':
			end := at + lineLength(rest)
			f.Comments = append(f.Comments, Span{int32(at), int32(end)})
			at = end
		case '\n':
			if last != Newline && last != Comma && last != LBrace {
				last = Newline
				tokens = append(tokens, Token{Span: Span{int32(at), int32(at)}, Kind: Newline})
			}
			at++
			f.lineStarts = append(f.lineStarts, int32(at))
		default:
			kind, length := nextToken(rest)
			token := Token{Span: Span{int32(at), int32(at + length)}, Kind: kind}
			if kind == Illegal && last != Illegal {
				f.reportIllegal(token.Span)
			}
			if kind == RBrace && last == Newline && len(tokens) > 0 {
				tokens = tokens[:len(tokens)-1]
			}
			tokens, last = append(tokens, token), kind
			at += length
		}
	}
	end := Span{int32(from), int32(from)}
	if len(tokens) > 0 {
		end = Span{tokens[len(tokens)-1].End, tokens[len(tokens)-1].End}
	}
	if last != Newline {
		tokens = append(tokens, Token{Span: end, Kind: Newline})
	}
	return append(tokens, Token{Span: end, Kind: EOF})
}

func lineLength(text string) int {
	if end := strings.IndexByte(text, '\n'); end >= 0 {
		return end
	}
	return len(text)
}

func nextToken(text string) (kind TokenKind, length int) {
	switch first := text[0]; {
	case first == '"':
		return quoted(text, String)
	case first == '\'':
		return quoted(text, Char)
	case '0' <= first && first <= '9':
		return numberToken(text)
	}
	if length := wordLength(text); length > 0 {
		return Ident, length
	}
	for _, sign := range signsByFirstByte[text[0]] {
		if strings.HasPrefix(text, sign.String()) && len(sign.String()) > length {
			kind, length = sign, len(sign.String())
		}
	}
	if length == 0 {
		_, length = utf8.DecodeRuneInString(text)
		return Illegal, length
	}
	if kind >= Plus && strings.HasPrefix(text[length:], "=") {
		return Update, length + 1
	}
	return kind, length
}

func numberToken(text string) (TokenKind, int) {
	whole := wordLength(text)
	if fraction, found := strings.CutPrefix(text[whole:], "."); found && fraction != "" && '0' <= fraction[0] && fraction[0] <= '9' {
		return Real, whole + 1 + wordLength(fraction)
	}
	return Number, whole
}

var signsByFirstByte = func() (table [256][]TokenKind) {
	for sign := Comma; sign < numTokenKinds; sign++ {
		first := sign.String()[0]
		table[first] = append(table[first], sign)
	}
	return table
}()

func wordLength(text string) int {
	for i, r := range text {
		if r < utf8.RuneSelf && !asciiInWords[r] || r >= utf8.RuneSelf && !unicode.In(r, unicode.Letter, unicode.Mark) {
			return i
		}
	}
	return len(text)
}

var asciiInWords = func() (table [utf8.RuneSelf]bool) {
	for r := range rune(utf8.RuneSelf) {
		table[r] = unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_'
	}
	return table
}()

// IsName reports whether text can name something.
func IsName(text string) bool {
	if _, isRegister := Register(text); isRegister || text == "" {
		return false
	}
	kind, length := nextToken(text)
	return kind == Ident && length == len(text)
}

func quoted(text string, kind TokenKind) (TokenKind, int) {
	for i := 1; i < len(text) && text[i] != '\n'; i++ {
		if text[i] == text[0] {
			return kind, i + 1
		}
		if text[i] == '\\' && i+1 < len(text) && text[i+1] != '\n' {
			i++
		}
	}
	return Illegal, lineLength(text)
}

var illegalHints = map[rune]string{
	'~':      "write ^x for the complement of x",
	'#':      "a comment starts with ;, a number needs no #, and a length is len(x)",
	'?':      "there is no ?: operator; use if and else",
	'$':      "write a hexadecimal number as 0x2A",
	'“':      `write a string in straight quotes, "so"`,
	'−':      "write a plain minus, -",
	'–':      "write a plain minus, -",
	'\u00a0': "this is a no-break space, as web pages have; write a plain one",
	'‘':      "write a character in straight quotes, as 'A'",
}

func (f *File) reportIllegal(at Span) {
	switch r, size := utf8.DecodeRuneInString(f.Source(at)); {
	case r == '"':
		f.errorf(at, "this string is never closed")
	case r == '\'':
		f.errorf(at, "this character is never closed")
	case r == utf8.RuneError && size == 1:
		f.errorf(at, "byte 0x%02X is not UTF-8; save the file as UTF-8", f.Text[at.Start])
	case r == '~' && strings.HasPrefix(f.Text[at.End:], "="):
		f.errorf(at, "unexpected '~'; write != for \"not equal\"")
	case r == '#' && at.Start > 0 && 'A' <= f.Text[at.Start-1] && f.Text[at.Start-1] <= 'G':
		f.errorf(at, "unexpected '#'; outside a string a sharp is written S, as in CS4")
	case illegalHints[r] != "":
		f.errorf(at, "unexpected %q; %s", r, illegalHints[r])
	default:
		f.errorf(at, "unexpected %q", r)
	}
}
