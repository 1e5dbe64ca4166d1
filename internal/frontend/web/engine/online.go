//go:build js

package main

import (
	"errors"
	"syscall/js"
	"time"

	"kocka/internal/netplay"
	"kocka/internal/text/plain"
	"kocka/vm"
)

// online is the game of a host's page. It keeps no save.
type online struct {
	*engine
	guest        *netplay.Guest
	status       string
	news         netplay.News
	loaded, over bool
}

// join(socket, code, ticket) plays over a WebSocket that is open.
func (e *engine) join(args []js.Value) any {
	options := netplay.Options{Last: netplay.NoEnd, Paced: true, Output: &e.output, Notify: e.tell}
	hello := netplay.Hello{Code: args[1].String(), Ticket: netplay.Ticket(args[2].Float())}
	e.game = &online{engine: e, guest: netplay.NewGuest(time.Now(), newLink(args[0]), hello, options)}
	return nil
}

// codeIn(text) returns the code in whatever the user has pasted.
func codeIn(args []js.Value) any { return netplay.CodeIn(args[0].String()) }

func (e *engine) tell(message string) { e.page.Call("say", netplay.Sentence(message)) }

func (o *online) shown() *vm.Machine { return o.guest.Shown() }

func (o *online) step(bool) bool {
	if o.over {
		return false
	}
	o.guest.Poll(time.Now())
	if !o.loaded && o.shown() != nil {
		o.loaded = true
		o.inputs.Drop()
		o.page.Call("joined", plain.Line(o.shown().Cartridge().Title), o.guest.Watching())
	}
	played := o.guest.Step(func(uint64) vm.PlayerInput { return o.inputs.TakeAsOne() })
	if status := o.guest.Status(); status != o.status {
		o.status = status
		o.page.Call("status", status)
	}
	if news := o.guest.News(); news != o.news {
		o.news = news
		o.page.Call("seatFree", news == netplay.SeatFree)
	}
	o.over = o.guest.Over()
	if o.over {
		o.end()
	}
	return played
}

func (o *online) end() {
	switch m, err := o.shown(), o.guest.Err(); {
	case m == nil:
		o.page.end("You have not joined", sentence(err), true)
	case err != nil:
		o.page.end("The game has stopped", sentence(err), true)
	case m.Ended():
		o.endOf(m)
	default:
		o.page.end(netplay.Sentence(o.guest.News().String()), "", false)
	}
}

func sentence(err error) string { return netplay.Sentence(err.Error()) + "." }

// link is a [netplay.Link] over the browser's own WebSocket.
type link struct {
	socket js.Value
	inbox  []netplay.Arrival
	failed bool
}

// inboxSize has room for the largest cartridge. A browser cannot make a sender wait.
const inboxSize = 4096

func newLink(socket js.Value) *link {
	l := &link{socket: socket}
	socket.Set("binaryType", "arraybuffer")
	socket.Set("onmessage", js.FuncOf(func(_ js.Value, event []js.Value) any {
		l.arrive(event[0].Get("data"))
		return nil
	}))
	socket.Set("onclose", js.FuncOf(func(js.Value, []js.Value) any {
		l.fail(errors.New("the connection was closed"))
		return nil
	}))
	return l
}

func (l *link) arrive(data js.Value) {
	switch {
	case l.failed:
	case len(l.inbox) == inboxSize:
		l.fail(netplay.ErrFlood)
	case data.Type() != js.TypeObject:
		l.fail(netplay.Breach("a message that is not binary"))
	case data.Get("byteLength").Int() > netplay.MaxMessageSize:
		l.fail(netplay.ErrOversized)
	default:
		l.inbox = append(l.inbox, netplay.Arrival{Data: bytesFrom(js.Global().Get("Uint8Array").New(data)), At: time.Now()})
	}
}

func (l *link) fail(err error) {
	if !l.failed {
		l.inbox, l.failed = append(l.inbox, netplay.Arrival{Err: err}), true
	}
}

func (l *link) Send(message []byte) {
	if open := l.socket.Get("OPEN"); l.socket.Get("readyState").Equal(open) {
		l.socket.Call("send", arrayFrom(message))
	}
}

func (l *link) Receive() (arrival netplay.Arrival, ok bool) {
	if len(l.inbox) == 0 {
		return arrival, false
	}
	arrival, l.inbox = l.inbox[0], l.inbox[1:]
	return arrival, true
}

func (l *link) Close()         { l.socket.Call("close") }
func (l *link) String() string { return l.socket.Get("url").String() }
