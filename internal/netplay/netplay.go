// Package netplay plays one cartridge on several consoles: two players with
// rollback, and any watchers. docs/online.md specifies the protocol.
//
// The package has no goroutines, clock or sockets, so the same code runs
// natively, in a browser, and in tests on a simulated network.
package netplay

import (
	"fmt"
	"io"
	"math"
	"time"

	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

// The limits of a game.
const (
	// MaxRollback is how many frames a console runs ahead of the other player's pad.
	MaxRollback = 8
	MaxWatchers = 16
	// MaxClock keeps a host from making its guests' every frame take seconds.
	MaxClock = 10 * isa.DefaultClock
	// Silence is how long a peer may send nothing before it counts as lost.
	Silence = 4 * time.Second
	// patience is how long a peer that is still connected may hold up the game.
	patience = 30 * time.Second
	// seatKeptFor is how long pad 2 waits for a lost player who has a [Ticket].
	seatKeptFor = 30 * time.Second
)

// NoEnd is the [Options.Last] of a game that goes on until someone leaves.
const NoEnd = math.MaxUint64

// Game is one end of an online game: a [Host] or a [Guest].
type Game interface {
	// Poll handles what has arrived. Call it before each Step, and at least a few times a second.
	Poll(now time.Time)
	// Step plays the next frame, unless it has to wait, and reports whether it
	// did. It asks pad only for a frame that it plays.
	Step(pad Pad) bool
	// Leave starts to end the game at a frame that both players agree on. Go on polling until it is over.
	Leave()
	// Shown returns the console to draw, which may rest on a guess. It is nil until the cartridge has come.
	Shown() *vm.Machine
	// Confirmed returns the console that has run only on pads that are known.
	Confirmed() *timeline.Timeline
	// Status returns a short line for the player, with the ping.
	Status() string
	Stats() Stats
	// Over reports whether the game has ended, and Err why, unless it ended well.
	Over() bool
	Err() error
}

// Pad returns the local player's buttons and pointer in a frame.
type Pad func(frame uint64) vm.PlayerInput

// Options are the settings that a host and a guest have in common.
type Options struct {
	// Last is the frame count at which the game ends, or NoEnd.
	Last uint64
	// Paced says that Step is called 60 times a second. Otherwise it is called
	// as fast as it plays, and there is no clock to keep together.
	Paced bool
	// Output takes what the cartridge prints in confirmed frames. It may be nil.
	Output io.Writer
	// Notify is told who comes and goes.
	Notify func(message string)
}

// Stats describe how a game has gone.
type Stats struct {
	// Ping is the round trip, or 0 while it is unknown.
	Ping time.Duration
	// Rollbacks counts the wrong guesses, and Deepest is the most frames that one ran again.
	Rollbacks, Deepest int
}

// PingText returns the ping for people.
func (s Stats) PingText() string {
	if s.Ping == 0 {
		return "ping unknown"
	}
	return fmt.Sprintf("ping %d ms", s.Ping.Round(time.Millisecond).Milliseconds())
}

// Breach is the error of a peer that has broken the protocol.
type Breach string

func (b Breach) Error() string { return string(b) }

// Mismatch is the error of two consoles that have come to different states.
type Mismatch struct {
	Frame uint64
	// Own is this console's run up to Frame. Other is the other player's, or nil if it did not arrive.
	Own, Other *timeline.Recording
}

func (m *Mismatch) Error() string {
	return fmt.Sprintf("the consoles differ at frame %d, so the game has stopped", m.Frame)
}

func checkClock(boot vm.Boot) error {
	if boot.Clock > MaxClock {
		return fmt.Errorf("the clock is %d Hz; the limit for online play is %d", boot.Clock, MaxClock)
	}
	return nil
}
