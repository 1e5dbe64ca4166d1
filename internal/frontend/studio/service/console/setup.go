package console

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"kocka/cart"
	"kocka/internal/frontend/studio/service"
	"kocka/timeline"
	"kocka/vm"
)

// setUp follows the lines above the loops in which a game stands. They have run, so a reload cannot show an edit to them.
type setUp struct {
	// source is that of the game's build, once it has been needed.
	source outline
	// ran holds the build in which a routine's set-up ran, if that has been edited since.
	ran map[string]outline
	// outdated is the first line that would now do something else, or nil.
	outdated *service.Place
	// played is set once a button or the debugger has changed the game, so that a restart would lose something.
	played bool
}

// after returns what holds once a console has gone on in another build.
func (s setUp) after(t *timeline.Timeline, to *cart.Cartridge) setUp {
	c := t.Machine.Cartridge()
	old := outlineOf(c, s.source)
	next := setUp{source: outlineOf(to, old), ran: map[string]outline{}, played: s.played || wasPlayed(t.Log())}
	for _, call := range slices.Backward(t.Machine.Backtrace()) {
		routine := c.Debug.ProcAt(call)
		at, _ := c.Debug.LineAt(call)
		if routine == nil || c.Debug.Files[at.File].Library {
			continue
		}
		if _, loop := old.split(routine.Name); len(loop) == 0 || at.Line < loop[0].line() {
			continue
		}
		ran, found := s.ran[routine.Name]
		if !found {
			ran = old
		}
		if place := firstChange(ran, next.source, routine.Name); place != nil {
			next.ran[routine.Name] = ran
			next.outdated = cmp.Or(next.outdated, place)
		}
	}
	return next
}

func wasPlayed(log *timeline.Log) bool {
	return len(log.Writes) > 0 || slices.ContainsFunc(log.Inputs, func(in timeline.Input) bool {
		return in.Pads != vm.Pads{} || in.Pointers[0].Buttons != 0
	})
}

// firstChange returns the first line of a routine's set-up that has been edited, or that uses something
// which has. What the loop uses too is left out, since an edit to that shows at once.
func firstChange(old, edited outline, routine string) *service.Place {
	before, oldLoop := old.split(routine)
	lines, loop := edited.split(routine)
	if len(loop) == 0 {
		return nil
	}
	usedByLoop := sync.OnceValue(func() map[string]bool {
		was, is := old.usedBy(oldLoop), edited.usedBy(loop)
		maps.Copy(is, was)
		return is
	})
	seen := map[string]bool{}
	for i, line := range lines {
		changed := i >= len(before) || line.code() != before[i].code()
		edited.reach(line, seen, func(name string) {
			changed = changed || !edited.definesAs(old, name) && !usedByLoop()[name]
		})
		if changed {
			return &service.Place{Path: line.path, Line: line.line()}
		}
	}
	if len(before) > len(lines) {
		return &service.Place{Path: loop[0].path, Line: loop[0].line()}
	}
	return nil
}
