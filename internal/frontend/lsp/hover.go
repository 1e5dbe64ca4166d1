package lsp

import (
	"context"
	"regexp"
	"strings"
	"sync"

	"go.lsp.dev/protocol"

	"kocka/asm"
	"kocka/internal/toolchain/words"
)

// lazyPattern compiles at first use, so that other commands do not pay for it as they start.
func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

const namePattern = `[\pL_][\pL\pM0-9_]*`

var (
	wordEnd   = lazyPattern(`[\pL\pM0-9_]*$`)
	wordStart = lazyPattern(`^[\pL\pM0-9_]*`)
	assetHead = lazyPattern(`^(?i:asset)\s+` + namePattern + `\s*=\s*$`)
)

func (s *server) Hover(_ context.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	c := s.cursorAt(params.TextDocumentPositionParams)
	name, at := c.At(c.Location)
	var parts []string
	if name != nil {
		parts = append(parts, describe(name))
	} else if before, inCode := c.statement(); inCode {
		at = c.Location
		at.Start, at.End = c.Start-len(wordEnd().FindString(before)), c.End+len(wordStart().FindString(c.Text[c.End:]))
		v := s.vocabularyAt(c)
		lists := [][]words.Entry{v.registers, words.Types, v.functions, words.TypePrefixes, words.Connectives, words.Find("if", words.Statements), words.Find("func", words.Statements)}
		before = wordEnd().ReplaceAllString(before, "")
		if before == "" {
			lists = [][]words.Entry{v.instructions, words.Statements, words.Types, words.TypePrefixes, v.calls}
		} else if assetHead().MatchString(before) {
			lists = [][]words.Entry{words.AssetKinds}
		} else if strings.HasSuffix(before, ".") {
			lists = nil
		}
		for _, e := range words.Find(c.Text[at.Start:at.End], lists...) {
			parts = append(parts, fenced(e.Form)+"\n"+e.Meaning)
		}
	}
	if parts == nil {
		return nil, nil
	}
	return &protocol.Hover{Contents: markdown(strings.Join(parts, "\n\n")), Range: new(s.rangeOf(c.path, at))}, nil
}

func markdown(text string) *protocol.MarkupContent {
	return &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: text}
}

func fenced(code string) string { return "```kasm\n" + code + "\n```" }

// inert keeps a comment from becoming a link, a picture or HTML. Code in backquotes stays as it is.
func inert(comment string) string {
	parts := strings.Split(comment, "`")
	for i := range parts {
		if i%2 == 0 || i == len(parts)-1 {
			parts[i] = markup.Replace(parts[i])
		}
	}
	return strings.Join(parts, "`")
}

var markup = strings.NewReplacer(`\`, `\\`, "<", `\<`, "[", `\[`, "*", `\*`)

func describe(name *asm.Name) string {
	return strings.TrimSpace(fenced(name.Signature) + "\n" + strings.TrimSpace(name.Facts+"\n\n"+inert(name.Doc)))
}
