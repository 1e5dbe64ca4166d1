package tetris

import (
	"errors"
	"slices"

	"kocka/vm"
	"kocka/vm/isa"
)

// boardID stands for a board without its colours, which no rule looks at.
type boardID int

const emptyBoard boardID = 0

// move is everything that the playing of one piece depends on.
type move struct {
	decision
	board                 boardID
	falling, hold, played piece
}

type outcome struct {
	board boardID
	// frames run from the piece's spawn to the next one's.
	frames int
}

// mover has the whole cartridge play single pieces, frame by frame under the
// referee. It plays each distinct move once.
type mover struct {
	game
	ready    vm.State // the last frame of the ready pause
	boards   []board
	ids      map[board]boardID
	outcomes map[move]outcome
	// highest is the greatest height of the stack, before clears.
	highest int
}

func newMover(c *Console) *mover {
	c.Set("p1.delay", 1)
	m := &mover{game: game{Console: c, pad: "method.hands.down"}, ready: c.State, ids: map[board]boardID{}, outcomes: map[move]outcome{}}
	m.identify(board{})
	return m
}

func (m *mover) identify(b board) boardID {
	for y := range b.Height() {
		for x, cell := range b[y] {
			b[y][x] = min(cell, 1) * Garbage
		}
	}
	id, known := m.ids[b]
	if !known {
		id, m.boards = boardID(len(m.boards)), append(m.boards, b)
		m.ids[b] = id
	}
	return id
}

// outcome plays a move. The cartridge is given the mind that decided on it, and decides again.
func (m *mover) outcome(key move, s sight, mind []byte) (outcome, error) {
	if known, ok := m.outcomes[key]; ok {
		return known, nil
	}
	// A piece appears with the pad at rest after a clear, or else with the hard drop still down.
	result, err := m.play(key, s, mind, 0)
	if err != nil {
		return result, err
	}
	again, err := m.play(key, s, mind, isa.BtnX)
	if err == nil && again.board != result.board {
		err = errors.New("the move depends on the buttons before it")
	}
	result.frames = max(result.frames, again.frames)
	m.outcomes[key] = result
	return result, err
}

func (m *mover) play(key move, s sight, mind []byte, stillDown isa.Buttons) (outcome, error) {
	const patience = 200 // frames
	m.State = m.ready
	m.SetBoard("p1", m.boards[key.board])
	m.Set("p1.hold", int(s.hold))
	queue := slices.Concat([]piece{s.falling}, s.coming, sortedBag, sortedBag)[:queueSize]
	for i, next := range queue {
		m.Bytes("p1.queue")[i] = byte(next)
	}
	m.seatReferee(queue)
	if err := m.step(); err != nil {
		return outcome{}, err
	}
	setMind(m.Console, mind)
	m.Set(m.pad, int(stillDown))

	var last Pose
	frames := 0
	for ; m.referee.Pieces == 0 || m.referee.Falling.Piece == None; frames++ {
		if m.referee.Pieces == 0 {
			last = m.referee.Falling
		}
		if err := m.step(); err != nil {
			return outcome{}, err
		} else if frames == patience {
			return outcome{}, errors.New("the piece is never dropped")
		}
	}
	wantHold := s.hold
	if key.swap {
		wantHold = s.falling
	}
	if last.Piece != key.played || m.referee.Hold != wantHold {
		return outcome{}, errors.New("the hands do not do as the planner said")
	}
	if m.Get("method.hands.stage") != 0 || isa.Buttons(m.Get(m.pad))&^isa.BtnX != 0 {
		return outcome{}, errors.New("the hands do not come to rest")
	}
	m.highest = max(m.highest, m.referee.Board.Height()+m.referee.Last.Lines)
	return outcome{m.identify(m.referee.Board), frames}, nil
}
