package socket

import (
	"bytes"
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"kocka/internal/netplay"
	"kocka/test/nettest"
	"kocka/vm"
	"kocka/vm/isa"
)

// party is a host that waits on loopback, in its own goroutine.
type party struct {
	*testing.T
	server *Server
	notes  nettest.Text
}

func newParty(t *testing.T) *party {
	server, err := Listen("127.0.0.1:0", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { io.WriteString(w, "the page") }))
	if err != nil {
		t.Fatal(err)
	}
	p := &party{T: t, server: server}
	options := netplay.Options{Last: netplay.NoEnd, Notify: func(note string) { io.WriteString(&p.notes, note+"\n") }}
	host, err := netplay.NewHost(nettest.PlayAlone(nettest.Duel(), vm.Boot{}, nil, nil), server.Guests, options)
	if err != nil {
		t.Fatal(err)
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		PlayUntil(host, func(uint64) vm.PlayerInput { return vm.PlayerInput{Buttons: isa.BtnA} }, server.Wake, func() bool { return t.Context().Err() != nil })
	}()
	t.Cleanup(func() {
		<-done
		server.Close()
	})
	return p
}

// join plays 100 frames, if it is let in.
func (p *party) join(code string) *netplay.Guest {
	link, wake, err := Dial(p.Context(), Address{URL: "http://" + p.server.Addr().String() + path})
	if err != nil {
		p.Fatal(err)
	}
	defer link.Close()
	guest := netplay.NewGuest(time.Now(), link, netplay.Hello{Code: netplay.CodeIn(code)}, netplay.Options{Last: 100})
	PlayUntil(guest, func(uint64) vm.PlayerInput { return vm.PlayerInput{Buttons: isa.BtnB} }, wake, func() bool { return false })
	return guest
}

func (p *party) expectAGuestToPlay() {
	p.Helper()
	guest := p.join(" " + strings.ToLower(p.server.Code))
	if guest.Err() != nil || guest.Watching() || guest.Shown().Frame != 100 {
		p.Errorf("a guest with the code cannot play: %v", guest.Err())
	}
}

func (p *party) dial() *websocket.Conn {
	conn, _, err := websocket.Dial(p.Context(), "ws://"+p.server.Addr().String()+path, nil)
	if err != nil {
		p.Fatal(err)
	}
	p.Cleanup(func() { conn.CloseNow() })
	return conn
}

// drain returns all that comes until the host closes the connection.
func drain(ctx context.Context, conn *websocket.Conn) (all []byte) {
	defer conn.CloseNow()
	for _, data, err := conn.Read(ctx); err == nil; _, data, err = conn.Read(ctx) {
		all = append(all, data...)
	}
	return all
}

func hello(code string) []byte { return []byte("\x01\x02\x00ticket.." + code) }

func TestNothingWithoutTheCode(t *testing.T) {
	p := newParty(t)
	code := p.server.Code
	for _, test := range []struct {
		first []byte
		want  string
	}{
		{hello(""), "the code is wrong"},
		{hello(code[:len(code)-1]), "the code is wrong"},
		{hello(code + "A"), "the code is wrong"},
		{[]byte("\x01\x07\x00" + code), "the host speaks version 2 of the protocol, and you version 7; open the host's link in a browser, or use the same Kocka-16"},
		{netplay.Keepalive(), "a malformed message"},
		{nil, "a malformed message"},
		{hello(strings.Repeat(code, 1000)), ""},
	} {
		conn := p.dial()
		conn.Write(t.Context(), websocket.MessageBinary, test.first)
		if got := drain(t.Context(), conn); !bytes.Equal(got, netplay.Bye(test.want)) && (test.want != "" || got != nil) {
			t.Errorf("%.20q gets %q, not only %q", test.first, got, test.want)
		}
	}
	for route, want := range map[string]int{"/": http.StatusOK, "/game.k16": http.StatusNotFound, path: http.StatusUpgradeRequired} {
		response, err := http.Get("http://" + p.server.Addr().String() + route)
		if err != nil || response.StatusCode != want {
			t.Fatalf("%s gets %v, %v", route, response, err)
		}
		response.Body.Close()
	}
	if guest := p.join("WRONG"); guest.Shown() != nil || !strings.Contains(guest.Err().Error(), "the code is wrong") {
		t.Errorf("a wrong code gives %v", guest.Err())
	}
	if notes := p.notes.String(); notes != "" {
		t.Errorf("the game has heard of strangers: %s", notes)
	}
	p.expectAGuestToPlay()
	if other := newParty(t).server.Code; other == code || len(other) != codeLength {
		t.Errorf("the next code is %q", other)
	}
}

func TestAConnectionGetsOneGuess(t *testing.T) {
	p := newParty(t)
	for range 2 * maxStrangers {
		conn := p.dial()
		conn.Write(t.Context(), websocket.MessageBinary, hello("WRONG"))
		conn.Write(t.Context(), websocket.MessageBinary, hello(p.server.Code))
		if got := drain(t.Context(), conn); !bytes.Equal(got, netplay.Bye("the code is wrong")) {
			t.Fatalf("a second guess gets %.80q", got)
		}
	}
	p.expectAGuestToPlay()
}

func TestIdleStrangersKeepNobodyOut(t *testing.T) {
	p := newParty(t)
	first := p.dial()
	for range maxStrangers {
		conn, err := net.Dial("tcp", p.server.Addr().String())
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
	}
	if got := drain(t.Context(), first); got != nil {
		t.Errorf("the oldest stranger gets %q", got)
	}
	p.expectAGuestToPlay()
}

func TestAbuseDropsThatPeerAlone(t *testing.T) {
	send := func(message []byte) func(context.Context, *websocket.Conn) error {
		return func(ctx context.Context, conn *websocket.Conn) error {
			return conn.Write(ctx, websocket.MessageBinary, message)
		}
	}
	for name, test := range map[string]struct {
		abuse func(context.Context, *websocket.Conn) error
		want  string
	}{
		"oversized":       {send(make([]byte, 1<<20)), "an oversized message"},
		"malformed":       {send([]byte("{}")), "a malformed message"},
		"flooding":        {send(netplay.Keepalive()), "a flood of messages"},
		"WebSocket pings": {func(ctx context.Context, conn *websocket.Conn) error { return conn.Ping(ctx) }, "a flood of messages"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newParty(t)
			conn := p.dial()
			conn.Write(t.Context(), websocket.MessageBinary, hello(p.server.Code))
			go drain(t.Context(), conn)
			for test.abuse(t.Context(), conn) == nil {
			}
			for want := "the guest is dropped: it sent " + test.want; !strings.Contains(p.notes.String(), want); time.Sleep(5 * time.Millisecond) {
				if notes := p.notes.String(); strings.Contains(notes, "is free") && !strings.Contains(notes, want) {
					t.Fatalf("the host says %q, not %q", notes, want)
				}
			}
			p.expectAGuestToPlay()
		})
	}
}

func TestDialFollowsNoRedirect(t *testing.T) {
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the redirect was followed") }))
	defer elsewhere.Close()
	host := httptest.NewServer(http.RedirectHandler(elsewhere.URL, http.StatusFound))
	defer host.Close()
	if _, _, err := Dial(t.Context(), Address{URL: host.URL}); err == nil || !strings.Contains(err.Error(), "not a Kocka-16 host") {
		t.Errorf("the error is %v", err)
	}
}

func TestAddresses(t *testing.T) {
	for text, want := range map[string]Address{
		"example.org":                    {URL: "http://example.org:1984/play"},
		"192.0.2.1:80":                   {URL: "http://192.0.2.1:80/play"},
		"[::1]":                          {URL: "http://[::1]:1984/play"},
		"http://192.0.2.1:1984/#ABC":     {"http://192.0.2.1:1984/play", "ABC"},
		"https://example.org/kocka/#ABC": {"https://example.org/kocka/play", "ABC"},
		"":                               {},
		"ftp://example.org":              {},
		"example.org:port":               {},
	} {
		if got, err := ParseAddress(text); got != want || (err != nil) != (want == Address{}) {
			t.Errorf("%q gives %v, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{"": ":1984", ":0": ":0", "127.0.0.1": "127.0.0.1:1984", "::1": "[::1]:1984", "[::1]": "[::1]:1984"} {
		if got := ListenAddress(text); got != want {
			t.Errorf("--listen %q gives %q, not %q", text, got, want)
		}
	}
	var interfaces []net.Addr
	for _, ip := range []string{"127.0.0.1", "fe80::1", "192.0.2.7", "192.0.2.8"} {
		interfaces = append(interfaces, &net.IPNet{IP: net.ParseIP(ip)})
	}
	for ip, want := range map[string]string{"::": "192.0.2.7:5", "::1": "[::1]:5"} {
		if got := Reachable(&net.TCPAddr{IP: net.ParseIP(ip), Port: 5}, interfaces); got != want {
			t.Errorf("a host at %s names %s, not %s", ip, got, want)
		}
	}
}
