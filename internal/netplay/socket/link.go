// Package socket carries online games over WebSockets.
package socket

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"kocka/internal/netplay"
)

// path is where a host takes WebSockets. The web player has its own copy.
const path = "/play"

const (
	// The outbox holds the largest cartridge and a minute of a watcher's frames.
	inboxSize, outboxSize = 256, 8192
	keepaliveInterval     = 500 * time.Millisecond
)

var (
	errClosed = errors.New("the connection was closed")
	errSlow   = errors.New("it is not reading what is sent to it")
)

// Link is a [netplay.Link] over a WebSocket. Its reader and its writer are
// goroutines, which end within [netplay.Silence] of Close.
type Link struct {
	conn    *websocket.Conn
	address string
	inbox   chan netplay.Arrival
	outbox  chan []byte
	// wake is signalled at each arrival.
	wake chan<- struct{}
	// heard is the time of the last arrival.
	heard atomic.Pointer[time.Time]

	// alive ends the connection when it is cancelled, and holds the reason.
	alive context.Context
	kill  context.CancelCauseFunc

	closeOnce     sync.Once
	closing, done chan struct{}
}

func newLink(address string, wake chan<- struct{}) *Link {
	l := &Link{
		address: address, wake: wake,
		inbox: make(chan netplay.Arrival, inboxSize), closing: make(chan struct{}), done: make(chan struct{}),
	}
	l.alive, l.kill = context.WithCancelCause(context.Background())
	l.heard.Store(new(time.Now()))
	return l
}

// controlGuard returns a callback for the WebSocket's own pings and pongs, which the game never sees.
func (l *Link) controlGuard() func(context.Context, []byte) bool {
	limiter := rate.NewLimiter(5, 50)
	return func(context.Context, []byte) bool {
		allowed := limiter.Allow()
		if !allowed {
			l.kill(netplay.ErrFlood)
		}
		return allowed
	}
}

func (l *Link) start(conn *websocket.Conn) {
	l.conn, l.outbox = conn, make(chan []byte, outboxSize)
	conn.SetReadLimit(netplay.MaxMessageSize)
	go l.read()
	go l.write()
}

// Send implements [netplay.Link].
func (l *Link) Send(message []byte) {
	select {
	case l.outbox <- message:
	default:
		l.kill(errSlow)
	}
}

// Receive implements [netplay.Link].
func (l *Link) Receive() (netplay.Arrival, bool) {
	select {
	case arrival := <-l.inbox:
		return arrival, true
	default:
		return netplay.Arrival{}, false
	}
}

// Close implements [netplay.Link]. It gives the last messages as long as the
// peer has until it counts as lost, which for a lost one is no time.
func (l *Link) Close() {
	l.closeOnce.Do(func() {
		close(l.closing)
		time.AfterFunc(netplay.Silence-time.Since(*l.heard.Load()), func() { l.kill(errClosed) })
	})
}

// Wait returns when a closed link has sent its last messages, or given up.
func (l *Link) Wait() {
	select {
	case <-l.done:
	case <-l.alive.Done():
	}
}

func (l *Link) String() string { return l.address }

func (l *Link) read() {
	for {
		_, data, err := l.conn.Read(l.alive)
		arrival := netplay.Arrival{Data: data, At: time.Now(), Err: l.reason(err)}
		l.heard.Store(&arrival.At)
		select {
		case l.inbox <- arrival:
		case <-l.closing:
		}
		signal(l.wake)
		if err != nil {
			return
		}
	}
}

// reason words a failed read without any of the peer's text.
func (l *Link) reason(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, websocket.ErrMessageTooBig):
		return netplay.ErrOversized
	case l.alive.Err() != nil:
		return context.Cause(l.alive)
	}
	return errClosed
}

// write also sends keepalives, so that a peer that is opening its window does not count as lost.
func (l *Link) write() {
	defer close(l.done)
	defer l.conn.CloseNow()
	idle := time.NewTicker(keepaliveInterval)
	defer idle.Stop()
	// After a failed write the reader still has the peer's last words to deliver, and then the error.
	send := func(message []byte) {
		_ = l.conn.Write(l.alive, websocket.MessageBinary, message)
		idle.Reset(keepaliveInterval)
	}
	for {
		select {
		case message := <-l.outbox:
			send(message)
		case <-idle.C:
			send(netplay.Keepalive())
		case <-l.alive.Done():
			return
		case <-l.closing:
			for len(l.outbox) > 0 {
				send(<-l.outbox)
			}
			l.conn.Close(websocket.StatusNormalClosure, "")
			return
		}
	}
}
