package tetris

import (
	"testing"

	"kocka/test/harness"
	"kocka/vm"
	"kocka/vm/isa"
)

var tetris = harness.Builtin("tetris")

// Console runs the cartridge, and fails its test if that faults or halts.
type Console struct{ *harness.Console }

// Start powers a console on.
func Start(t testing.TB, boot vm.Boot) *Console {
	t.Helper()
	c := tetris.PowerOn(t, boot)
	c.MustRun = true
	return &Console{c}
}

// Playing starts a mode, and runs it until the first piece has spawned.
func Playing(t testing.TB, mode string) *Console {
	t.Helper()
	c := Start(t, vm.Boot{Arg: mode})
	c.Await("p1.piece", 0)
	return c
}

// Tap presses and releases each of some buttons in turn.
func (c *Console) Tap(buttons ...isa.Buttons) {
	c.T.Helper()
	for _, button := range buttons {
		c.Run(1, button)
		c.Run(1, 0)
	}
}

// Await holds some buttons until a variable is not 0, and returns the frames that took.
func (c *Console) Await(name string, held isa.Buttons) (frames int) {
	c.T.Helper()
	for ; c.Get(name) == 0; frames++ {
		if frames > 100_000 {
			c.T.Fatalf("%s stays 0", name)
		}
		c.Run(1, held)
	}
	return frames
}

// Player reads "p1" or "p2".
func (c *Console) Player(p string) State {
	get := func(field string) int { return c.Get(p + "." + field) }
	s := State{
		Hold: Piece(get("hold")), Over: get("over") == 1,
		Score: get("score"), Lines: get("lines"), Pieces: get("pieces"), Level: get("level"),
	}
	if piece := Piece(get("piece")); piece != None {
		s.Falling = Pose{piece, get("rot"), get("x"), get("y")}
	}
	for i, cell := range c.Bytes(p + ".board") {
		s.Board[i/Columns][i%Columns] = Piece(cell)
	}
	return s
}

// Queue reads a player's coming pieces.
func (c *Console) Queue(p string) (queue []Piece) {
	for _, piece := range c.Bytes(p + ".queue")[:c.Get(p+".queued")] {
		queue = append(queue, Piece(piece))
	}
	return queue
}

// SetBoard writes a player's board.
func (c *Console) SetBoard(p string, board Board) {
	cells := c.Bytes(p + ".board")
	for i := range cells {
		cells[i] = byte(board[i/Columns][i%Columns])
	}
}

// SetPose writes a player's falling piece.
func (c *Console) SetPose(p string, pose Pose) {
	c.Set(p+".piece", int(pose.Piece))
	c.Set(p+".rot", pose.Rot)
	c.Set(p+".x", pose.X)
	c.Set(p+".y", pose.Y)
}
