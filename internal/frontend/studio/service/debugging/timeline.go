package debugging

import (
	"context"
	"errors"
	"sort"

	"kocka/internal/debug/debugger"
	"kocka/internal/frontend/studio/service"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

const (
	maxColumns = 4096
	// maxMeasured is how many frames one call plays again, to learn what those cost that were passed at full speed.
	maxMeasured = 600
	maxPictures = 64
)

func (d *state) noteFrame(m *vm.Machine, cycles uint64, picture *vm.Picture) {
	if !d.session.Timeline.InPast() {
		d.film.cut(m.Frame - 1)
	}
	d.film.noteCost(m.Frame-1, cycles, m)
	if picture != nil && d.film.wantsStill(m.Frame) {
		d.film.addStill(newStill(m.Frame, picture))
	}
}

type timelineParams struct {
	frames
	// Step is the number of frames in a column.
	Step uint64 `json:"step"`
}

// timelineResult has for each column its most expensive frame, whether any ran out of cycles, and the buttons of either pad.
type timelineResult struct {
	Cycles  []uint32      `json:"cycles"`
	Overran []bool        `json:"overran"`
	Buttons []isa.Buttons `json:"buttons"`
	// ButtonNames are those of the bits of Buttons.
	ButtonNames []string `json:"buttonNames"`
	Take        int      `json:"take"`
}

func (d *state) timeline(_ context.Context, s *debugger.Session, p timelineParams) (timelineResult, error) {
	if p.Step == 0 || p.To < p.From || (p.To-p.From)/p.Step > maxColumns {
		return timelineResult{}, errors.New("the timeline has too many columns")
	}
	first, end := s.Timeline.Start().Frame, min(p.To, s.Timeline.End().Frame)
	if isStopped(s) {
		d.measure(s, max(p.From, first, d.film.first), end)
	}
	result := timelineResult{Take: d.film.take, ButtonNames: isa.ButtonNames[:]}
	log := s.Timeline.Log()
	for from := p.From; from < end; from += p.Step {
		var worst frameCost
		to := min(from+p.Step, end)
		for frame := max(from, first); frame < to; frame++ {
			c := d.film.cost(frame)
			worst.cycles, worst.overran = max(worst.cycles, c.cycles), worst.overran || c.overran
		}
		pads := log.PadsAt(from)
		buttons := pads[0] | pads[1]
		for i := sort.Search(len(log.Inputs), func(i int) bool { return log.Inputs[i].Frame > from }); i < len(log.Inputs) && log.Inputs[i].Frame < to; i++ {
			buttons |= log.Inputs[i].Pads[0] | log.Inputs[i].Pads[1]
		}
		result.Cycles, result.Overran = append(result.Cycles, worst.cycles), append(result.Overran, worst.overran)
		result.Buttons = append(result.Buttons, buttons)
	}
	return result, nil
}

// measure fills in the latest costs that are missing between two frames.
func (d *state) measure(s *debugger.Session, from, to uint64) {
	for to > from && d.film.cost(to-1).known {
		to--
	}
	from = max(from, to-min(to, maxMeasured))
	for from < to && d.film.cost(from).known {
		from++
	}
	if from >= to {
		return
	}
	var starts []timeline.Position
	for frame := from; frame <= to; frame++ {
		starts = append(starts, timeline.FrameStart(frame))
	}
	frame, before := from, uint64(0)
	s.Look(starts, func(m *vm.Machine) {
		if frame > from {
			d.film.noteCost(frame-1, m.Cycles-before, m)
		}
		frame, before = frame+1, m.Cycles
	})
}

type filmParams struct {
	// Frames are in order.
	Frames []uint64 `json:"frames"`
	// Within is how many frames away a picture may be from the one that is asked for.
	Within uint64 `json:"within"`
}

type filmResult struct {
	// Payload holds the pictures in RGBA, one after another.
	service.Payload
	Width  int `json:"width"`
	Height int `json:"height"`
	// Exact says of each picture whether it is near enough. While the game runs, only those that were kept can be given.
	Exact []bool `json:"exact"`
}

func (d *state) pictures(_ context.Context, s *debugger.Session, p filmParams) (filmResult, error) {
	result := filmResult{Width: stillWidth, Height: stillHeight}
	stills := make([]*still, min(len(p.Frames), maxPictures))
	var missing []int
	var moments []timeline.Position
	for i := range stills {
		frame := p.Frames[i]
		stills[i] = d.film.nearestStill(frame)
		near := stills[i] != nil && max(stills[i].frame, frame)-min(stills[i].frame, frame) <= p.Within
		if !near && isStopped(s) {
			missing, moments = append(missing, i), append(moments, timeline.FrameStart(frame))
		}
		result.Exact = append(result.Exact, near || isStopped(s))
	}
	if moments != nil {
		var picture vm.Picture
		s.Look(moments, func(m *vm.Machine) {
			m.DrawWith(&picture, d.console.Prompts())
			stills[missing[0]], missing = newStill(m.Frame, &picture), missing[1:]
		})
	}
	for _, one := range stills {
		if one == nil {
			one = new(still)
		}
		result.Bytes = one.appendRGBA(result.Bytes)
	}
	return result, nil
}
