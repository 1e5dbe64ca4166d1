package debugger

import (
	"context"
	"fmt"

	"kocka/vm"
	"kocka/vm/isa"
)

// WhoDrew is like [Session.Who], for a pixel of the canvas.
func (s *Session) WhoDrew(ctx context.Context, x, y int, onChange bool) (*Access, error) {
	m := s.Machine
	var points []*Point
	for port := isa.DrawClear; isa.IsDrawPort(port); port += 2 {
		place, err := s.Globals.EvaluatePlace(fmt.Sprintf("[%d]", port))
		if err != nil {
			return nil, err
		}
		p := s.watcher(s.Globals, place, vm.Write)
		p.applies = func() bool {
			color, drawn := m.NextDraws(x, y)
			return drawn && !(onChange && color == m.Canvas.At(x, y))
		}
		points = append(points, p)
	}
	now, stop := s.Timeline.Now(), s.stop
	defer func() {
		s.seek(now)
		s.stop = stop
	}()
	s.arm(points, false)
	found := s.backward(ctx, &Motion{direction: Backward, depth: noDepth}, func() {})
	s.disarm()
	if found.Reason == Interrupted {
		return nil, errInterrupted
	} else if found.Hits == nil {
		return nil, nil
	}
	a := found.Hits[0].Access
	s.seek(a.At)
	color, _ := m.NextDraws(x, y)
	a.Name, a.Old, a.New = fmt.Sprintf("pixel %d, %d", x, y), int64(m.Canvas.At(x, y)), int64(color)
	return a, nil
}
