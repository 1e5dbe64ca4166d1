package netplay

import (
	"encoding/binary"

	"kocka/vm"
)

// Version is that of the protocol. It also changes with the console's behaviour.
const Version = 2

const (
	partSize = 16 << 10
	// MaxMessageSize is the limit in both directions, in bytes.
	MaxMessageSize = 1 + partSize
	// maxTransferSize bounds what is sent in parts: a game, or a recording.
	maxTransferSize = 32 << 20
)

// kind is a message's first byte. Its fields follow in order, little-endian.
type kind uint8

const (
	kindKeepalive kind = iota
	kindHello
	kindBye
	kindWelcome
	kindPart
	kindPulse
	kindPad
	kindFrames
	kindCheck
	kindStop
	kindEnd
	kindMismatch
	kindNews
)

type message interface{ kind() kind }

type (
	keepaliveMessage struct{}
	// byeMessage may say, in UTF-8, why the sender is closing the connection.
	byeMessage []byte
	// welcomeMessage is followed by parts that hold a recording of power-on, then the present state.
	welcomeMessage struct {
		Seated              bool
		GameSize, StateSize uint32
	}
	partMessage []byte
	// pulseMessage holds microseconds. Echo is the Sent of the last pulse that came, plus the time since then.
	pulseMessage struct{ Sent, Echo int64 }
	// padMessage is a player's input in its next frame. Lead is how far that is beyond the pads it has heard.
	padMessage struct {
		Frame uint64
		vm.PlayerInput
		Lead int8
	}
	// framesMessage holds the inputs of the next confirmed frames, for a watcher.
	framesMessage []players
	// checkMessage is the checksum of the state after this many frames.
	checkMessage struct{ Frame, Sum uint64 }
	// stopMessage says that the sender plays no frame from this one on.
	stopMessage struct{ Frame uint64 }
	// endMessage is the check of the last state.
	endMessage checkMessage
	// mismatchMessage is followed by parts that hold the sender's recording.
	mismatchMessage struct{ Size uint32 }
	// newsMessage is for a watcher.
	newsMessage struct{ News News }
)

func (keepaliveMessage) kind() kind { return kindKeepalive }
func (byeMessage) kind() kind       { return kindBye }
func (welcomeMessage) kind() kind   { return kindWelcome }
func (partMessage) kind() kind      { return kindPart }
func (pulseMessage) kind() kind     { return kindPulse }
func (padMessage) kind() kind       { return kindPad }
func (framesMessage) kind() kind    { return kindFrames }
func (checkMessage) kind() kind     { return kindCheck }
func (stopMessage) kind() kind      { return kindStop }
func (endMessage) kind() kind       { return kindEnd }
func (mismatchMessage) kind() kind  { return kindMismatch }
func (newsMessage) kind() kind      { return kindNews }

const (
	errMalformed  = Breach("a malformed message")
	errUnexpected = Breach("a message out of turn")
	// ErrOversized and ErrFlood are for a [Link] to report, too.
	ErrOversized = Breach("an oversized message")
	ErrFlood     = Breach("a flood of messages")
)

func encode(m message) []byte {
	data, _ := binary.Append([]byte{byte(m.kind())}, binary.LittleEndian, m) // every message has a fixed layout
	return data
}

func decode(data []byte) (message, error) {
	if len(data) > MaxMessageSize {
		return nil, ErrOversized
	} else if len(data) == 0 {
		return nil, errMalformed
	}
	switch body := data[1:]; kind(data[0]) {
	case kindKeepalive:
		return fields(body, keepaliveMessage{})
	case kindBye:
		return byeMessage(body), nil
	case kindWelcome:
		return fields(body, welcomeMessage{})
	case kindPart:
		return partMessage(body), nil
	case kindPulse:
		return fields(body, pulseMessage{})
	case kindPad:
		return fields(body, padMessage{})
	case kindFrames:
		return fields(body, make(framesMessage, max(1, len(body)/binary.Size(players{}))))
	case kindCheck:
		return fields(body, checkMessage{})
	case kindStop:
		return fields(body, stopMessage{})
	case kindEnd:
		return fields(body, endMessage{})
	case kindMismatch:
		return fields(body, mismatchMessage{})
	case kindNews:
		return fields(body, newsMessage{})
	}
	return nil, errMalformed
}

// fields fills m from a body of just its size.
func fields[M message](body []byte, m M) (message, error) {
	if used, err := binary.Decode(body, binary.LittleEndian, &m); err != nil || used != len(body) {
		return nil, errMalformed
	}
	return m, nil
}

// Keepalive returns a message that says nothing, for a [Link] to send while its owner is busy.
func Keepalive() []byte { return encode(keepaliveMessage{}) }

// Bye returns the message that turns a guest away.
func Bye(reason string) []byte { return encode(byeMessage(reason)) }
