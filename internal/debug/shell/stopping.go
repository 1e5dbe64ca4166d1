package shell

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"kocka/internal/debug/debugger"
	"kocka/vm"
)

func breakAt(temporary bool) func(*Shell, request) error {
	return func(sh *Shell, r request) error {
		place, condition, err := cutCondition(r.args)
		if err != nil {
			return err
		}
		p, err := sh.AddBreakpoint(place, condition)
		if err == nil {
			p.Temporary = temporary
			sh.say("%s", describe(p))
		}
		return err
	}
}

// AddBreakpoint takes a PLACE or "frame N", as the break command does.
func (sh *Shell) AddBreakpoint(place, condition string) (*debugger.Point, error) {
	if word, rest := cutWord(place); word == "frame" && rest != "" {
		frame, err := sh.number(rest, "the frame", 0, math.MaxInt64)
		if err != nil {
			return nil, err
		}
		return sh.BreakAtFrame(uint64(frame), condition)
	} else if place == "" {
		place = "*pc"
	}
	location, err := sh.Locate(place)
	if err != nil {
		return nil, err
	}
	return sh.BreakAt(location, condition)
}

// delveWays are the flags of Delve's watch.
var delveWays = map[string]vm.Access{"-w": vm.Write, "-r": vm.Read, "-rw": vm.Read | vm.Write}

func cutChanged(args string) (rest string, onChange bool) {
	if flag, rest := cutWord(args); flag == "-changed" || flag == "-c" {
		return rest, true
	}
	return args, false
}

func watchFor(usual vm.Access) func(*Shell, request) error {
	return func(sh *Shell, r request) error {
		subject, condition, err := cutCondition(r.args)
		if err != nil {
			return err
		}
		subject, onChange := cutChanged(subject)
		ways := usual
		if flag, rest := cutWord(subject); delveWays[flag] != 0 {
			subject, ways = rest, delveWays[flag]
		} else if flag == "-l" || flag == "-location" { // gdb's name for what every watchpoint here does
			subject = rest
		}
		place, err := sh.Scope().EvaluatePlace(subject)
		if err != nil {
			return err
		}
		p, err := sh.WatchPlace(sh.Scope(), place, ways, condition)
		if err == nil {
			p.OnChange = onChange
			sh.say("%s", describe(p))
		}
		return err
	}
}

func (sh *Shell) catch(r request) error {
	what, condition, err := cutCondition(r.args)
	if err == nil && !strings.HasPrefix(what, "uninit") {
		_, err = choose("event", what, []string{"uninit"})
	}
	if err != nil {
		return err
	}
	p, err := sh.CatchUnwrittenReads(condition)
	if err == nil {
		sh.say("%s", describe(p))
	}
	return err
}

func describe(p *debugger.Point) string {
	text := fmt.Sprintf("%s %d ", p.Noun(), p.ID)
	switch {
	case p.Kind == debugger.UnwrittenRead:
		text += "on "
	case p.Kind != debugger.Watch:
		text += "at "
	case p.OnChange:
		text += "on changes of "
	default:
		text += map[vm.Access]string{vm.Read: "on reads of ", vm.Write: "on writes to ", vm.Read | vm.Write: "on reads and writes of "}[p.Ways]
	}
	text += p.Subject
	if p.Condition != "" {
		text += " if " + p.Condition
	}
	if p.Temporary {
		text += ", once"
	}
	if p.Disabled {
		text += ", disabled"
	}
	return text
}

func (sh *Shell) listPoints(request) error {
	for _, p := range sh.Points() {
		sh.say("%s", describe(p))
	}
	if len(sh.Points()) == 0 {
		sh.say("There are no breakpoints or watchpoints.")
	}
	return nil
}

// chosenPoints returns the points with these numbers, or all if there are none.
func (sh *Shell) chosenPoints(ids string) (chosen []*debugger.Point, err error) {
	all := sh.Points()
	if ids == "" {
		return all, nil
	}
	for id := range strings.FieldsSeq(ids) {
		index := slices.IndexFunc(all, func(p *debugger.Point) bool { return strconv.Itoa(p.ID) == id })
		if index < 0 {
			return nil, fmt.Errorf("there is no point with the number %.80s; breakpoints lists them", id)
		}
		chosen = append(chosen, all[index])
	}
	return chosen, nil
}

func (sh *Shell) condition(r request) error {
	id, condition := cutWord(r.args)
	chosen, err := sh.chosenPoints(id)
	if err == nil {
		err = sh.SetCondition(chosen[0], strings.TrimPrefix(condition, "if "))
	}
	if err == nil {
		sh.say("%s", describe(chosen[0]))
	}
	return err
}

func (sh *Shell) delete(r request) error {
	chosen, err := sh.chosenPoints(r.args)
	sh.deletePoints(chosen)
	return err
}

func (sh *Shell) deletePoints(points []*debugger.Point) {
	for _, p := range points {
		sh.Delete(p)
		sh.say("%s %d is deleted.", p.Noun(), p.ID)
	}
}

// clear takes a place, as in gdb, or a point's number, as in Delve.
func (sh *Shell) clear(r request) error {
	if chosen, err := sh.chosenPoints(r.args); err == nil {
		sh.deletePoints(chosen)
		return nil
	}
	location, err := sh.Locate(r.args)
	if err != nil {
		return err
	}
	there := slices.DeleteFunc(sh.Points(), func(p *debugger.Point) bool { return !slices.Contains(p.Location.Addrs, location.Addrs[0]) })
	sh.deletePoints(there)
	if len(there) == 0 {
		return errors.New("there is no breakpoint at " + sh.Where(location.Addrs[0]))
	}
	return nil
}

func switchPoints(disabled bool) func(*Shell, request) error {
	return func(sh *Shell, r request) error {
		chosen, err := sh.chosenPoints(r.args)
		for _, p := range chosen {
			p.Disabled = disabled
			sh.say("%s", describe(p))
		}
		return err
	}
}
