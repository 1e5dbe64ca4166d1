package netplay

import (
	"errors"
	"time"

	"kocka/timeline"
)

const (
	// A paced watcher that is more than mostBehind frames behind hurries, with up to hurry frames in a step.
	mostBehind, hurry = 12, 30
	// maxBacklog is nearly five hours of frames.
	maxBacklog = 1 << 20
)

// watch is a watcher's game: it runs the host's confirmed frames.
type watch struct {
	console *timeline.Timeline
	host    *peer
	options Options
	// backlog and checks have come, but the console has not got to them.
	backlog []players
	checks  []checkMessage
	// final is the host's last word.
	final *checkMessage
	news  News

	over bool
	err  error
}

func (w *watch) poll(now time.Time) {
	if w.over {
		return
	}
	if w.final == nil {
		if err := w.host.poll(now, func(m message) error { return w.handle(now, m) }); err != nil {
			w.end(err)
			return
		}
	}
	w.compare()
}

func (w *watch) handle(now time.Time, received message) error {
	switch received := received.(type) {
	case framesMessage:
		w.backlog = append(w.backlog, received...)
	case checkMessage:
		w.checks = append(w.checks, received)
	case newsMessage:
		if received.News >= numNews {
			return errMalformed
		}
		w.news = received.News
		if w.news <= SeatFree {
			w.options.Notify(w.news.String())
		}
		return w.host.countChatter(now)
	case endMessage:
		w.final = new(checkMessage(received))
		w.host.link.Close()
		return errEnough
	default:
		return errUnexpected
	}
	if len(w.backlog)+len(w.checks) > maxBacklog {
		return errors.New("the game runs too fast for this console to follow")
	}
	return nil
}

func (w *watch) step() (ran bool) {
	frames := 1
	if w.options.Paced && len(w.backlog) > mostBehind {
		frames = min(len(w.backlog)-mostBehind/2, hurry)
	}
	for ; frames > 0 && len(w.backlog) > 0 && !w.over; frames-- {
		w.console.RunFrameWith(w.backlog[0].input())
		w.backlog, ran = w.backlog[1:], true
		w.compare()
	}
	return ran
}

// compare makes the check that the console has come to, and ends the game at its last frame.
func (w *watch) compare() {
	m := w.console.Machine
	if len(w.checks) > 0 && w.checks[0].Frame <= m.Frame {
		if own := checkOf(w.console); own != w.checks[0] {
			w.end(mismatchAt(w.console, own))
			return
		}
		w.checks = w.checks[1:]
	}
	if w.final != nil && len(w.backlog) == 0 {
		if own := checkOf(w.console); own != *w.final {
			w.end(mismatchAt(w.console, own))
			return
		}
		w.end(w.failure())
	} else if m.Frame >= w.options.Last {
		w.leave()
	}
}

// failure returns why the players could not go on, or nil if the game has ended well.
func (w *watch) failure() error {
	if w.news == GuestLost || w.news == PlayersDiffer {
		return errors.New(w.news.String())
	}
	return nil
}

func (w *watch) leave() {
	if !w.over {
		w.host.send(byeMessage{})
		w.end(nil)
	}
}

func (w *watch) end(err error) {
	w.over, w.err = true, err
	w.host.link.Close()
}
