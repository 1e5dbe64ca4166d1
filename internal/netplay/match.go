package netplay

import (
	"time"

	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

// match is the game between two players, the same at both ends.
type match struct {
	*Rollback
	peer *peer
	// audience is nil for a guest.
	audience     *audience
	paced        bool
	pacer        pacer
	readsPointer bool
	// now is the time of the last poll, and moved that of the other player's last step.
	now, moved time.Time
	// begun is set by the other player's first pad.
	begun bool
	// last is the first frame that one of the players will not play.
	last uint64
	// checks are the local ones that the other player has yet to match.
	checks []checkMessage
	// final is the check of the last state, once it has been sent.
	final *checkMessage

	// After a mismatch, the players only swap their recordings.
	mismatch  *Mismatch
	recording *transfer

	over bool
	err  error
}

func newMatch(now time.Time, confirmed *timeline.Timeline, seat int, peer *peer, options Options) (*match, error) {
	rollback, err := NewRollback(confirmed, seat)
	if err != nil {
		return nil, err
	}
	m := &match{Rollback: rollback, peer: peer, paced: options.Paced, now: now, moved: now, last: NoEnd}
	m.readsPointer = confirmed.Machine.Cartridge().ReadsPointer()
	m.stopAt(options.Last)
	return m, nil
}

func (m *match) poll(now time.Time) {
	if m.over {
		return
	}
	m.now = now
	err := m.peer.poll(now, m.handle)
	if err == nil && !m.over {
		err = m.peer.dropIfIdle(now, m.moved)
	}
	if err != nil {
		m.end(err)
	}
}

func (m *match) end(err error) {
	m.over, m.err = true, err
	if m.mismatch != nil {
		m.err = m.mismatch
	}
	m.peer.link.Close()
}

func (m *match) handle(received message) error {
	if m.mismatch != nil {
		return m.swapRecordings(received)
	}
	switch received := received.(type) {
	case padMessage:
		return m.hearPad(received)
	case stopMessage:
		if received.Frame < m.heard() {
			return errUnexpected
		}
		m.last = min(m.last, received.Frame)
		m.confirm()
		return m.peer.countChatter(m.now)
	case checkMessage:
		m.compare(received)
		return nil
	case endMessage:
		if m.final == nil || *m.final != checkMessage(received) {
			m.differ(checkOf(m.confirmed))
			return nil
		}
		m.end(nil)
		return errEnough
	case mismatchMessage:
		m.differ(checkOf(m.confirmed))
		return m.swapRecordings(received)
	}
	return errUnexpected
}

// hearPad needs no limit on its rate: the other player cannot be more than MaxRollback frames ahead.
func (m *match) hearPad(pad padMessage) error {
	const mostUnmatched = 2 + MaxRollback/checkInterval
	switch {
	case pad.Buttons&^isa.AllButtons != 0 || pad.Pointer.Buttons&^isa.AllPointerButtons != 0:
		return errMalformed
	case pad.Frame != m.heard() || len(m.checks) > mostUnmatched:
		return errUnexpected
	case pad.Frame >= m.played()+MaxRollback:
		return ErrFlood
	}
	m.Hear(pad.PlayerInput)
	m.begun, m.moved, m.pacer.otherLead = true, m.now, int(pad.Lead)
	m.confirm()
	return nil
}

func (m *match) step(pad Pad) bool {
	if m.over || m.mismatch != nil {
		return false
	}
	frame, lead := m.played(), len(m.own)-len(m.other)
	plays := frame < m.last && !m.full() && !m.confirmed.Machine.Ended() && !(m.paced && m.pacer.sitOut(lead))
	if plays {
		input := m.usable(pad(frame))
		m.peer.send(padMessage{frame, input, int8(lead)})
		m.Press(input)
		m.confirm()
	}
	m.Show()
	return plays
}

// usable leaves out what the cartridge cannot see, so that a moving mouse costs the other player no rollback.
func (m *match) usable(input vm.PlayerInput) vm.PlayerInput {
	input.Buttons &= isa.AllButtons
	input.Pointer.Buttons &= isa.AllPointerButtons
	if !m.readsPointer {
		input.Pointer = vm.Pointer{}
	}
	if m.shown.Cartridge().Revision == isa.Revision1 {
		input.Order = 0
	}
	return input
}

// confirm runs the frames that have both pads, and sends the checks that fall due.
func (m *match) confirm() {
	for frame, ran := m.Confirm(); ran; frame, ran = m.Confirm() {
		m.audience.show(frame)
		if checkDue(m.confirmed) {
			check := checkOf(m.confirmed)
			m.checks = append(m.checks, check)
			m.peer.send(check)
			m.audience.send(check)
		}
	}
	if m.final == nil && (m.settled >= m.last || m.confirmed.Machine.Ended()) {
		m.final = new(checkOf(m.confirmed))
		m.peer.send(endMessage(*m.final))
	}
}

// stopAt plays no frame from this one on, or from the next if it has been played.
func (m *match) stopAt(frame uint64) {
	frame = max(frame, m.played())
	if frame < m.last && m.mismatch == nil && !m.over {
		m.last = frame
		m.peer.send(stopMessage{frame})
		m.confirm()
	}
}

// compare takes the other player's next check. The pads for it came first, so the local one has been made.
func (m *match) compare(other checkMessage) {
	switch {
	case len(m.checks) == 0:
		m.differ(checkOf(m.confirmed))
	case m.checks[0] != other:
		m.differ(m.checks[0])
	default:
		m.checks = m.checks[1:]
	}
}

func (m *match) differ(own checkMessage) {
	m.mismatch = mismatchAt(m.confirmed, own)
	file, err := m.mismatch.Own.Encode()
	if err != nil || len(file) > maxTransferSize {
		file = nil // the other player then keeps only its own
	}
	m.peer.send(mismatchMessage{uint32(len(file))})
	m.peer.sendParts(file)
}

func (m *match) swapRecordings(received message) (err error) {
	switch received := received.(type) {
	case mismatchMessage:
		if m.recording != nil {
			return errUnexpected
		}
		m.recording, err = expectTransfer(received.Size)
	case partMessage:
		err = m.recording.add(received)
	default: // sent before the other player knew
		err = m.peer.countChatter(m.now)
	}
	if !m.recording.complete() {
		return err
	}
	m.mismatch.Other, _ = timeline.Decode(m.recording.data) // one that is not valid is left out
	m.end(nil)
	return errEnough
}

// machine returns the console to draw.
func (m *match) machine() *vm.Machine {
	if m.over || m.mismatch != nil {
		return m.confirmed.Machine
	}
	return m.shown
}

func (m *match) statistics() Stats {
	stats := m.stats
	stats.Ping = m.peer.ping()
	return stats
}

func (m *match) status() string {
	const noticeable = 400 * time.Millisecond
	if m.now.Sub(m.moved) >= noticeable {
		return "waiting for " + m.peer.name
	}
	return m.statistics().PingText()
}
