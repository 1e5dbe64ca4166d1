package tetris

import "slices"

var (
	clearPoints = [...][5]int{NoSpin: {0, 100, 300, 500, 800}, MiniSpin: {100, 200, 400}, FullSpin: {400, 800, 1200, 1600, 1600}}
	emptyPoints = [5]int{0, 800, 1200, 1800, 2000}
	comboLines  = []int{0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5}
)

func (r *Referee) lock() {
	pose, spin := r.Falling, r.spin()
	r.Falling, r.holdUsed = Pose{}, false
	r.Pieces++
	r.score(r.Board.Lock(pose), spin)
	if r.Last.Lines > 0 {
		r.send(r.Last.garbage())
	} else {
		r.raiseGarbage()
	}
	cells := pose.Cells()
	switch visible := slices.ContainsFunc(cells[:], func(p Point) bool { return p.Y < VisibleRows }); {
	case !visible || r.Over:
		r.Over = true
	case r.Last.Lines > 0 && !r.Original:
		r.Delay = clearFrames
	default:
		r.nextPiece()
	}
}

func (r *Referee) spin() Spin {
	p := r.Falling
	if r.kick == 0 || r.Original {
		return NoSpin
	}
	if p.Piece != T {
		if r.AllSpin && !slices.ContainsFunc([]Pose{p.Moved(-1, 0), p.Moved(1, 0), p.Moved(0, 1)}, r.Board.Fits) {
			return FullSpin
		}
		return NoSpin
	}
	point := [4]Point{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}[p.Rot]
	corners, besidePoint := 0, 0
	for _, d := range []Point{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}} {
		if r.Board.Solid(Point{p.X + 1 + d.X, p.Y + 1 + d.Y}) {
			corners++
			if d.X == point.X || d.Y == point.Y {
				besidePoint++
			}
		}
	}
	switch {
	case corners < 3:
		return NoSpin
	case besidePoint == 2 || r.kick == 5:
		return FullSpin
	}
	return MiniSpin
}

func (r *Referee) score(lines int, spin Spin) {
	r.Last = Clear{Lines: lines, Spin: spin}
	if lines == 0 {
		r.combo = 0
	} else {
		big := lines == 4 || spin != NoSpin
		r.Last.BackToBack, r.Last.Emptied, r.Last.Combo = big && r.lastBig, r.Board.Height() == 0, r.combo
		r.lastBig = big
		r.combo++
	}
	r.Score += r.Last.points() * r.Level
	if !r.FixedLevel {
		r.Level += (r.Lines+lines)/10 - r.Lines/10
	}
	r.Lines += lines
}

func (c Clear) points() int {
	points := clearPoints[c.Spin][c.Lines]
	if c.BackToBack {
		points += points / 2
	}
	if c.Emptied && c.BackToBack && c.Lines == 4 {
		points += 3200
	} else if c.Emptied {
		points += emptyPoints[c.Lines]
	}
	return points + 50*c.Combo
}

func (c Clear) garbage() int {
	lines := c.Lines - 1
	if c.Spin == FullSpin {
		lines = min(2*c.Lines, 6)
	} else if c.Lines == 4 {
		lines = 4
	}
	if c.BackToBack {
		lines++
	}
	if c.Emptied {
		lines += 10
	}
	return lines + comboLines[min(c.Combo, len(comboLines)-1)]
}

func (r *Referee) send(lines int) {
	for ; lines > 0 && len(r.Waiting) > 0; lines-- {
		r.takeWaitingLine()
	}
	r.Sent += lines
}

func (r *Referee) takeWaitingLine() {
	r.Waiting[0].Lines--
	if r.Waiting[0].Lines == 0 {
		r.Waiting = r.Waiting[1:]
	}
}

func (r *Referee) raiseGarbage() {
	for range mostRising {
		if len(r.Waiting) == 0 || r.frame < r.Waiting[0].Arrives {
			return
		}
		r.Over = r.Over || r.Board.Height() == Rows
		copy(r.Board[1:], r.Board[:])
		r.Board[0] = [Columns]Piece(slices.Repeat([]Piece{Garbage}, Columns))
		r.Board[0][r.Waiting[0].Hole] = None
		r.takeWaitingLine()
	}
}
