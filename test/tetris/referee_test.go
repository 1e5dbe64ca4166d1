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
type Attack struct {
	Lines, Hole int
	// Arrives is the first frame in which it can rise.
	Arrives int
}

// Referee plays one player's game by the rules, with the standard speeds.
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
	// These are the options of the same names.
	HalfTurn, EarlyKeys, AllSpin bool
	CutDelay                     int

	frame             int
	guardedUntil      int // the last frame in which a hard drop is ignored
	held              isa.Buttons
	early, late       isa.Buttons // presses that wait for the next piece, and for the next frame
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
	repeatDelay, repeatRate  = 10, 2
	softDropFactor           = 20
	lockFrames, lockResets   = 30, 15
	clearFrames              = 14
	frameTicks               = 1024
	guardFrames              = 6
	travelFrames, mostRising = 20, 8
)

// RowSeconds returns how long a row takes to fall at a level.
func RowSeconds(level int) float64 {
	n := float64(min(level, 20) - 1)
	return max(math.Pow(0.8-0.007*n, n), 1.0/60/20)
}

const (
	holdButtons = isa.BtnL | isa.BtnR
	turnButtons = isa.BtnA | isa.BtnB | isa.BtnY
	sideways    = isa.BtnLeft | isa.BtnRight
	aimButtons  = holdButtons | turnButtons | sideways
)

// meaning returns the buttons that count, with UP as the turn that it is.
func (r *Referee) meaning(buttons isa.Buttons) isa.Buttons {
	if buttons&isa.BtnUp != 0 {
		buttons ^= isa.BtnUp
		buttons |= isa.BtnA
	}
	if !r.HalfTurn {
		buttons &^= isa.BtnY
	}
	if r.Original {
		buttons &^= isa.BtnB | isa.BtnY | holdButtons
	}
	return buttons
}

// Step plays a frame in which these buttons are held. The new ones went down in
// the order given, or else together.
func (r *Referee) Step(held isa.Buttons, order ...isa.Buttons) {
	pressed := r.meaning(held &^ r.held)
	r.held = held
	if r.Over {
		return
	}
	r.frame++
	if r.Falling.Piece == None {
		r.await(pressed)
		return
	}
	acted := r.early | r.late
	r.early, r.late = 0, 0
	r.tap(acted)
	for ; len(order) > 1; order = order[1:] {
		button := r.meaning(order[0]) & pressed
		pressed &^= button
		if button == isa.BtnX {
			r.late, pressed = pressed&aimButtons, button
			break
		}
		r.liftGuard(button)
		r.tap(button)
		acted |= button
	}
	r.liftGuard(pressed)
	r.tap(pressed & (holdButtons | turnButtons))
	if !r.Over {
		r.finishFrame(pressed, acted)
	}
}

func (r *Referee) await(pressed isa.Buttons) {
	pressed, r.late = pressed|r.late, 0
	r.steer(r.held, pressed)
	if r.EarlyKeys {
		if pressed&turnButtons != 0 {
			r.early &= holdButtons
		}
		r.early |= pressed & (holdButtons | turnButtons)
	}
	r.Delay--
	if r.Delay <= 0 {
		r.nextPiece()
	}
}

func (r *Referee) liftGuard(pressed isa.Buttons) {
	if pressed&aimButtons != 0 {
		r.guardedUntil = 0
	}
}

// tap acts on any presses except a hard drop.
func (r *Referee) tap(pressed isa.Buttons) {
	if pressed&holdButtons != 0 && !r.holdUsed && !r.Over {
		r.hold()
	}
	switch {
	case r.Over:
		return
	case pressed&isa.BtnA != 0:
		r.turn(Clockwise)
	case pressed&isa.BtnB != 0:
		r.turn(Anticlockwise)
	case pressed&isa.BtnY != 0:
		r.turn(Half)
	}
	if pressed&sideways != 0 {
		r.shift(pressed)
	}
	if pressed&isa.BtnDown != 0 {
		r.softDrop(pressed)
	}
}

// finishFrame does what the last press and the held buttons ask for, unless an earlier press has done it.
func (r *Referee) finishFrame(pressed, acted isa.Buttons) {
	if pressed&sideways != 0 || acted&sideways == 0 {
		r.shift(pressed)
	}
	switch {
	case pressed&isa.BtnX != 0 && r.frame > r.guardedUntil:
		r.Score += 2 * r.fall(Rows)
		r.lock()
		return
	case acted&isa.BtnDown != 0:
	case r.held&isa.BtnDown != 0:
		r.softDrop(pressed)
	default:
		r.fall(r.rowsDue(1))
	}
	if !r.Board.Fits(r.Falling.Moved(0, -1)) {
		r.grounded++
		if r.grounded == lockFrames {
			r.guardedUntil = r.frame + guardFrames
			r.lock()
		}
	}
}

func (r *Referee) shift(pressed isa.Buttons) {
	dx := r.steer(r.held, pressed)
	if to := r.Falling.Moved(dx, 0); dx != 0 && r.Board.Fits(to) {
		r.move(to, 0)
	}
}

func (r *Referee) softDrop(pressed isa.Buttons) {
	rows := r.rowsDue(softDropFactor)
	if rows == 0 && pressed&isa.BtnDown != 0 {
		rows, r.fallTime = 1, 0
	}
	r.Score += r.fall(rows)
}

// steer returns the columns to shift by in this frame.
func (r *Referee) steer(held, pressed isa.Buttons) int {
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

func (r *Referee) nextPiece() {
	if r.EarlyKeys && (r.early|r.late)&turnButtons == 0 {
		r.early |= r.meaning(r.held) & turnButtons
	}
	r.spawnNext()
}

func (r *Referee) spawnNext() {
	next := r.Queue[0]
	r.Queue = r.Queue[1:]
	r.spawn(next)
}

func (r *Referee) spawn(piece Piece) {
	pose := Spawn(piece)
	if !r.Board.Fits(pose) {
		if (r.meaning(r.held)|r.early)&holdButtons != 0 && !r.holdUsed {
			r.Falling = pose
			r.hold()
		} else {
			r.Over, r.Falling = true, Pose{}
		}
		return
	}
	if lower := pose.Moved(0, -1); r.Board.Fits(lower) {
		pose = lower
	}
	r.beginFall(pose)
	if r.CutDelay > 0 {
		r.charge = min(r.charge, repeatDelay-1-r.CutDelay)
	}
}

// Place makes a pose the falling piece, with all its time before it.
func (r *Referee) Place(pose Pose) {
	r.guardedUntil = 0
	r.beginFall(pose)
}

func (r *Referee) beginFall(pose Pose) {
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
	if i := slices.IndexFunc(kicks, r.Board.Fits); i >= 0 && quarters == Half {
		r.move(kicks[i], 1)
	} else if i >= 0 {
		r.move(kicks[i], i+1)
	}
}

func (r *Referee) move(to Pose, kick int) {
	if r.resets < lockResets && !r.Original {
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
