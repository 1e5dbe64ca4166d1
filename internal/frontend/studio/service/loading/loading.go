// Package loading writes the lines that load a new picture, map or sound into a project's source.
package loading

import (
	"context"
	"maps"
	"slices"
	"testing/fstest"

	"kocka/internal/frontend/studio/service"
	"kocka/internal/toolchain/project"
	"kocka/internal/toolchain/syntax"
)

// Register adds loading.survey and loading.add.
func Register(e *service.Engine) {
	service.Handle(e, "loading.survey", func(context.Context, service.None) (Survey, error) {
		return survey(e.Files.Snapshot(), e.Options()), nil
	})
	service.Handle(e, "loading.add", func(_ context.Context, lines Lines) (Edits, error) {
		return add(e.Files.Snapshot(), lines)
	})
}

type source struct {
	path string
	*syntax.File
}

// sourcesOf parses a project's sources, the main file first.
func sourcesOf(files fstest.MapFS) (sources []source) {
	for _, path := range slices.Sorted(maps.Keys(files)) {
		if !project.IsSource(path) {
			continue
		}
		parsed := source{path, syntax.Parse(string(files[path].Data))}
		if path == project.MainFile {
			sources = slices.Insert(sources, 0, parsed)
		} else {
			sources = append(sources, parsed)
		}
	}
	return sources
}
