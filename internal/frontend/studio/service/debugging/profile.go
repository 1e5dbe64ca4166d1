package debugging

import (
	"context"
	"errors"
	"strings"

	"kocka/inspect"
	"kocka/internal/debug/debugger"
	"kocka/internal/debug/profile"
	"kocka/internal/frontend/studio/service"
	"kocka/timeline"
	"kocka/vm"
)

// frames runs from the start of From to that of To.
type frames struct {
	From uint64 `json:"from"`
	To   uint64 `json:"to"`
}

// cost is the cycles of a routine or a line: its own, and those with what it calls.
type cost struct {
	// Name is a routine's name, or a line's text.
	Name    string         `json:"name"`
	Place   *service.Place `json:"place"`
	Library bool           `json:"library"`
	Own     uint64         `json:"own"`
	All     uint64         `json:"all"`
	Count   uint64         `json:"count"`
}

type profileResult struct {
	// Frames is fewer than were asked for if the call was cancelled.
	Frames   uint64 `json:"frames"`
	Overruns uint64 `json:"overruns"`
	Cycles   uint64 `json:"cycles"`
	Budget   uint64 `json:"budget"`
	Routines []cost `json:"routines"`
	Lines    []cost `json:"lines"`
}

func (d *state) profile(ctx context.Context, s *debugger.Session, p frames) (profileResult, error) {
	if !isStopped(s) {
		return profileResult{}, errors.New("pause the game to see its profile")
	}
	last := timeline.FrameStart(p.To)
	if end := s.Timeline.End(); end.Before(last) {
		last = end
	}
	var counted *profile.Profile
	s.Look([]timeline.Position{timeline.FrameStart(p.From)}, func(*vm.Machine) {
		counted = profile.Run(ctx, s.Timeline, last)
		s.Timeline.Keep = timeline.KeepHistory
	})
	result := profileResult{Frames: counted.Frames, Overruns: counted.Overruns, Cycles: counted.Cycles, Budget: counted.Budget}
	costOf := func(name string, t profile.Total) cost {
		return cost{name, d.console.PlaceOf(s, t.Addr), s.InLibrary(t.Addr), t.Own, t.All, t.Count}
	}
	for _, total := range counted.Procs() {
		result.Routines = append(result.Routines, costOf(total.Name, total))
	}
	for _, total := range counted.Lines() {
		result.Lines = append(result.Lines, costOf(strings.TrimSpace(inspect.Statement(s.Cartridge, total.Addr)), total))
	}
	return result, nil
}
