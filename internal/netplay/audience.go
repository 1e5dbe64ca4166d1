package netplay

import (
	"fmt"
	"slices"
	"time"
)

// audience is a host's watchers. They get only confirmed frames, and the game
// never waits for them. A nil audience has none.
type audience struct {
	watchers []*peer
	// unsent gathers frames, so that a headless game does not send a message for each.
	unsent  framesMessage
	flushed time.Time
}

const flushInterval = 10 * time.Millisecond

func (a *audience) add(watcher *peer) {
	a.flush()
	a.watchers = append(a.watchers, watcher)
}

// show passes on a confirmed frame.
func (a *audience) show(frame players) {
	if a != nil && len(a.watchers) > 0 {
		a.unsent = append(a.unsent, frame)
	}
}

// send sends every watcher a message, after the frames so far.
func (a *audience) send(m message) {
	if a != nil {
		a.flush()
		a.broadcast(m)
	}
}

// flush never has more than checkInterval frames to send, as a check flushes too.
func (a *audience) flush() {
	if len(a.unsent) > 0 {
		a.broadcast(a.unsent)
		a.unsent = a.unsent[:0]
	}
}

func (a *audience) broadcast(m message) {
	for _, watcher := range a.watchers {
		watcher.send(m)
	}
}

func (a *audience) poll(now time.Time, notify func(message string)) {
	if now.Sub(a.flushed) >= flushInterval {
		a.flush()
		a.flushed = now
	}
	a.watchers = slices.DeleteFunc(a.watchers, func(watcher *peer) bool {
		err := watcher.poll(now, func(message) error { return errUnexpected })
		if err != nil {
			notify(fmt.Sprintf("%v (%v)", err, watcher.link))
		}
		return err != nil
	})
}

func (a *audience) dismiss(last checkMessage) {
	a.send(endMessage(last))
	for _, watcher := range a.watchers {
		watcher.link.Close()
	}
	a.watchers = nil
}
