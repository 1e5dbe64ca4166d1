#!/usr/bin/env python3
"""Plays up to 1,000 lines of Tetris through `kocka drive`, which gets this script's arguments."""

import json
import subprocess
import sys

LEFT, RIGHT, TURN, DROP = 4, 8, 16, 64  # buttons
SHAPES = [None, ".... #### .... ....", "#.. ### ...", "..# ### ...", "## ##",  # I J L O
          ".## ##. ...", ".#. ### ...", "##. .## ..."]  # S T Z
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


def moves(piece, board):
    """Yields the cost, the turns and the column of each way to drop a piece."""
    def solid(x, y):
        return not 0 <= x < 10 or y < 0 or board[10 * y + x] > 0

    box = SHAPES[piece].split()
    for turns in range(4):
        for left in range(-2, 10):
            cells = [(left + x, 20 - y) for y, row in enumerate(box) for x, c in enumerate(row) if c == "#"]
            while not any(solid(x, y - 1) for x, y in cells):
                cells = [(x, y - 1) for x, y in cells]
            if not any(solid(x, y) for x, y in cells):
                holes = sum(not solid(x, y - 1) and (x, y - 1) not in cells for x, y in cells)
                touching = sum(solid(x - 1, y) + solid(x + 1, y) for x, y in cells)
                yield sum(y for _, y in cells) + 12 * holes - 3 * touching, turns, left
        box = list(zip(*reversed(box)))


over = lines = 0
while not over and lines < 1000:
    piece, x, board, over, lines, pieces = frame(0, "piece", "x", "board", "over", "lines", "pieces")
    if piece and not over:
        _, turns, goal = min(moves(piece, board))
        for button in [TURN] * turns + [LEFT] * (x - goal) + [RIGHT] * (goal - x):
            frame(button)
            frame(0)
        frame(DROP)
print(f"{lines} lines with {pieces} pieces")
kocka.stdin.close()
sys.exit(kocka.wait())
