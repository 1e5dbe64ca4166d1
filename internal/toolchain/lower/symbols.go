package lower

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"kocka/cart"
	"kocka/internal/toolchain/check"
	"kocka/internal/toolchain/ir"
	"kocka/internal/toolchain/numbers"
)

// describer gives a program its symbols and types, for debug information.
type describer struct {
	program *ir.Program
	reached map[*check.Symbol]bool
	typeIDs map[*check.Type]cart.TypeID
	scopes  map[*check.Table]*ir.Scope
	// names holds each described symbol's name, and uses counts how often a name was wanted.
	names map[*check.Symbol]string
	uses  map[string]int
}

func newDescriber(program *ir.Program, reached map[*check.Symbol]bool) *describer {
	return &describer{program, reached, map[*check.Type]cart.TypeID{}, map[*check.Table]*ir.Scope{}, map[*check.Symbol]string{}, map[string]int{}}
}

// around returns the scope in which a scope's lines were written or, for those of a macro, used.
func around(sc *check.Scope) *check.Scope {
	if sc.Parent != nil && sc.Use != sc.Parent.Use {
		return sc.Use.User
	}
	return sc.Parent
}

// scope returns the scope that debug information knows for some lines.
func (d *describer) scope(sc *check.Scope) *ir.Scope {
	if sc == nil {
		return nil
	}
	if d.scopes[sc.Table] == nil {
		d.scopes[sc.Table] = &ir.Scope{Parent: d.scope(around(sc))}
	}
	return d.scopes[sc.Table]
}

func (d *describer) describe(c *check.Checker, declared []*check.Symbol) {
	// The cartridge's names go first, as they hide the library's.
	for _, s := range slices.Concat(c.Defines.List, c.Own.List, c.Library.List) {
		d.visible(s, s.Name)
	}
	for _, s := range declared {
		if s.InMemory() && d.reached[s] && d.names[s] == "" {
			d.hidden(s)
		}
	}
	// Constants come last, so that they never change a variable's name.
	for _, s := range declared {
		if d.isNumber(s) && d.names[s] == "" && s.Home != nil && d.scopes[s.Home.Table] != nil {
			d.hidden(s)
		}
	}
}

// isNumber reports whether a symbol is a constant whose number is known.
func (d *describer) isNumber(s *check.Symbol) bool {
	return s.Kind == check.SymbolConst && s.State == check.Done && (s.Value.IsNumber() || holdsReal(s)) && (!s.Value.IsLate() || d.reached[s])
}

// figures describes what source can ask about an asset, as constants that are named as it asks.
func (d *describer) figures(s *check.Symbol, name string) {
	figure := func(name string, n int) {
		if d.uses[name] == 0 {
			d.uses[name] = 1
			d.program.Symbols = append(d.program.Symbols, ir.Symbol{Name: name, Value: ir.Const{N: int64(n)}})
		}
	}
	figure("sizeof("+name+")", s.Type.Size)
	if s.Type.IsArray() {
		figure("len("+name+")", s.Type.Len)
	}
	if s.Asset != nil && s.Asset.Size.X != 0 {
		figure(name+".width", s.Asset.Size.X)
		figure(name+".height", s.Asset.Size.Y)
	}
}

// visible describes a symbol that its name finds, and then those that are local to it.
func (d *describer) visible(s *check.Symbol, name string) {
	home := s
	if s.Kind == check.SymbolCodeLabel || s.Kind == check.SymbolDataLabel {
		home = s.Owner
	}
	switch {
	case s.Kind == check.SymbolStruct && !s.At.InLibrary():
		d.typeID(s.Type)
		return
	case d.uses[name] > 0:
		return
	case s.Kind == check.SymbolConst:
		if !d.isNumber(s) {
			return
		}
	case s.IsSoundFile():
		for _, sound := range s.Sounds() {
			d.visible(sound, name+sound.Name)
		}
		return
	case s.Kind == check.SymbolAsset && s.Type != nil && (d.reached[s] || !s.At.InLibrary()):
		d.figures(s, name)
		if !d.reached[s] {
			return
		}
	case s.Object == nil || !d.reached[home]:
		return
	}
	d.add(s, name)
	for _, inner := range s.Labels.All() {
		plain, isLabel := strings.CutPrefix(inner.Name, ".")
		if rival := s.Labels.Find(plain); !isLabel || rival == nil || !rival.InMemory() {
			d.visible(inner, name+"."+plain)
		}
	}
}

// hidden describes a variable, data or a constant that only some lines can name, and binds its name there.
func (d *describer) hidden(s *check.Symbol) {
	wanted := pathOf(s.Home) + s.Name
	name := wanted
	for d.uses[name] > 0 {
		d.uses[wanted]++
		name = fmt.Sprintf("%s_%d", wanted, d.uses[wanted])
	}
	scope := d.scope(s.Home)
	scope.Bindings = append(scope.Bindings, cart.Binding{Name: s.Name, Symbol: len(d.program.Symbols)})
	d.add(s, name)
}

var notInName = regexp.MustCompile(`[^\pL\pM0-9_]+`)

// pathOf returns the prefix of a scope's names. It has no line numbers in it, so
// that an edit elsewhere does not change it.
func pathOf(sc *check.Scope) string {
	switch {
	case sc.Parent == nil && sc.File.Library:
		return "library."
	case sc.Parent == nil:
		return ""
	case sc.Use != sc.Parent.Use:
		// The line as it is written, whose arguments tell one use from another.
		line := sc.Use.At.File.Source(sc.Use.At.Span)
		return pathOf(sc.Use.User) + fmt.Sprintf("%.60s.", strings.Trim(notInName.ReplaceAllString(line, "_"), "_"))
	case sc.Owner != nil && sc.Owner.Labels == sc.Table:
		return pathOf(sc.Owner.Home) + notInName.ReplaceAllString(strings.TrimSuffix(sc.Owner.Name, `"`), "_") + "."
	}
	return strings.TrimSuffix(pathOf(sc.Parent), "block.") + "block."
}

func (d *describer) add(s *check.Symbol, name string) {
	described := ir.Symbol{Name: name, Value: s.Value.Const}
	if s.Object != nil {
		described.Kind, described.Value = debugKind(s), s.Object.Address(s.At)
	}
	if (cart.Symbol{Kind: described.Kind}).InMemory() {
		described.Type = d.typeID(s.Type)
	}
	if holdsReal(s) {
		described.Value.N, _ = numbers.Constant{Real: s.Value.Real}.Fixed()
		described.Type = d.typeID(check.RealType)
	}
	d.names[s], d.uses[name] = name, 1
	d.program.Symbols = append(d.program.Symbols, described)
}

// holdsReal reports whether a symbol is a constant that fits a real.
func holdsReal(s *check.Symbol) bool {
	if s.Value.Kind != check.Fraction {
		return false
	}
	_, fits := numbers.Constant{Real: s.Value.Real}.Fixed()
	return fits
}

func debugKind(s *check.Symbol) cart.SymbolKind {
	switch {
	case s.IsCode():
		return cart.SymbolCode
	case s.Kind == check.SymbolVar:
		return cart.SymbolVar
	case s.Kind == check.SymbolSave:
		return cart.SymbolSave
	case s.Kind == check.SymbolAsset:
		return cart.SymbolAsset
	case s.Kind == check.SymbolDataLabel && s.Owner.Kind == check.SymbolAsset:
		return cart.SymbolConst
	}
	return cart.SymbolData
}

// typeID returns the number that debug information has for a type.
func (d *describer) typeID(t *check.Type) cart.TypeID {
	if t == nil || t == check.WordType {
		return cart.Word
	} else if t.Id != 0 {
		return t.Id
	} else if id, listed := d.typeIDs[t]; listed {
		return id
	}
	described := cart.Type{Kind: t.Kind, Name: t.Name, Size: t.Size, Len: t.Len}
	if t.IsRef() && t.Elem != nil && t.Elem.Kind == cart.KindStruct {
		// The struct may hold this reference, and so comes after it.
		id := d.addType(t, cart.Type{Kind: t.Kind, Size: t.Size})
		target := d.typeID(t.Elem)
		d.program.Types[id-cart.FirstDefinedType].Elem = target
		return id
	}
	if t.Fields == nil && t != check.CodeType {
		described.Name, described.Elem = "", d.typeID(t.Elem)
	}
	for _, field := range t.Fields.All() {
		described.Fields = append(described.Fields, cart.Field{Name: field.Name, Offset: field.Offset, Type: d.typeID(field.Type)})
	}
	return d.addType(t, described)
}

// addType lists a type, unless describing its parts has done so.
func (d *describer) addType(t *check.Type, described cart.Type) cart.TypeID {
	if _, listed := d.typeIDs[t]; !listed {
		d.typeIDs[t] = cart.FirstDefinedType + cart.TypeID(len(d.program.Types))
		d.program.Types = append(d.program.Types, described)
	}
	return d.typeIDs[t]
}
