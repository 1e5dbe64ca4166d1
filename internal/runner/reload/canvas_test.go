package reload

import (
	"fmt"
	"testing"

	"kocka/vm"
	"kocka/vm/isa"
)

func TestACanvasThatWasOnlySetUpIsReplaced(t *testing.T) {
	const source = `
data colour: word = %d
data dot: word[3] = 9, 9, 1
proc main
    st   [DRAW_CLEAR], colour
    loop
        wait
        ld   r1, [PAD1]
        if r1 != 0
            st   [DRAW_PIXEL], dot
        end
    end
end`
	for held, want := range map[isa.Buttons]uint8{0: 6, isa.BtnA: 5} {
		g := start(t, fmt.Sprintf(source, 5))
		g.play(3, vm.Pads{held})
		g.reload(fmt.Sprintf(source, 6))
		if got := g.Machine.Canvas.At(0, 0); got != want || g.Machine.Frame != 3 {
			t.Errorf("with %v held, frame %d has colour %d, want %d", held, g.Machine.Frame, got, want)
		}
	}
}
