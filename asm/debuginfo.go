package asm

import (
	"slices"

	"kocka/cart"
	"kocka/vm/isa"
)

// describer fills in a cartridge's debug information.
type describer struct {
	*assembler
	debug   *cart.Debug
	typeIDs map[*dataType]cart.TypeID
	named   map[string]bool
}

func (a *assembler) describe() {
	d := describer{a, a.cart.Debug, map[*dataType]cart.TypeID{}, make(map[string]bool, len(a.symbols))}
	d.debug.Symbols = make([]cart.Symbol, 0, len(a.own.list))
	for _, file := range a.files {
		d.debug.Files = append(d.debug.Files, cart.File{Name: file.name, Text: file.Text, Library: file.library})
	}
	d.debug.Lines = make([]cart.Line, len(a.code))
	for i, in := range a.code {
		origin := in.at.pos()
		d.debug.Lines[i] = cart.Line{Pos: origin, Origin: origin, Starts: in.starts}
		if in.at.scope.use != nil {
			d.debug.Lines[i].Pos = in.at.outermost().pos()
		}
	}
	for _, s := range a.routines {
		if s.kept && s.kind == symbolChunk {
			d.chunk(s)
		} else if s.kept {
			d.proc(s)
		}
	}
	// The cartridge's names go first, as they hide the library's.
	for _, s := range a.defines.list {
		d.symbol(s, "")
	}
	for _, t := range []*table{&a.own, &a.library} {
		for _, s := range t.list {
			d.symbol(s, "")
		}
	}
}

func (d *describer) proc(s *symbol) {
	r, first := s.routine, isa.CodeAddr(s.address)
	proc := cart.Proc{Name: s.name, First: first, Last: first + isa.CodeAddr(r.size-1), Body: r.body, Saved: r.saved}
	for _, local := range r.locals {
		if local.first <= local.last {
			proc.Locals = append(proc.Locals, cart.Local{
				Name: local.name, Reg: local.reg, Type: d.typeID(local.typ), Param: local.param, First: local.first, Last: local.last,
			})
		}
	}
	d.debug.Procs = append(d.debug.Procs, proc)
	if s.kind == symbolTest {
		d.program.Tests = append(d.program.Tests, Test{s.node.Name.Text, first, s.at.outermost().pos()})
	}
}

// chunk describes the code from each top-level label to the next as a proc.
func (d *describer) chunk(s *symbol) {
	labels := slices.DeleteFunc(slices.Clone(s.routine.labels), func(label *symbol) bool { return label.private })
	for i, label := range labels {
		end := s.routine.size
		if i+1 < len(labels) {
			end = labels[i+1].offset
		}
		if first := isa.CodeAddr(s.address + label.offset); end > label.offset {
			d.debug.Procs = append(d.debug.Procs, cart.Proc{Name: label.name, First: first, Last: isa.CodeAddr(s.address + end - 1), Body: first})
		}
	}
}

// symbol describes a name, and then those that are local to it.
func (d *describer) symbol(s *symbol, owner string) {
	name, home := s.name, s
	if owner != "" && !isLocalLabel(name) {
		name = owner + "." + name
	} else {
		name = owner + name
	}
	if s.kind == symbolCodeLabel || s.kind == symbolDataLabel {
		home = s.owner
	}
	if s.kind == symbolStruct && !s.inLibrary() {
		d.typeID(s.typ)
	}
	described := cart.Symbol{Name: name}
	switch {
	case d.named[name] || s.kind == symbolLocal || s.kind == symbolStruct || s.kind == symbolMacro:
		return
	case s.kind == symbolConst:
		if s.state != done || !s.value.isNumber() {
			return
		}
		described.Value = s.value.n
	case !home.kept:
		return
	default:
		described.Kind, described.Value = debugKind(s), d.addressOf(s).n
		if described.InMemory() {
			described.Type = d.typeID(s.typ)
		}
	}
	d.named[name], d.debug.Symbols = true, append(d.debug.Symbols, described)
	if s.labels != nil {
		for _, inner := range s.labels.list {
			d.symbol(inner, name)
		}
	}
}

func debugKind(s *symbol) cart.SymbolKind {
	switch {
	case s.isCode():
		return cart.SymbolCode
	case s.kind == symbolVar:
		return cart.SymbolVar
	case s.kind == symbolSave:
		return cart.SymbolSave
	case s.kind == symbolAsset:
		return cart.SymbolAsset
	case s.kind == symbolDataLabel && s.owner.kind == symbolAsset:
		return cart.SymbolConst
	}
	return cart.SymbolData
}

func (d *describer) typeID(t *dataType) cart.TypeID {
	if t == nil {
		return cart.Word
	} else if t.isNumber() {
		return t.id
	} else if id, listed := d.typeIDs[t]; listed {
		return id
	}
	described := cart.Type{Kind: t.kind, Name: t.name, Size: t.size, Len: t.length}
	if t.isArray() {
		described.Elem = d.typeID(t.elem)
	} else {
		for _, field := range t.fields.list {
			described.Fields = append(described.Fields, cart.Field{Name: field.name, Offset: field.offset, Type: d.typeID(field.typ)})
		}
	}
	d.typeIDs[t] = cart.FirstDefinedType + cart.TypeID(len(d.debug.Types))
	d.debug.Types = append(d.debug.Types, described)
	return d.typeIDs[t]
}
