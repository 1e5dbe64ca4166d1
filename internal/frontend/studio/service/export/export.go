// Package export makes the files that `kocka build` and `kocka export` would make of the project.
package export

import (
	"context"

	"kocka/asm"
	"kocka/cart"
	"kocka/internal/frontend/studio/service"
	"kocka/internal/frontend/web/blank"
	"kocka/internal/toolchain/project"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

// Params has, as its bytes, the player's blank page. Without one, the result is a cartridge.
type Params struct {
	service.Payload
	// Strip leaves out the debug information, and so the source.
	Strip bool `json:"strip"`
}

// Result has the file as its bytes, or else the build's first error.
type Result struct {
	service.Payload
	Error *Error `json:"error,omitzero"`
}

// Error is why a project does not build.
type Error struct {
	Place   service.Place `json:"place"`
	Message string        `json:"message"`
}

// Register adds export.file.
func Register(e *service.Engine) {
	service.Handle(e, "export.file", func(_ context.Context, p Params) (result Result, err error) {
		c, diagnostics := asm.Assemble(e.Files.Snapshot(), project.MainFile, e.Options())
		if c == nil {
			first := service.FirstError(diagnostics)
			return Result{Error: &Error{service.PlaceOf(first.Location), first.Message}}, nil
		}
		result.Bytes, err = encode(c, p)
		return result, err
	})
}

func encode(c *cart.Cartridge, p Params) ([]byte, error) {
	if p.Strip {
		c = c.Stripped()
	}
	if len(p.Bytes) == 0 {
		return cart.Encode(c)
	}
	recording, err := (&timeline.Recording{Cartridge: c, Boot: vm.Boot{Clock: isa.DefaultClock}}).Encode()
	return blank.Game{Title: c.Title, Recording: recording, RandomSeed: true, SaveName: c.ID}.Fill(p.Bytes), err
}
