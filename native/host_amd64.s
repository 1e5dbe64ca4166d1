//go:build unix || windows

// func enter(code *byte, console unsafe.Pointer)
// The code keeps its calls in this frame, so it stays inside the goroutine's stack. Go handles signals on
// another stack, and neither preempts nor scans a goroutine at an address that it does not know.
TEXT ·enter(SB), 0, $4224-16
	MOVQ code+0(FP), CX
	MOVQ console+8(FP), BX
	MOVQ SP, AX
	ADDQ $4224, AX
	CALL CX
	RET
