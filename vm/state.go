package vm

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc64"

	"kocka/vm/isa"
)

// State is everything about a console that changes. It is plain data: copy it
// with =, and compare it with ==.
type State struct {
	// Mem also holds the ports that keep what is written to them.
	Mem [isa.MemorySize]byte
	Core
	// Runs and Canvas belong to revision 2, and stay zero without it.
	Runs   Runs
	Canvas Canvas
}

// Core is the state outside memory. The order of its fields is a stored format.
type Core struct {
	Regs [isa.NumRegs]uint16
	// PC is the next instruction; after a halt or a fault, the one that caused it.
	PC isa.CodeAddr
	// Calls[:Depth] is the call stack, outermost first.
	Depth uint16
	Calls [isa.MaxCallDepth]Call

	Phase Phase
	// Status is the operand of halt.
	Status uint16
	// Cause is set once the console has faulted.
	Cause Cause

	// Frame counts the frames that have ended.
	Frame uint64
	// Cycles counts the cycles executed, and CyclesAtWait is its value after the last wait.
	Cycles, CyclesAtWait uint64
	// Left is the cycles left in this frame. Below zero, it is an overdraft.
	Left int64

	Held, Pressed Pads
	Random        uint64
	Voices        [isa.NumVoices]Voice
}

// Call is an entry of the call stack.
type Call struct {
	// Site is the call instruction, or 0 for the call that power-on makes.
	Site isa.CodeAddr
	SP   uint16
}

// Phase says what a console is doing.
type Phase uint8

// The phases.
const (
	BetweenFrames Phase = iota
	InFrame
	HasHalted
	HasFaulted
)

// Ended reports whether the console has halted or faulted.
func (c *Core) Ended() bool { return c.Phase >= HasHalted }

// Word returns the word at addr in Mem.
func (s *State) Word(addr isa.Addr) uint16 {
	return uint16(s.Mem[addr]) | uint16(s.Mem[addr+1])<<8
}

// SetWord stores a word at addr in Mem.
func (s *State) SetWord(addr isa.Addr, word uint16) {
	s.Mem[addr], s.Mem[addr+1] = byte(word), byte(word>>8)
}

// SaveData returns the part of Mem that survives power-off.
func (s *State) SaveData() []byte { return s.Mem[isa.Save:isa.PortsStart] }

// A state has the second version only if it has marked a run or drawn on the canvas.
const (
	firstStateVersion  = 1
	secondStateVersion = 2
)

var (
	firstStateSize = 1 + isa.MemorySize + binary.Size(Core{})
	runsSize       = binary.Size(Runs{})

	// MaxStateSize is the most bytes that [State.AppendBinary] appends.
	MaxStateSize = firstStateSize + runsSize + canvasSize
)

// AppendBinary appends a version byte, then memory, then the fields of [Core], little-endian.
// Version 2 goes on with the runs and, if it has been drawn on, the canvas.
func (s *State) AppendBinary(data []byte) ([]byte, error) {
	version := byte(firstStateVersion)
	if s.Runs != (Runs{}) || s.Canvas.used {
		version = secondStateVersion
	}
	data, err := binary.Append(append(append(data, version), s.Mem[:]...), binary.LittleEndian, &s.Core)
	if err == nil && version == secondStateVersion {
		data, err = binary.Append(data, binary.LittleEndian, &s.Runs)
	}
	if err == nil && s.Canvas.used {
		return s.Canvas.appendBinary(data)
	}
	return data, err
}

// UnmarshalBinary reads what AppendBinary wrote. On an error it changes nothing.
func (s *State) UnmarshalBinary(data []byte) error {
	size := firstStateSize
	switch {
	case len(data) == 0 || data[0] == firstStateVersion:
	case data[0] != secondStateVersion:
		return fmt.Errorf("the console state has version %d, and this program reads up to version %d", data[0], secondStateVersion)
	case len(data) > size+runsSize:
		size = MaxStateSize
	default:
		size += runsSize
	}
	if len(data) != size {
		return fmt.Errorf("the console state is %d bytes long, not %d", len(data), size)
	}
	read := new(State)
	copy(read.Mem[:], data[1:])
	_, err := binary.Decode(data[1+len(s.Mem):], binary.LittleEndian, &read.Core)
	if err == nil && size > firstStateSize {
		_, err = binary.Decode(data[firstStateSize:], binary.LittleEndian, &read.Runs)
	}
	if err == nil && size == MaxStateSize {
		err = read.Canvas.unmarshalBinary(data[firstStateSize+runsSize:])
	}
	if err != nil {
		return err
	}
	if !read.possible() {
		return errors.New("the console state is one that no console can be in")
	}
	*s = *read
	return nil
}

func (c *Core) possible() bool {
	const mostInFrame = isa.MaxClock / isa.FramesPerSecond
	return c.Regs[isa.Zero] == 0 && c.Depth <= isa.MaxCallDepth &&
		c.Phase <= HasFaulted && c.Cause < numCauses && (c.Cause != 0) == (c.Phase == HasFaulted) &&
		c.Left >= -mostInFrame && c.Left <= mostInFrame &&
		c.CyclesAtWait <= c.Cycles && c.Cycles < 1<<62 && c.Frame < 1<<62
}

// Checksum returns the ECMA CRC-64 of what AppendBinary writes. It is the same on every host.
func (s *State) Checksum() uint64 {
	data, _ := s.AppendBinary(nil) // fixed-size fields always encode
	return crc64.Checksum(data, crc64.MakeTable(crc64.ECMA))
}
