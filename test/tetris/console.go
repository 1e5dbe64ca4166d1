package tetris

import (
	"strings"
	"testing"

	"kocka/cart"
	"kocka/test/harness"
	"kocka/vm"
	"kocka/vm/isa"
)

// Effort returns full if KOCKA_PROVE is 1, and otherwise sample.
func Effort(sample, full int) int {
	if harness.Proving() {
		return full
	}
	return sample
}

var tetris = harness.Builtin("tetris")

// Console runs the cartridge, and fails its test if that faults or halts.
type Console struct {
	*vm.Machine
	t      testing.TB
	places map[string]place
}

type place struct {
	addr isa.Addr
	typ  cart.Type
}

// Start powers a console on.
func Start(t testing.TB, boot vm.Boot) *Console {
	t.Helper()
	return &Console{tetris.PowerOn(t, boot), t, map[string]place{}}
}

// Playing starts a mode, and runs it until the first piece has spawned.
func Playing(t testing.TB, mode string) *Console {
	t.Helper()
	c := Start(t, vm.Boot{Arg: mode})
	c.Await("p1.piece", 0)
	return c
}

// Run runs some frames with buttons held on pad 1.
func (c *Console) Run(frames int, held isa.Buttons) {
	c.t.Helper()
	for range frames {
		c.RunPads(vm.Pads{held})
	}
}

// RunPads runs one frame.
func (c *Console) RunPads(pads vm.Pads) {
	if c.RunFrame(pads); c.Ended() {
		c.t.Helper()
		where, _ := c.Cartridge().Debug.LineAt(c.PC)
		c.t.Fatalf("stopped in frame %d at %s: %v", c.Frame, c.Cartridge().Debug.Where(where.Pos), c.Fault())
	}
}

// Tap presses and releases each of some buttons in turn.
func (c *Console) Tap(buttons ...isa.Buttons) {
	c.t.Helper()
	for _, button := range buttons {
		c.Run(1, button)
		c.Run(1, 0)
	}
}

// Await holds some buttons until a variable is not 0, and returns the frames that took.
func (c *Console) Await(name string, held isa.Buttons) (frames int) {
	c.t.Helper()
	for ; c.Get(name) == 0; frames++ {
		if frames > 100_000 {
			c.t.Fatalf("%s stays 0", name)
		}
		c.Run(1, held)
	}
	return frames
}

func (c *Console) find(name string) place {
	if known, ok := c.places[name]; ok {
		return known
	}
	debug, path := c.Cartridge().Debug, strings.Split(name, ".")
	symbol, ok := debug.Symbol(path[0])
	if !ok {
		c.t.Fatalf("the cartridge has no %s", path[0])
	}
	found := place{isa.Addr(symbol.Value), debug.Type(symbol.Type)}
	for _, part := range path[1:] {
		field, ok := found.typ.Field(part)
		if !ok {
			c.t.Fatalf("the cartridge has no %s", name)
		}
		found = place{found.addr + isa.Addr(field.Offset), debug.Type(field.Type)}
	}
	c.places[name] = found
	return found
}

// Bytes returns the memory of a variable or a field, such as "p1.queue". It is not a copy.
func (c *Console) Bytes(name string) []byte {
	at := c.find(name)
	return c.Mem[at.addr:][:at.typ.Size]
}

// Get returns a number by name.
func (c *Console) Get(name string) int { return int(c.find(name).typ.Get(c.Bytes(name))) }

// Set writes a number by name.
func (c *Console) Set(name string, value int) {
	if err := c.find(name).typ.Put(c.Bytes(name), int64(value)); err != nil {
		c.t.Fatalf("%s: %v", name, err)
	}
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
