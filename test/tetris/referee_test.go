package tetris

import (
	"math"
	"slices"

	"kocka/vm/isa"
)

// State is what the cartridge promises to other programs, except for the queue.
type State struct {
	Board Board
	// Falling is the zero Pose while there is no piece.
	Falling                     Pose
	Hold                        Piece
	Score, Lines, Pieces, Level int
	Over                        bool
}

// Spin is a kind of T-spin.
type Spin int

// The kinds of T-spin.
const (
	NoSpin Spin = iota
	MiniSpin
	FullSpin
)

// Clear tells what a lock did.
type Clear struct {
	Lines               int
	Spin                Spin
	BackToBack, Emptied bool
	// Combo counts the clearing pieces in a row before this one.
	Combo int
}

// Attack is garbage that waits to rise.
type Attack struct{ Lines, Hole int }

// Referee plays one player's game by the rules, with the standard handling.
type Referee struct {
	State
	// Queue holds the coming pieces. The caller keeps it filled.
	Queue []Piece
	// Waiting is the garbage to come, and Sent what the caller has yet to pass on.
	Waiting []Attack
	Sent    int
	// Last is what the latest lock did.
	Last Clear
	// Delay is the frames until the next piece, while there is none.
	Delay int
	// FixedLevel keeps the level, and Original applies the rules of 1984.
	FixedLevel, Original bool

	held              isa.Buttons
	direction         isa.Buttons // the one of LEFT and RIGHT that counts
	charge            int         // frames for which it has been held
	fallTime          int
	grounded, resets  int
	lowest            int
	kick              int // the offset, from 1, if the last move was a turn
	holdUsed, lastBig bool
	combo             int
}

const (
	repeatDelay, repeatRate = 10, 2
	softDropFactor          = 20
	lockFrames, lockResets  = 30, 15
	clearFrames             = 14
	frameTicks              = 1024
)

// RowSeconds returns how long a row takes to fall at a level.
func RowSeconds(level int) float64 {
	n := float64(min(level, 20) - 1)
	return max(math.Pow(0.8-0.007*n, n), 1.0/60/20)
}

// Step plays a frame in which these buttons are held.
func (r *Referee) Step(held isa.Buttons) {
	pressed := held &^ r.held
	r.held = held
	if r.Over {
		return
	}
	if r.Original {
		pressed &^= isa.BtnB | isa.BtnL | isa.BtnR
	}
	dx := r.steer(held, pressed)
	if r.Falling.Piece == None {
		r.Delay--
		if r.Delay <= 0 {
			r.spawnNext()
		}
		return
	}
	if pressed&(isa.BtnL|isa.BtnR) != 0 && !r.holdUsed {
		r.hold()
		if r.Over {
			return
		}
	}
	if pressed&(isa.BtnA|isa.BtnUp) != 0 {
		r.turn(Clockwise)
	} else if pressed&isa.BtnB != 0 {
		r.turn(Anticlockwise)
	}
	if to := r.Falling.Moved(dx, 0); dx != 0 && r.Board.Fits(to) {
		r.move(to, 0)
	}
	switch {
	case pressed&isa.BtnX != 0:
		r.Score += 2 * r.fall(Rows)
		r.lock()
		return
	case held&isa.BtnDown != 0:
		rows := r.rowsDue(softDropFactor)
		if rows == 0 && pressed&isa.BtnDown != 0 {
			rows, r.fallTime = 1, 0
		}
		r.Score += r.fall(rows)
	default:
		r.fall(r.rowsDue(1))
	}
	if !r.Board.Fits(r.Falling.Moved(0, -1)) {
		r.grounded++
		if r.grounded == lockFrames {
			r.lock()
		}
	}
}

// steer returns the columns to shift by in this frame.
func (r *Referee) steer(held, pressed isa.Buttons) int {
	const sideways = isa.BtnLeft | isa.BtnRight
	pick := func(buttons isa.Buttons) isa.Buttons {
		if buttons&sideways == sideways {
			return isa.BtnRight
		}
		return buttons & sideways
	}
	switch {
	case pressed&sideways != 0:
		r.direction, r.charge = pick(pressed), 0
	case held&r.direction == 0:
		r.direction, r.charge = pick(held), 0
		return 0
	case r.charge+1 < repeatDelay:
		r.charge++
		return 0
	case r.Falling.Piece == None:
		return 0
	default:
		r.charge = repeatDelay - repeatRate
	}
	if r.direction == isa.BtnLeft {
		return -1
	}
	return 1
}

func (r *Referee) spawnNext() {
	next := r.Queue[0]
	r.Queue = r.Queue[1:]
	r.spawn(next)
}

func (r *Referee) spawn(piece Piece) {
	pose := Spawn(piece)
	if !r.Board.Fits(pose) {
		r.Over, r.Falling = true, Pose{}
		return
	}
	if lower := pose.Moved(0, -1); r.Board.Fits(lower) {
		pose = lower
	}
	r.Place(pose)
}

// Place makes a pose the falling piece, with all its time before it.
func (r *Referee) Place(pose Pose) {
	r.Falling = pose
	r.fallTime, r.grounded, r.resets, r.kick, r.lowest = 0, 0, 0, 0, pose.Y
}

func (r *Referee) hold() {
	held := r.Hold
	r.Hold, r.holdUsed = r.Falling.Piece, true
	if held == None {
		r.spawnNext()
	} else {
		r.spawn(held)
	}
}

func (r *Referee) turn(quarters int) {
	kicks := r.Falling.Kicks(quarters)
	if r.Original {
		kicks = kicks[:1]
	}
	if i := slices.IndexFunc(kicks, r.Board.Fits); i >= 0 {
		r.move(kicks[i], i+1)
	}
}

func (r *Referee) move(to Pose, kick int) {
	if r.resets < lockResets {
		r.resets++
		r.grounded = 0
	}
	r.reach(to, kick)
}

func (r *Referee) reach(to Pose, kick int) {
	r.Falling, r.kick = to, kick
	if to.Y < r.lowest {
		r.lowest, r.resets, r.grounded = to.Y, 0, 0
	}
}

func (r *Referee) rowsDue(factor int) int {
	period := int(math.Round(RowSeconds(r.Level) * 60 * frameTicks))
	r.fallTime += factor * frameTicks
	rows := r.fallTime / period
	r.fallTime %= period
	return min(rows, 20)
}

func (r *Referee) fall(most int) (rows int) {
	for ; rows < most && r.Board.Fits(r.Falling.Moved(0, -1)); rows++ {
		r.reach(r.Falling.Moved(0, -1), 0)
	}
	return rows
}
