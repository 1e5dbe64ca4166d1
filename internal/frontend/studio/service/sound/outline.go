package sound

import (
	"context"

	"kocka/internal/toolchain/assets/sound"
	"kocka/vm"
	"kocka/vm/isa"
)

// outlineColumns is how many parts of an effect its outline has.
const outlineColumns = 600

// Outline is the picture of an effect's wave: its lowest and highest sample in each column.
type Outline struct {
	Lows  [outlineColumns]int16 `json:"lows"`
	Highs [outlineColumns]int16 `json:"highs"`
}

// outline makes the sound of at most two frames for each column, so that a long effect takes little longer than a short one.
func outline(_ context.Context, effect sound.Effect) (o Outline, err error) {
	p, err := playEffect(effect.Data())
	if err != nil {
		return o, err
	}
	frames := 0
	for _, step := range effect.Steps {
		frames += step.Frames
	}
	columnOf := func(frame, sample int) int {
		return (frame*isa.SamplesPerFrame + sample) * outlineColumns / (frames * isa.SamplesPerFrame)
	}
	var samples vm.Samples
	for frame, drawn := 0, -1; frame < frames && p.advance(); frame++ {
		if columnOf(frame, isa.SamplesPerFrame-1) == drawn {
			continue
		}
		p.Sound(&samples)
		for i := range isa.SamplesPerFrame {
			column, level := columnOf(frame, i), samples[2*i]
			if column > drawn {
				o.Lows[column], o.Highs[column], drawn = level, level, column
			}
			o.Lows[column], o.Highs[column] = min(o.Lows[column], level), max(o.Highs[column], level)
		}
	}
	return o, nil
}
