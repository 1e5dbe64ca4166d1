// Package sound serves the studio's Sound pane. It reads and writes sound files,
// and plays their songs and effects on consoles of its own.
package sound

import (
	"context"
	_ "embed"
	"fmt"

	"kocka/internal/frontend/studio/service"
	"kocka/internal/toolchain/assets/sound"
	"kocka/internal/toolchain/syntax"
)

//go:embed new.ksound
var newFile string

// Register adds the methods that start with "sound.".
func Register(e *service.Engine) {
	service.Handle(e, "sound.read", func(_ context.Context, p service.Payload) (Reading, error) { return read(string(p.Bytes)), nil })
	service.Handle(e, "sound.template", func(context.Context, service.None) (Reading, error) { return read(newFile), nil })
	service.Handle(e, "sound.write", write)
	service.Handle(e, "sound.outline", outline)
	new(channels).register(e)
}

// Reading is a file, or else its mistakes.
type Reading struct {
	File     *sound.File `json:"file,omitzero"`
	Problems []Problem   `json:"problems"`
}

// Problem is a mistake in a file.
type Problem struct {
	Line    int    `json:"line"`
	Message string `json:"message"`
}

func read(text string) Reading {
	file, mistakes := sound.Parse(text)
	r := Reading{File: file}
	for _, mistake := range mistakes {
		r.Problems = append(r.Problems, Problem{syntax.Plain(text).Line(mistake.Start), mistake.Message})
	}
	return r
}

// write refuses a file that could not be read again.
func write(_ context.Context, file sound.File) (service.Payload, error) {
	text := file.Text()
	if _, mistakes := sound.Parse(text); len(mistakes) > 0 {
		return service.Payload{}, fmt.Errorf("that change was not made, because %s", mistakes[0].Message)
	}
	return service.Payload{Bytes: []byte(text)}, nil
}
