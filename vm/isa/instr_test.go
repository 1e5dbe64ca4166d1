package isa

import (
	"math/rand/v2"
	"testing"
)

// These words are in users' cartridges, so they may never change.
func TestEncodings(t *testing.T) {
	for word, want := range map[uint64]string{
		0x0000_0000_0000_0000: "nop",
		0x0000_1234_0002_2102: "add r1, r2, 4660",
		0x8000_00F3_0007_1018: "st [r3 + sp + 0x8000], 7",
		0x0009_0000_0004_0523: "bgeu r5, r4, 9",
		0x0000_0000_4020_0029: "push r5, r14",
		0x0003_0002_0001_742E: "load 1, 2, r4, 3",
		0x0000_0000_0001_0032: "restart r1",
	} {
		if in, err := Decode(word); err != nil || in.String() != want {
			t.Errorf("%#x is %v, %v; want %s", word, in, err, want)
		}
	}
}

func TestEachInstructionHasOneEncoding(t *testing.T) {
	random, seen := rand.New(rand.NewPCG(1, 2)), map[Instr]uint64{}
	for range 200_000 {
		word := uint64(random.IntN(int(NumOps)+1)) | 1<<random.IntN(64) | 1<<random.IntN(64)
		in, err := Decode(word)
		if err != nil {
			continue
		}
		if other, ok := seen[in]; ok && other != word || in.Validate() != nil {
			t.Fatalf("%v is both %#x and %#x", in, word, other)
		}
		seen[in] = word
	}
	if len(seen) < 5_000 {
		t.Errorf("only %d words decoded", len(seen))
	}
}

func TestReadsAndWrites(t *testing.T) {
	for in, want := range map[Instr][2]string{
		{Op: Sub, Reg: 1, X: K(3), Y: R(2)}:               {"r2", "r1"},
		{Op: St, X: R(3), Mem: Mem{Base: 4, Index: 5}}:    {"r3, r4, r5", ""},
		{Op: Pop, Regs: 1 << 6}:                           {"sp", "r6, sp"},
		{Op: LoadPart, Reg: 1, X: R(2), Y: K(0), N: R(3)}: {"r1, r2, r3", ""},
		{Op: Mov, X: R(0)}:                                {"", ""},
	} {
		if got := [2]string{in.Reads().String(), in.Writes().String()}; got != want {
			t.Errorf("%v reads and writes %q, want %q", in, got, want)
		}
	}
}
