// Package tetris checks the Tetris cartridge from outside. It has its own
// copy of the rules, which shares no code or table with the cartridge's, and a
// console that reads and writes the cartridge's variables by name.
package tetris

import (
	"slices"
	"strings"
)

// The board's size.
const (
	Columns     = 10
	Rows        = 40
	VisibleRows = 20
)

// Piece is what a cell holds.
type Piece byte

// The cartridge's numbers for the pieces.
const (
	None Piece = iota
	I
	J
	L
	O
	S
	T
	Z
	Garbage
)

const letters = ".IJLOSTZ#"

func (p Piece) String() string { return string(letters[min(p, Garbage)]) }

var boxes = [...][]string{
	I: {"....", "####", "....", "...."},
	J: {"#..", "###", "..."},
	L: {"..#", "###", "..."},
	O: {"##", "##"},
	S: {".##", "##.", "..."},
	T: {".#.", "###", "..."},
	Z: {"##.", ".##", "..."},
}

// Point is a column, and a row counted from the floor.
type Point struct{ X, Y int }

// Pose is a piece in its place: X and Y are its box's bottom left corner.
type Pose struct {
	Piece     Piece
	Rot, X, Y int
}

// Spawn returns where a piece appears, before it falls its first row.
func Spawn(piece Piece) Pose {
	size := len(boxes[piece])
	return Pose{piece, 0, (Columns - size) / 2, 22 - size}
}

// Moved returns the pose moved right and up.
func (p Pose) Moved(dx, dy int) Pose { return Pose{p.Piece, p.Rot, p.X + dx, p.Y + dy} }

// Cells returns the four cells that the piece covers.
func (p Pose) Cells() (cells [4]Point) {
	box, found := boxes[p.Piece], 0
	last := len(box) - 1
	for line, text := range box {
		for column := range text {
			if text[column] != '#' {
				continue
			}
			x, y := column, last-line
			for range p.Rot {
				x, y = y, last-x
			}
			cells[found] = Point{p.X + x, p.Y + y}
			found++
		}
	}
	return cells
}

// Board holds the locked blocks, by row and column.
type Board [Rows][Columns]Piece

// ParseBoard reads rows of letters as they look, the floor last.
func ParseBoard(rows ...string) (b Board) {
	for i, row := range rows {
		for x, letter := range row {
			b[len(rows)-1-i][x] = Piece(strings.IndexRune(letters, letter))
		}
	}
	return b
}

func (b Board) String() string {
	var text strings.Builder
	for y := b.Height() - 1; y >= 0; y-- {
		text.WriteByte('\n')
		for _, cell := range b[y] {
			text.WriteString(cell.String())
		}
	}
	return text.String()
}

// Height returns the number of rows up to and with the highest block.
func (b *Board) Height() int {
	height := Rows
	for height > 0 && b[height-1] == [Columns]Piece{} {
		height--
	}
	return height
}

// Solid reports whether a cell is a block, or outside the board.
func (b *Board) Solid(at Point) bool {
	return at.X < 0 || at.X >= Columns || at.Y < 0 || at.Y >= Rows || b[at.Y][at.X] != None
}

// Fits reports whether a piece lies on empty cells.
func (b *Board) Fits(p Pose) bool {
	cells := p.Cells()
	return !slices.ContainsFunc(cells[:], b.Solid)
}

// Dropped returns where a piece would land.
func (b *Board) Dropped(p Pose) Pose {
	for b.Fits(p.Moved(0, -1)) {
		p.Y--
	}
	return p
}

// Lock adds a piece that fits, takes out the full rows, and returns their number.
func (b *Board) Lock(p Pose) int {
	for _, cell := range p.Cells() {
		b[cell.Y][cell.X] = p.Piece
	}
	// DeleteFunc zeroes the rows that it frees.
	kept := slices.DeleteFunc(b[:], func(row [Columns]Piece) bool { return !slices.Contains(row[:], None) })
	return Rows - len(kept)
}

// Turns, in clockwise quarters.
const (
	Clockwise     = 1
	Half          = 2
	Anticlockwise = 3
)

// The Super Rotation System in its other form: each rotation has five offsets,
// and a turn tries the differences between those of its two rotations.
var (
	offsets = [4][5]Point{
		{},
		{{0, 0}, {1, 0}, {1, -1}, {0, 2}, {1, 2}},
		{},
		{{0, 0}, {-1, 0}, {-1, -1}, {0, 2}, {-1, 2}},
	}
	offsetsOfI = [4][5]Point{
		{{0, 0}, {-1, 0}, {2, 0}, {-1, 0}, {2, 0}},
		{{0, 0}, {1, 0}, {1, 0}, {1, 1}, {1, -2}},
		{{0, 0}, {2, 0}, {-1, 0}, {2, -1}, {-1, -1}},
		{{0, 0}, {0, 0}, {0, 0}, {0, -2}, {0, 1}},
	}
)

// Kicks returns the places that a turn tries, in order.
func (p Pose) Kicks(quarters int) []Pose {
	turned := Pose{p.Piece, (p.Rot + quarters) % 4, p.X, p.Y}
	table := &offsets
	switch p.Piece {
	case O:
		return []Pose{turned}
	case I:
		table = &offsetsOfI
	}
	if quarters == Half {
		if point := [4]int{0, 1, 0, -1}[p.Rot]; point != 0 {
			return []Pose{turned, turned.Moved(0, 1), turned.Moved(point, 0), turned.Moved(-point, 0), turned.Moved(0, -1)}
		}
		return []Pose{turned, turned.Moved(0, 1), turned.Moved(0, -1)}
	}
	var kicks []Pose
	for i, from := range table[p.Rot] {
		to := table[turned.Rot][i]
		kicks = append(kicks, turned.Moved(from.X-to.X, from.Y-to.Y))
	}
	return kicks
}
