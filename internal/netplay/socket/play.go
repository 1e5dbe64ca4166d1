package socket

import (
	"time"

	"kocka/internal/netplay"
)

// PlayUntil runs a game as fast as the other side lets it, until it is over or
// enough, which it asks after every poll, reports true. While the game has to
// wait, it sleeps on wake, the signal that something has arrived.
func PlayUntil(game netplay.Game, pad netplay.Pad, wake <-chan struct{}, enough func() bool) {
	ticker := time.NewTicker(20 * time.Millisecond)
	defer ticker.Stop()
	for {
		game.Poll(time.Now())
		if enough() || game.Over() {
			return
		}
		if !game.Step(pad) {
			select {
			case <-wake:
			case <-ticker.C:
			}
		}
	}
}
