#!/usr/bin/env python3
"""Plays Tetris through `kocka drive`, which gets this script's arguments."""

import json
import subprocess
import sys

LEFT, RIGHT, TURN, DROP = 4, 8, 16, 64  # buttons
# The pieces I J L O S T Z, row by row from the top.
SHAPES = [None, ".... #### .... ....", "#.. ### ...", "..# ### ...", "## ##",
          ".## ##. ...", ".#. ### ...", "##. .## ..."]
FULL_ROW = 0b1111111111
ENOUGH_LINES = 1000

kocka = subprocess.Popen(["kocka", "drive", "tetris", "--arg", "sprint", *sys.argv[1:]],
                         stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def frame(buttons, *fields):
    """Holds some buttons for a frame, and returns some fields of player 1."""
    request = {"pads": [buttons], "frames": 1, "read": ["p1." + field for field in fields]}
    print(json.dumps(request), file=kocka.stdin, flush=True)
    answer = json.loads(kocka.stdout.readline() or sys.exit(kocka.wait()))
    if answer.keys() & {"error", "fault", "halted"}:
        sys.exit(answer.get("error") or answer.get("fault") or answer.get("output", "halted"))
    return [answer["values"][name] for name in request["read"]]


def cells(piece, turns):
    """Returns a piece's columns and rows, from the bottom left of its box."""
    box = SHAPES[piece].split()
    for _ in range(turns):
        box = list(zip(*reversed(box)))
    return [(x, y) for y, row in enumerate(reversed(box)) for x, c in enumerate(row) if c == "#"]


def height(rows, x):
    return max((y + 1 for y in range(20) if rows[y] >> x & 1), default=0)


def cost(rows, shape, x):
    """Drops a shape onto rows of bits, and says how ragged that leaves them."""
    y = max(height(rows, x + dx) - dy for dx, dy in shape)
    rows = rows.copy()
    for dx, dy in shape:
        rows[y + dy] |= 1 << x + dx
    total = y + sum(dy for _, dy in shape) / 4 - rows.count(FULL_ROW)
    above = 0
    for row in [row for row in reversed(rows) if row != FULL_ROW]:
        walled = 1 << 11 | row << 1 | 1
        total += ((walled ^ walled >> 1) & 0x7FF).bit_count()  # edges along the row
        total += 2 * (row ^ above).bit_count()  # edges under the row above
        total += 3 * (above & ~row).bit_count()  # holes
        total += (~row & walled & walled >> 2).bit_count()  # wells
        above = row
    return total + 2 * (FULL_ROW ^ above).bit_count()


def play(piece, board):
    """Takes the falling piece to its best place, one tap at a time."""
    rows = [sum(1 << x for x in range(10) if board[10 * y + x]) for y in range(24)]
    _, turns, goal = min((cost(rows, cells(piece, turns), x), turns, x)
                         for turns in range(4) for x in range(-2, 10)
                         if all(0 <= x + dx < 10 for dx, _ in cells(piece, turns)))
    for _ in range(turns):
        frame(TURN)
        frame(0)
    [x] = frame(0, "x")
    for _ in range(abs(goal - x)):
        frame(LEFT if goal < x else RIGHT)
        frame(0)
    frame(DROP)


over = lines = 0
while not over and lines < ENOUGH_LINES:
    piece, board, over, lines, pieces = frame(0, "piece", "board", "over", "lines", "pieces")
    if piece and not over:
        play(piece, board)
print(f"{lines} lines with {pieces} pieces")
kocka.stdin.close()
sys.exit(kocka.wait())
