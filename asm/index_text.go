package asm

import (
	"fmt"
	"slices"
	"strings"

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
		constEnd:      "the first address after the constant data",
		constSum:      "the sum of the constant bytes, modulo 65,536",
		constPlaceSum: "the sum of each constant byte times its address, modulo 65,535",
		testingName:   "1 in a build for kocka test, and otherwise 0",
	}[name]
}

// docComment returns the comment lines above a definition, or else the comment beside it.
func docComment(file *sourceFile, s *symbol) string {
	if s.kind == symbolArgument || s.kind == symbolLocal && s.node.Kind == syntax.Proc {
		return ""
	}
	const longest = 40
	var lines []string
	line := file.Line(s.at.span.Start)
	for above := line - 1; above >= 1 && len(lines) < longest; above-- {
		text, isComment := strings.CutPrefix(strings.TrimSpace(file.Source(file.LineSpan(above))), ";")
		if !isComment {
			break
		}
		lines = append(lines, strings.TrimPrefix(text, " "))
	}
	next, _ := slices.BinarySearchFunc(file.Comments, s.at.span.Start, func(c syntax.Span, at int32) int { return int(c.Start - at) })
	if next < len(file.Comments) && file.Line(file.Comments[next].Start) == line {
		return strings.TrimSpace(file.Source(file.Comments[next])[1:])
	}
	slices.Reverse(lines)
	return strings.Join(lines, "\n")
}

func (x *Index) signature(s *symbol) string {
	typed := s.name
	if s.typ != nil {
		typed += ": " + s.typ.String()
	}
	switch s.kind {
	case symbolConst, symbolSum:
		if v := s.value; v.kind == text {
			return fmt.Sprintf("const %s = %.200q", s.name, v.literal.Name.Text)
		} else if varies := s.private && s.node == nil; v.isNumber() && !varies && x.a.known(&v) {
			return fmt.Sprintf("const %s = %d", s.name, v.n)
		}
		return "const " + s.name
	case symbolProc, symbolMacro:
		var params []string
		for _, param := range s.node.Decls {
			text := param.Name.Text
			if param.Type != nil {
				text += ": " + s.node.place(param.Type.Span).quote()
			}
			params = append(params, text)
		}
		return fmt.Sprintf("%s %s(%s)", s.node.keyword(), s.name, strings.Join(params, ", "))
	case symbolStruct, symbolAsset:
		return s.node.keyword() + " " + s.name
	case symbolVar, symbolSave, symbolData:
		return s.node.keyword() + " " + typed
	case symbolLocal:
		return "local " + typed
	case symbolCodeLabel:
		return s.name + ":"
	}
	return typed
}

func (x *Index) facts(s *symbol) string {
	placed := x.a.phase == emitting && (s.kept || s.owner != nil && s.owner.kept)
	switch {
	case s.kind == symbolConst && s.value.isNumber() && s.value.n > 9 && x.a.known(&s.value):
		return fmt.Sprintf("0x%X", s.value.n)
	case s.kind == symbolArgument:
		return "a parameter of macro " + s.at.scope.use.macro.name
	case s.kind == symbolLocal && s.reg != 0 && s.at.scope.use == nil:
		return "in " + s.reg.String()
	case s.kind == symbolProc && s.routine.size > 0:
		facts := count(s.routine.size, "instruction")
		if s.routine.saved != 0 {
			facts += "; saves " + s.routine.saved.String()
		}
		return facts
	case s.typ == nil || s.kind == symbolLocal:
		return ""
	case s.kind == symbolField:
		return fmt.Sprintf("%s at offset %d", count(s.typ.size, "byte"), s.offset)
	case placed && s.kind != symbolAsset && s.kind != symbolStruct:
		return fmt.Sprintf("%s at 0x%04X", count(s.typ.size, "byte"), x.a.addressOf(s).n)
	}
	return count(s.typ.size, "byte")
}
