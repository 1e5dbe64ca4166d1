package index

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"kocka/internal/toolchain/check"
	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/ir"
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

func builtinMeaning(name string) string {
	for _, builtin := range isa.Names {
		if builtin.Name == name {
			return builtin.Meaning
		}
	}
	return map[string]string{
		ir.ConstEnd.Name:      "the first address after the constant data",
		ir.ConstSum.Name:      "the sum of the constant bytes, modulo 65,536",
		ir.ConstPlaceSum.Name: "the sum of each constant byte times its address, modulo 65,535",
		check.TestingName:     "1 in a build for kocka test, and otherwise 0",
	}[name]
}

// docComment returns the comment lines above a definition, or else the comment beside it.
func docComment(file *diag.File, s *check.Symbol) string {
	if s.Kind == check.SymbolArgument || s.Kind == check.SymbolLocal && s.Node.Kind == syntax.Proc {
		return ""
	}
	const longest = 40
	var lines []string
	line := file.Line(s.At.Span.Start)
	for above := line - 1; above >= 1 && len(lines) < longest; above-- {
		text, isComment := strings.CutPrefix(strings.TrimSpace(file.Source(file.LineSpan(above))), ";")
		if !isComment {
			break
		}
		lines = append(lines, strings.TrimPrefix(text, " "))
	}
	next, _ := slices.BinarySearchFunc(file.Comments, s.At.Span.Start, func(c syntax.Span, at int32) int { return int(c.Start - at) })
	if next < len(file.Comments) && file.Line(file.Comments[next].Start) == line {
		return strings.TrimSpace(file.Source(file.Comments[next])[1:])
	}
	slices.Reverse(lines)
	return strings.Join(lines, "\n")
}

func (x *Index) signature(s *check.Symbol) string {
	if s.IsSound() && s.Type.IsArray() {
		return "effect " + s.Object.Name
	} else if s.IsSound() {
		return "song " + s.Object.Name
	}
	typed := s.Name
	if t := cmp.Or(x.localTypes[s], s.Type); t != nil {
		typed += ": " + t.String()
	}
	switch s.Kind {
	case check.SymbolConst, check.SymbolSum:
		if v := s.Value; v.Kind == check.Text {
			return fmt.Sprintf("const %s = %.200q", s.Name, v.Literal.Name.Text)
		} else if constant, known := v.Constant(); known && constant.Real != nil {
			return fmt.Sprintf("const %s = %s", s.Name, constant)
		} else if n, known := x.number(v); known && !(s.Private && s.Node == nil) {
			return fmt.Sprintf("const %s = %d", s.Name, n)
		}
		return "const " + s.Name
	case check.SymbolProc, check.SymbolMacro:
		var params []string
		for _, param := range s.Node.Decls {
			text := param.Name.Text
			if param.Type != nil {
				text += ": " + s.Node.Place(param.Type.Span).Quote()
			}
			params = append(params, text)
		}
		head, separator := fmt.Sprintf("%s %s(%s)", s.Node.Keyword(), s.Name, strings.Join(params, ", ")), " -> "
		for _, result := range s.Node.Results {
			head, separator = head+separator+s.Node.Place(result.Span).Quote(), ", "
		}
		return head
	case check.SymbolStruct, check.SymbolAsset:
		return s.Node.Keyword() + " " + s.Name
	case check.SymbolVar, check.SymbolSave, check.SymbolData:
		return s.Node.Keyword() + " " + typed
	case check.SymbolLocal:
		return "local " + typed
	case check.SymbolCodeLabel:
		return s.Name + ":"
	}
	return typed
}

// number returns a value that is a number, if the build came far enough to tell it.
func (x *Index) number(v check.Value) (n int64, known bool) {
	if v.IsLate() && x.image != nil {
		return x.image.Value(v.Const)
	}
	return v.N, v.IsNumber() && !v.IsLate()
}

func (x *Index) facts(s *check.Symbol) string {
	switch n, known := x.number(s.Value); {
	case s.Kind == check.SymbolConst && known && n > 9:
		return fmt.Sprintf("0x%X", n)
	case s.Kind == check.SymbolArgument:
		return "a parameter of macro " + s.At.Use.Macro
	case x.registers[s.Local] != 0 && s.At.Use == nil:
		return "in " + x.registers[s.Local].String()
	case x.routines[s.Object] != nil:
		r := x.routines[s.Object]
		facts := diag.Count(r.Size, "instruction")
		if r.Saved != 0 {
			facts += "; saves " + r.Saved.String()
		}
		return facts
	case s.Type == nil || s.Kind == check.SymbolLocal || s.IsSoundFile():
		return ""
	case s.IsSound():
		return diag.Count(len(s.Asset.Bytes), "byte")
	case s.Kind == check.SymbolField:
		return fmt.Sprintf("%s at offset %d", diag.Count(s.Type.Size, "byte"), s.Offset)
	case x.image != nil && s.Object != nil && s.Kind != check.SymbolAsset:
		if address, placed := x.image.Address(s.Object); placed {
			return fmt.Sprintf("%s at 0x%04X", diag.Count(s.Type.Size, "byte"), address)
		}
	}
	return diag.Count(s.Type.Size, "byte")
}
