package debugging

import (
	"context"
	"fmt"
	"image"
	"strings"

	"kocka/internal/debug/debugger"
	"kocka/internal/debug/graphics"
	"kocka/internal/frontend/studio/service"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

// writer is a line that wrote something. The page hands Origin back unread, to go there.
type writer struct {
	Origin debugger.Origin `json:"origin"`
	// Place is nil for a change that was made in the debugger.
	Place    *service.Place `json:"place"`
	Routine  string         `json:"routine"`
	Text     string         `json:"text"`
	Through  string         `json:"through"`
	Change   string         `json:"change"`
	Frame    uint64         `json:"frame"`
	Replayed bool           `json:"replayed"`
}

// answer holds the writers of a place, the latest first. The session has gone to the last, unless that was replayed.
type answer struct {
	// AskedAt is the moment that the question was about.
	AskedAt timeline.Position `json:"askedAt"`
	Frame   uint64            `json:"frame"`
	Writers []writer          `json:"writers"`
}

// answer asks a question about the present moment.
func (d *state) answer(ctx context.Context, s *debugger.Session, ask func() ([]debugger.Origin, error)) (answer, error) {
	a := answer{AskedAt: s.Timeline.Now(), Frame: s.Machine.Frame}
	trail, err := ask()
	if err != nil || trail == nil {
		return a, err
	}
	for _, origin := range trail {
		w := writer{Origin: origin, Through: origin.Through, Change: origin.Change, Frame: origin.At.Frame, Replayed: origin.Replayed}
		if line, found := s.Debug.LineAt(origin.Site); found {
			w.Place, w.Text = d.console.PlaceOf(s, origin.Site), strings.TrimSpace(s.Debug.SourceLine(line.Pos))
		}
		if proc := s.Debug.ProcAt(origin.Site); proc != nil {
			w.Routine = proc.Name
		}
		a.Writers = append(a.Writers, w)
	}
	if first := trail[len(trail)-1]; !first.Replayed {
		s.Visit(ctx, first)
	}
	return a, nil
}

// question is about the present moment, unless it names another.
type question struct {
	At *timeline.Position `json:"at"`
}

func (q question) arrive(ctx context.Context, s *debugger.Session) error {
	if q.At != nil {
		goTo(ctx, s, *q.At)
	}
	return ctx.Err()
}

type box struct {
	X      int `json:"x"`
	Y      int `json:"y"`
	Width  int `json:"width"`
	Height int `json:"height"`
}

func boxOf(r image.Rectangle) box { return box{r.Min.X, r.Min.Y, r.Dx(), r.Dy()} }

// part is something that has a writer, unless its span is empty. The page hands Span back unread.
type part struct {
	Name string   `json:"name"`
	Span *vm.Span `json:"span"`
}

func partOf(name string, span vm.Span) part {
	if span.Len == 0 {
		return part{Name: name}
	}
	return part{name, &span}
}

type pixelParams struct {
	question
	X int `json:"x"`
	Y int `json:"y"`
}

type pixelAnswer struct {
	answer
	// Payload is the picture that was asked about, in RGBA.
	service.Payload
	Thing  string `json:"thing"`
	Bounds box    `json:"bounds"`
	Tile   part   `json:"tile"`
	Colour part   `json:"colour"`
	RGB    string `json:"rgb"`
}

func (d *state) explainPixel(ctx context.Context, s *debugger.Session, p pixelParams) (result pixelAnswer, err error) {
	if !image.Pt(p.X, p.Y).In(image.Rect(0, 0, isa.ScreenWidth, isa.ScreenHeight)) {
		return result, fmt.Errorf("pixel %d, %d is not on the screen", p.X, p.Y)
	}
	if err := p.arrive(ctx, s); err != nil {
		return result, err
	}
	prompts := d.console.Prompts()
	pixel := s.Machine.PixelAt(p.X, p.Y, prompts)
	var picture vm.Picture
	s.Machine.DrawWith(&picture, prompts)
	r, g, b := pixel.Color.RGB()
	result = pixelAnswer{
		Payload: service.Payload{Bytes: picture.Image().Pix}, Thing: graphics.Thing(pixel), Bounds: boxOf(pixel.Bounds),
		Tile: partOf(graphics.TileName(pixel), pixel.Ink), Colour: partOf(graphics.ColorName(pixel.Index), pixel.ColorWord),
		RGB: fmt.Sprintf("rgb(%d, %d, %d)", r, g, b),
	}
	result.answer, err = d.answer(ctx, s, func() ([]debugger.Origin, error) { return s.PixelTrail(ctx, pixel) })
	if pixel.Layer == vm.InCanvas && result.Writers != nil && !result.Writers[0].Replayed {
		s.Look([]timeline.Position{result.Writers[0].Origin.At}, func(m *vm.Machine) { result.Bounds = boxOf(m.NextShape()) })
	}
	return result, err
}

// whoParams names a span of memory, or else an expression.
type whoParams struct {
	question
	expressionParams
	Span *vm.Span `json:"span"`
}

func (d *state) who(ctx context.Context, s *debugger.Session, p whoParams) (answer, error) {
	if err := p.arrive(ctx, s); err != nil {
		return answer{}, err
	}
	return d.answer(ctx, s, func() ([]debugger.Origin, error) {
		if p.Span != nil {
			return s.Trail(ctx, *p.Span)
		}
		return s.ValueTrail(ctx, d.scope(s, p.inCall), p.Expression)
	})
}

// visitParams names a writer's line, or else a moment.
type visitParams struct {
	question
	Origin *debugger.Origin `json:"origin"`
}

func visit(ctx context.Context, s *debugger.Session, p visitParams) (service.None, error) {
	if p.Origin != nil {
		s.Visit(ctx, *p.Origin)
	}
	return service.None{}, p.arrive(ctx, s)
}
