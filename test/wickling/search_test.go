package wickling

import (
	"fmt"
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
		for i := range (c.Get("things_end") - c.Get("&things")) / c.Get("sizeof(things[0])") {
			thing := fmt.Sprintf("things[%d]", i)
			if area := c.Value(thing + ".area").Parts(); int(area[0].Int()) == c.Get(goal.kind) {
				reached := func() bool { return c.Get(thing+".state") == c.Get(goal.state) }
				route = append(route, c.reach(image.Pt(int(area[1].Int()), int(area[2].Int())), reached, random)...)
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
			} else if c.Get("hero.grounded") == 0 {
				continue
			} else if reached() && c.safe() {
				return route
			}
			footholds = c.noteFoothold(footholds, route)
		}
	}
	c.T.Fatalf("found no way to the thing at %v", target)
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
	place, phase := c.heroPlace(), c.Get("things_clock")/96%4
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
	return image.Pt(c.Get("hero.body.x")&^15, c.Get("hero.body.y")&^15)
}

// safe reports whether the hero could stand where he is for half a second.
func (c *console) safe() bool {
	before := c.State
	c.hold(0, 30)
	safe := c.heroIs("BURNING") && c.Get("hero.grounded") == 1
	c.State = before
	return safe
}
