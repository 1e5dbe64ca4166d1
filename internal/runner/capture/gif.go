package capture

import (
	"kocka/internal/files"
	"kocka/internal/runner"
	"kocka/internal/runner/gifs"
	"kocka/timeline"
	"kocka/vm"
)

type gifRecorder struct {
	*gifs.Writer
	draft *files.Draft
}

// GIF starts an animation in the console's exact colours that lasts as long as the run.
func GIF(path string) (runner.Output, error) {
	draft, err := files.Create(path)
	if err != nil {
		return nil, err
	}
	return gifRecorder{gifs.NewWriter(draft, vm.NewPrompts(vm.Labels{})), draft}, nil
}

func (g gifRecorder) Discard() { g.draft.Discard() }

func (g gifRecorder) Close() error {
	defer g.Discard()
	if err := g.Writer.Close(); err != nil {
		return err
	}
	return g.draft.Commit()
}

// GIFOf plays a recording, and writes what follows first as a GIF.
func GIFOf(recording *timeline.Recording, first timeline.Position, prompts *vm.Prompts, path string) error {
	draft, err := files.Create(path)
	if err != nil {
		return err
	}
	defer draft.Discard()
	if err := gifs.Write(draft, recording, first, prompts, func() {}); err != nil {
		return err
	}
	return draft.Commit()
}
