// Package build assembles the project for the running game.
package build

import (
	"context"
	"slices"
	"testing/fstest"

	"kocka/asm"
	"kocka/cart"
	"kocka/internal/frontend/studio/service"
	"kocka/internal/toolchain/project"
)

// Diagnostic is an error or a warning.
type Diagnostic struct {
	Place    service.Place `json:"place"`
	Severity string        `json:"severity"`
	Message  string        `json:"message"`
}

// Result is one build. Its bytes are the cartridge, unless there are errors.
type Result struct {
	service.Payload
	Diagnostics []Diagnostic `json:"diagnostics"`
	// Inputs are the paths that the build read or looked for.
	Inputs []string `json:"inputs"`
}

type builder struct {
	options asm.Options
	// lastTwin is that of the last good build, or nil.
	lastTwin *cart.Cartridge
}

// Register adds build.run, and build.twin, which gives the twin of the last good build: a reload needs
// that only when the next build comes. The page asks for it before it starts that build.
func Register(e *service.Engine) {
	b := builder{options: e.Options()}
	service.Handle(e, "build.run", func(context.Context, service.None) (Result, error) { return b.run(e.Files.Snapshot()) })
	service.Handle(e, "build.twin", func(context.Context, service.None) (service.Payload, error) { return b.twin() })
}

func (b *builder) run(files fstest.MapFS) (result Result, err error) {
	b.options.Twin = true
	program := asm.Build(files, project.MainFile, b.options)
	result.Inputs = slices.Compact(slices.Sorted(slices.Values(program.Inputs)))
	for _, d := range program.Diagnostics {
		result.Diagnostics = append(result.Diagnostics, Diagnostic{service.PlaceOf(d.Location), d.Severity.String(), d.Message})
	}
	if program.Cartridge != nil {
		b.lastTwin = program.Twin
		result.Bytes, err = cart.Encode(program.Cartridge)
	}
	return result, err
}

// twin has no bytes if the cartridge has no room for one.
func (b *builder) twin() (twin service.Payload, err error) {
	if b.lastTwin != nil {
		twin.Bytes, err = cart.Encode(b.lastTwin)
	}
	return twin, err
}
