package debugging

import (
	"cmp"
	"slices"

	"kocka/vm"
	"kocka/vm/isa"
)

const (
	// maxCosts is nearly five hours of frames, in 8 MiB.
	maxCosts = 1 << 20
	// maxStills take 4 MiB.
	maxStills    = 384
	stillSpacing = 16

	shrink                  = 4
	stillWidth, stillHeight = isa.ScreenWidth / shrink, isa.ScreenHeight / shrink
)

// film is what the timeline shows of a history. Its memory is bounded.
type film struct {
	// costs[0] belongs to the frame first.
	first uint64
	costs []frameCost
	// stills are in order, and lie further apart the older they are.
	stills []*still
	// take changes whenever frames that the page may have seen are dropped.
	take int
}

type frameCost struct {
	cycles         uint32
	known, overran bool
}

// still is the picture at the start of a frame, made small, in RGB.
type still struct {
	frame  uint64
	pixels [stillHeight][stillWidth][3]uint8
}

func (f *film) cost(frame uint64) frameCost {
	if frame < f.first || frame-f.first >= uint64(len(f.costs)) {
		return frameCost{}
	}
	return f.costs[frame-f.first]
}

// noteCost takes a console that has just ended a frame.
func (f *film) noteCost(frame, cycles uint64, m *vm.Machine) {
	if frame >= f.first+maxCosts {
		first := frame - maxCosts/2
		f.costs = slices.Delete(f.costs, 0, int(min(first-f.first, uint64(len(f.costs)))))
		f.first = first
	}
	if frame < f.first {
		return
	}
	for uint64(len(f.costs)) <= frame-f.first {
		f.costs = append(f.costs, frameCost{})
	}
	f.costs[frame-f.first] = frameCost{uint32(cycles), true, m.CyclesAtWait != m.Cycles}
}

// cut forgets what was known of a frame and those after it, as they will now be played anew.
func (f *film) cut(frame uint64) {
	costs, stills := int(min(frame-min(frame, f.first), uint64(len(f.costs)))), f.stillIndex(frame+1)
	if costs < len(f.costs) || stills < len(f.stills) {
		f.costs, f.stills = f.costs[:costs], slices.Delete(f.stills, stills, len(f.stills))
		f.take++
	}
}

// stillIndex returns the first still that is not before a frame.
func (f *film) stillIndex(frame uint64) int {
	i, _ := slices.BinarySearchFunc(f.stills, frame, func(s *still, frame uint64) int { return cmp.Compare(s.frame, frame) })
	return i
}

// wantsStill reports whether it is time for the next.
func (f *film) wantsStill(frame uint64) bool {
	return len(f.stills) == 0 || frame >= f.stills[len(f.stills)-1].frame+stillSpacing
}

// addStill makes room by dropping the still that leaves the smallest gap for its age.
func (f *film) addStill(next *still) {
	f.stills = append(f.stills, next)
	if len(f.stills) <= maxStills {
		return
	}
	missed := func(i int) float64 {
		return float64(f.stills[i+1].frame-f.stills[i-1].frame) / float64(next.frame-f.stills[i].frame)
	}
	least := 1
	for i := 2; i < len(f.stills)-1; i++ {
		if missed(i) < missed(least) {
			least = i
		}
	}
	f.stills = slices.Delete(f.stills, least, least+1)
}

// nearestStill returns nil if there is none.
func (f *film) nearestStill(frame uint64) *still {
	i := f.stillIndex(frame)
	if i > 0 && (i == len(f.stills) || frame-f.stills[i-1].frame < f.stills[i].frame-frame) {
		i--
	}
	if i == len(f.stills) {
		return nil
	}
	return f.stills[i]
}

func newStill(frame uint64, picture *vm.Picture) *still {
	s := &still{frame: frame}
	for y := range s.pixels {
		for x := range s.pixels[y] {
			var red, green, blue int
			for row := y * shrink; row < (y+1)*shrink; row++ {
				for _, color := range picture[row][x*shrink:][:shrink] {
					r, g, b := color.RGB()
					red, green, blue = red+int(r), green+int(g), blue+int(b)
				}
			}
			const area = shrink * shrink
			s.pixels[y][x] = [3]uint8{uint8(red / area), uint8(green / area), uint8(blue / area)}
		}
	}
	return s
}

func (s *still) appendRGBA(bytes []byte) []byte {
	for y := range s.pixels {
		for _, pixel := range s.pixels[y] {
			bytes = append(bytes, pixel[0], pixel[1], pixel[2], 255)
		}
	}
	return bytes
}
