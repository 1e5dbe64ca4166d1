package tetris

import (
	"slices"
	"testing"

	"kocka/vm/isa"
)

// press is one press of a button. A held direction goes as far as the wall.
type press struct {
	button isa.Buttons
	held   bool
}

// after returns where a press takes a piece over an empty board, with the kicks off the walls.
func (p press) after(pose Pose) Pose {
	var board Board
	tries := []Pose{}
	switch p.button {
	case isa.BtnLeft, isa.BtnRight:
		dx := map[isa.Buttons]int{isa.BtnLeft: -1, isa.BtnRight: 1}[p.button]
		for p.held && board.Fits(pose.Moved(dx, 0)) {
			pose = pose.Moved(dx, 0)
		}
		tries = append(tries, pose.Moved(dx, 0))
	case isa.BtnA:
		tries = pose.Kicks(Clockwise)
	case isa.BtnB:
		tries = pose.Kicks(Anticlockwise)
	case isa.BtnY:
		turned := Pose{pose.Piece, (pose.Rot + 2) % 4, pose.X, pose.Y}
		tries = append(tries, turned, turned.Moved(1, 0), turned.Moved(-1, 0))
	}
	if at := slices.IndexFunc(tries, board.Fits); at >= 0 {
		return tries[at]
	}
	return pose
}

// landing returns the board that a hard drop leaves.
func landing(pose Pose) (board Board) {
	board.Lock(board.Dropped(pose))
	return board
}

// shortestRoutes tries every series of up to five presses, the shorter ones first. It returns
// the first that comes to each rotation and column, and the fewest presses for each landing.
func shortestRoutes(piece Piece, presses []press) (routes map[Pose][]press, fewest map[Board]int) {
	routes, fewest = map[Pose][]press{}, map[Board]int{}
	var try func(pose Pose, route []press, length int)
	try = func(pose Pose, route []press, length int) {
		if len(route) < length {
			for _, p := range presses {
				try(p.after(pose), append(route, p), length)
			}
			return
		}
		pose.Y = Spawn(piece).Y
		if _, known := routes[pose]; known {
			return
		}
		routes[pose] = slices.Clone(route)
		if _, known := fewest[landing(pose)]; !known {
			fewest[landing(pose)] = length
		}
	}
	for length := range 6 {
		try(Spawn(piece), nil, length)
	}
	return routes, fewest
}

// dropBy steers a new piece over an empty board and drops it.
func dropBy(c *Console, piece Piece, route []press) {
	c.SetBoard("p1", Board{})
	c.SetBoard("turn_start", Board{})
	c.SetPose("p1", Spawn(piece))
	for _, p := range route {
		c.Run(1, p.button)
		if p.held {
			c.Run(3, p.button)
		}
		c.Run(1, 0)
	}
	c.Tap(isa.BtnX)
}

func TestFinesseAgreesWithASearchOfAllPresses(t *testing.T) {
	t.Parallel()
	presses := []press{{isa.BtnLeft, false}, {isa.BtnRight, false}, {isa.BtnLeft, true}, {isa.BtnRight, true}, {isa.BtnA, false}, {isa.BtnB, false}, {isa.BtnY, false}}
	for halfTurn := range 2 {
		c := Playing(t, "steady")
		c.Set("p1.handling.half_turn", halfTurn)
		c.Set("p1.handling.repeat_delay", 2)
		c.Set("p1.handling.repeat_rate", 0)
		places := 0
		for piece := I; piece <= Z; piece++ {
			routes, fewest := shortestRoutes(piece, presses[:6+halfTurn])
			places += len(routes)
			for pose, route := range routes {
				want, faults := fewest[landing(pose)], c.Get("tally.faults")
				dropBy(c, piece, route)
				if board := c.Player("p1").Board; board != landing(pose) {
					t.Fatalf("%v did not bring the piece to %v:%v", route, pose, board)
				}
				got, fault := c.Get("tally.fewest"), c.Get("tally.faults") > faults
				if got != want || fault != (len(route) > want) {
					t.Fatalf("half turn %d, %v by %v: fewest %d, not %d; fault %v", halfTurn, pose, route, got, want, fault)
				}
				advised := Spawn(piece)
				for _, index := range c.Bytes("route")[:got] {
					advised = presses[index].after(advised)
				}
				if landing(advised) != landing(pose) {
					t.Errorf("the advice for %v leads to %v", pose, advised)
				}
			}
		}
		// Each of I's rotations has 7 or 10 columns, O's have 9, and the others' 8 or 9.
		if want := 34 + 36 + 5*34; places != want {
			t.Errorf("%d places were checked, not %d", places, want)
		}
	}
}
