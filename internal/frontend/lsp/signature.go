package lsp

import (
	"context"
	"strings"

	"go.lsp.dev/protocol"

	"kocka/asm"
	"kocka/internal/toolchain/words"
)

// opening is a bracket that is still open at the cursor, or the start of the line.
type opening struct {
	at     int
	commas uint32
}

func openings(before string) []opening {
	open := []opening{{}}
	for i, r := range before {
		switch {
		case strings.ContainsRune("([{", r):
			open = append(open, opening{at: i})
		case strings.ContainsRune(")]}", r) && len(open) > 1:
			open = open[:len(open)-1]
		case r == ',':
			open[len(open)-1].commas++
		}
	}
	return open
}

func (s *server) SignatureHelp(_ context.Context, params *protocol.SignatureHelpParams) (*protocol.SignatureHelp, error) {
	c := s.cursorAt(params.TextDocumentPositionParams)
	before, inCode := c.statement()
	if !inCode && strings.Contains(before, ";") {
		return nil, nil
	}
	visible, open, v := c.Visible(c.Location), openings(before), s.vocabularyAt(c)
	for i := len(open) - 1; i >= 0; i-- {
		var forms []words.Entry
		word := wordEnd().FindString(before[:open[i].at])
		if i == 0 {
			word = wordStart().FindString(before)
		}
		switch name := named(word, visible); {
		case word == "" || word == before || i > 0 && before[open[i].at] != '(':
		case name != nil && !v.hides(name) && (i > 0 && name.Kind == asm.NameProc || i == 0 && name.Kind == asm.NameMacro):
			forms = []words.Entry{{Form: name.Signature, Meaning: inert(name.Doc)}}
		case i > 0:
			forms = words.Find(word, v.functions, words.AssetKinds)
		case !strings.EqualFold(word, "call"):
			forms = words.Find(word, v.instructions)
		}
		if forms != nil {
			return signatureHelp(forms, open[i].commas), nil
		}
	}
	return nil, nil
}

func signatureHelp(forms []words.Entry, active uint32) *protocol.SignatureHelp {
	help := &protocol.SignatureHelp{ActiveSignature: new(uint32), ActiveParameter: protocol.NewNullable(active)}
	for i, e := range forms {
		signature := protocol.SignatureInformation{Label: e.Form, Documentation: markdown(e.Meaning), Parameters: parameters(e.Form)}
		help.Signatures = append(help.Signatures, signature)
		if int(active) >= len(help.Signatures[*help.ActiveSignature].Parameters) {
			*help.ActiveSignature = uint32(i)
		}
	}
	return help
}

// parameters finds them in "name(a, b) -> results" or in "name a, b".
func parameters(form string) []protocol.ParameterInformation {
	form, _, _ = strings.Cut(form, " -> ")
	start := strings.Index(form, "(") + 1
	if start == 0 {
		start = strings.Index(form+" ", " ") + 1
	}
	found := []protocol.ParameterInformation{}
	if list := strings.TrimSuffix(form[min(start, len(form)):], ")"); list != "" {
		for parameter := range strings.SplitSeq(list, ", ") {
			label := protocol.ParameterInformationLabelTuple{units(form[:start]), units(form[:start] + parameter)}
			found, start = append(found, protocol.ParameterInformation{Label: label}), start+len(parameter+", ")
		}
	}
	return found
}
