package cart

import (
	"fmt"
	"slices"

	"kocka/vm/isa"
)

// MaxTypeDepth bounds how deeply arrays and structs nest.
const MaxTypeDepth = 256

func (d *Debug) validate(c *Cartridge) error {
	if len(d.Lines) != len(c.Code) {
		return fmt.Errorf("it has %d lines for %d instructions", len(d.Lines), len(c.Code))
	}
	for i, line := range d.Lines {
		if !d.validPos(line.Pos) || !d.validPos(line.Origin) {
			return fmt.Errorf("instruction %d comes from a line that does not exist", i+1)
		}
	}
	if err := d.validateTypes(); err != nil {
		return err
	}
	var previous isa.CodeAddr
	for _, proc := range d.Procs {
		if proc.First <= previous || proc.Last < proc.First || !c.HasCode(proc.Last) ||
			proc.Body < proc.First || proc.Body > proc.Last || proc.Saved&^isa.Pushable != 0 {
			return fmt.Errorf("proc %.40q lies outside the code, or over another", proc.Name)
		}
		previous = proc.Last
		if slices.ContainsFunc(proc.Results, func(id TypeID) bool { return !d.validType(id) }) {
			return fmt.Errorf("proc %.40q has a result of an unknown type", proc.Name)
		}
		if proc.Func != nil && !d.validFunc(proc) {
			return fmt.Errorf("func %.40q has an impossible frame", proc.Name)
		}
		for _, local := range proc.Locals {
			if local.Reg >= isa.NumRegs || !d.validType(local.Type) {
				return fmt.Errorf("local %.40q has no such register or type", local.Name)
			}
		}
	}
	for _, symbol := range d.Symbols {
		if !d.validSymbol(c, symbol) {
			return fmt.Errorf("symbol %.40q names something that does not exist", symbol.Name)
		}
	}
	for _, b := range d.Bindings {
		if b.Symbol < 0 || b.Symbol >= len(d.Symbols) || b.First > b.Last || !c.HasCode(b.First) || !c.HasCode(b.Last) {
			return fmt.Errorf("name %.40q is bound to no symbol, or outside the code", b.Name)
		}
	}
	return nil
}

func (d *Debug) validPos(pos Pos) bool {
	return pos.File >= 0 && pos.File < len(d.Files) && pos.Line >= 1 && pos.Line <= len(d.Files[pos.File].Text)+1
}

func (d *Debug) validType(id TypeID) bool {
	return int64(id) < int64(FirstDefinedType)+int64(len(d.Types))
}

func (d *Debug) validSymbol(c *Cartridge, symbol Symbol) bool {
	switch {
	case symbol.Kind >= numSymbolKinds || !d.validType(symbol.Type):
		return false
	case symbol.InMemory():
		return symbol.Value >= int64(isa.DataStart) && symbol.Value <= int64(isa.PortsStart)-int64(d.Type(symbol.Type).Size)
	case symbol.Kind == SymbolAsset:
		return symbol.Value >= 0 && symbol.Value < int64(len(c.Assets))
	case symbol.Kind == SymbolCode:
		return symbol.Value >= 1 && symbol.Value <= int64(len(c.Code))+1
	}
	return true
}

// validateTypes also bounds the work of showing a value: parts never overlap,
// and an empty part has no parts of its own.
func (d *Debug) validateTypes() error {
	depths := make([]int, int(FirstDefinedType)+len(d.Types))
	for i, t := range d.Types {
		id := FirstDefinedType + TypeID(i)
		valid := t.Size >= 0 && t.Size <= isa.MemorySize
		switch t.Kind {
		case KindArray:
			valid = valid && t.Elem < id && t.Fields == nil && t.Len >= 0 && t.Len <= t.Size && t.Len*d.Type(t.Elem).Size == t.Size
			if valid {
				depths[id] = depths[t.Elem] + 1
			}
		case KindStruct:
			end := 0
			for _, field := range t.Fields {
				valid = valid && field.Type < id && field.Offset >= end && t.Size > 0
				if !valid {
					break
				}
				end = field.Offset + d.Type(field.Type).Size
				depths[id] = max(depths[id], depths[field.Type]+1)
			}
			valid = valid && end <= t.Size && len(t.Fields) <= t.Size
		case KindPool:
			valid = valid && t.Elem < id && t.Fields == nil && t.Len >= 0 && t.Len <= t.Size && d.PoolLayout(t).Size == t.Size
			if valid {
				depths[id] = depths[t.Elem] + 1
			}
		case KindRef:
			// Only a struct has a name of its own, which ends the name of a type that refers to itself.
			valid = t.Size == 2 && t.Fields == nil && d.validType(t.Elem) && (t.Elem < id || d.Type(t.Elem).Kind == KindStruct)
		default:
			valid = slices.ContainsFunc([]Type{SLongType, RealType, CodeType}, func(known Type) bool {
				return t.Kind == known.Kind && t.Size == known.Size && slices.Equal(t.Fields, known.Fields)
			})
		}
		if !valid || depths[id] > MaxTypeDepth {
			return fmt.Errorf("type %d (%.40q) has an impossible layout", id, t.Name)
		}
	}
	return nil
}
