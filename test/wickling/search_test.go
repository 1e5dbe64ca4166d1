package wickling

import (
	"image"
	"math/rand/v2"
	"slices"

	"kocka/vm"
	"kocka/vm/isa"
)

// A route is text: each of these characters holds its buttons for stepFrames.
var steps = map[byte]isa.Buttons{
	'.': 0, '<': isa.BtnLeft, '>': isa.BtnRight,
	'^': isa.BtnA, '\\': isa.BtnA | isa.BtnLeft, '/': isa.BtnA | isa.BtnRight,
}

const (
	stepFrames = 6
	maxTries   = 3000
)

// foothold is a place where the hero has stood, and how he got there.
type foothold struct {
	state vm.State
	route []byte
	place image.Point
	// phase tells apart waits at one place, as for a raft.
	phase int
	tries int
}

// findRoute plays the level that has just begun. It goes for each spark from left
// to right, and then for the beacon.
func (c *console) findRoute() (route []byte) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, goal := range []struct{ kind, state string }{{"SPARK", "TAKEN"}, {"BEACON", "LIT"}} {
		for offset := 0; offset < c.read("things_end")-c.value("things"); offset += c.value("sizeof things") {
			area, state := c.value("things.area")+offset, c.value("things.state")+offset
			if c.word(area) == c.value(goal.kind) {
				reached := func() bool { return c.word(state) == c.value(goal.state) }
				route = append(route, c.reach(image.Pt(c.word(area+2), c.word(area+4)), reached, random)...)
			}
		}
	}
	return route
}

// reach tries random runs and jumps from the footholds nearest a target, and from
// further ones as those keep failing, until the hero is safe with the goal reached.
func (c *console) reach(target image.Point, reached func() bool, random *rand.Rand) []byte {
	if reached() {
		return nil
	}
	footholds := []*foothold{{state: c.State, place: c.heroPlace()}}
	cost := func(f *foothold) int {
		gap := f.place.Sub(target)
		return max(gap.X, -gap.X) + max(gap.Y, -gap.Y) + 16*f.tries
	}
	for range maxTries {
		from := slices.MinFunc(footholds, func(a, b *foothold) int { return cost(a) - cost(b) })
		from.tries++
		c.State = from.state
		route := slices.Clone(from.route)
		for _, step := range randomSteps(random) {
			route = append(route, step)
			c.hold(steps[step], stepFrames)
			if c.heroIs("CHEERING") && reached() {
				return route
			} else if !c.heroIs("BURNING") {
				break
			} else if c.read("hero.grounded") == 0 {
				continue
			} else if reached() && c.safe() {
				return route
			}
			footholds = c.noteFoothold(footholds, route)
		}
	}
	c.t.Fatalf("found no way to the thing at %v", target)
	return nil
}

func randomSteps(random *rand.Rand) (route []byte) {
	const choices = `..<>>>^\///`
	for range 6 {
		step := choices[random.IntN(len(choices))]
		route = append(route, slices.Repeat([]byte{step}, 1+random.IntN(6))...)
	}
	return route
}

// noteFoothold adds the hero's place, or a shorter way to it.
func (c *console) noteFoothold(footholds []*foothold, route []byte) []*foothold {
	place, phase := c.heroPlace(), c.read("things_clock")/96%4
	i := slices.IndexFunc(footholds, func(f *foothold) bool { return f.place == place && f.phase == phase })
	if i < 0 {
		return append(footholds, &foothold{state: c.State, route: slices.Clone(route), place: place, phase: phase})
	}
	if f := footholds[i]; len(route) < len(f.route) {
		f.state, f.route = c.State, slices.Clone(route)
	}
	return footholds
}

func (c *console) heroPlace() image.Point {
	body := c.value("hero.body")
	return image.Pt(c.word(body)&^15, c.word(body+2)&^15)
}

// safe reports whether the hero could stand where he is for half a second.
func (c *console) safe() bool {
	before := c.State
	c.hold(0, 30)
	safe := c.heroIs("BURNING") && c.read("hero.grounded") == 1
	c.State = before
	return safe
}
