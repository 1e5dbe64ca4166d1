package link

import (
	"slices"

	"kocka/cart"
	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/ir"
	"kocka/vm/isa"
)

// How much later each thing lies in a twin. The three differ, so that a word's shift tells its kind.
const (
	DataShift  = 16
	AssetShift = 1
	CodeShift  = 3
)

// Twin links a program again, with padding before its data, its assets and its
// code. It returns nil if there is no room for that, or an assertion forbids it.
func Twin(p *ir.Program) *cart.Cartridge {
	at := diag.Place{File: p.Files[0]}
	storage := func(size int) *ir.Object { return &ir.Object{At: at, Size: size} }
	nop := &ir.Instr{Op: isa.Nop, Origin: ir.Origin{At: at}}
	nops := &ir.Routine{Object: &ir.Object{Kind: ir.Chunk, At: at}, Code: slices.Repeat([]*ir.Instr{nop}, CodeShift)}

	padded := *p
	padded.Data = slices.Concat([]*ir.Object{storage(DataShift)}, p.Data)
	padded.Assets = slices.Concat(slices.Repeat([]*ir.Object{storage(1)}, AssetShift), p.Assets)
	padded.Routines = slices.Concat([]*ir.Routine{nops}, p.Routines)
	var report diag.Reporter
	if image := Link(&padded, &report); report.Errors == 0 {
		return image.Cartridge
	}
	return nil
}
