package socket

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/coder/websocket"

	"kocka/internal/netplay"
)

const (
	// A code has 60 random bits, and a connection gets one guess. At a million connections a
	// second, half the codes take 18,000 years. A limit on that rate would only lock guests out.
	codeLength   = 12
	maxHelloSize = 128
	// helloTime is how long a stranger has for its request, and again for its code.
	helloTime = 5 * time.Second
	// maxStrangers bounds the connections that have not shown the code.
	maxStrangers = 128
)

// Server lets in the guests who have the code, and serves everyone else the web player.
type Server struct {
	// Code is fresh for each server.
	Code string
	// Guests gives those who have shown the code.
	Guests <-chan netplay.Visitor
	// Wake is signalled when a guest or a message has come.
	Wake <-chan struct{}

	guests   chan netplay.Visitor
	wake     chan struct{}
	listener net.Listener
	http     *http.Server
	open     context.Context
	shut     context.CancelFunc

	mu sync.Mutex // guards the two lists
	// strangers are in order of arrival.
	strangers []net.Conn
	links     []*Link
}

type connKey struct{}

// Listen starts a server at a TCP address. Close it.
func Listen(address string, player http.Handler) (*Server, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, err
	}
	s := &Server{
		Code: rand.Text()[:codeLength], listener: listener,
		guests: make(chan netplay.Visitor, netplay.MaxWatchers), wake: make(chan struct{}, 1),
	}
	s.Guests, s.Wake = s.guests, s.wake
	s.open, s.shut = context.WithCancel(context.Background())
	routes := http.NewServeMux()
	routes.Handle("GET /{$}", player)
	routes.HandleFunc("GET "+path, s.serveGuest)
	s.http = &http.Server{
		Handler:     routes,
		ReadTimeout: helloTime, WriteTimeout: 2 * time.Minute, MaxHeaderBytes: 16 << 10,
		ErrorLog:    log.New(io.Discard, "", 0),
		BaseContext: func(net.Listener) context.Context { return s.open },
		ConnContext: func(ctx context.Context, conn net.Conn) context.Context {
			s.meet(conn)
			return context.WithValue(ctx, connKey{}, conn)
		},
		ConnState: func(conn net.Conn, state http.ConnState) {
			if state == http.StateClosed {
				s.forget(conn)
			}
		},
	}
	go s.http.Serve(listener)
	return s, nil
}

// Addr returns the address that the server listens at.
func (s *Server) Addr() *net.TCPAddr { return s.listener.Addr().(*net.TCPAddr) }

// Close stops listening, closes every link, and waits for their last messages to go out.
func (s *Server) Close() {
	s.shut()
	s.http.Close()
	s.mu.Lock()
	links := s.links
	s.mu.Unlock()
	for _, link := range links {
		link.Close()
	}
	for _, link := range links {
		link.Wait()
	}
}

// meet makes room for a stranger by closing the oldest, so that idle connections cannot keep a guest out.
func (s *Server) meet(conn net.Conn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.strangers) == maxStrangers {
		s.strangers[0].Close()
		s.strangers = slices.Delete(s.strangers, 0, 1)
	}
	s.strangers = append(s.strangers, conn)
}

func (s *Server) forget(conn net.Conn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.strangers = slices.DeleteFunc(s.strangers, func(stranger net.Conn) bool { return stranger == conn })
}

func (s *Server) serveGuest(w http.ResponseWriter, r *http.Request) {
	link := newLink(r.RemoteAddr, s.wake)
	guard := link.controlGuard()
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{
		OnPingReceived: guard,
		OnPongReceived: func(ctx context.Context, payload []byte) { guard(ctx, payload) },
	})
	if err != nil {
		return
	}
	defer s.forget(r.Context().Value(connKey{}).(net.Conn))
	ctx, cancel := context.WithTimeout(link.alive, helloTime)
	defer cancel()
	defer context.AfterFunc(s.open, cancel)()
	hello, err := s.checkCode(ctx, conn)
	if err != nil {
		_ = conn.Write(ctx, websocket.MessageBinary, netplay.Bye(err.Error()))
		conn.Close(websocket.StatusPolicyViolation, "")
		return
	}
	link.start(conn)
	s.admit(link, hello.Ticket)
}

func (s *Server) checkCode(ctx context.Context, conn *websocket.Conn) (hello netplay.Hello, err error) {
	conn.SetReadLimit(maxHelloSize)
	_, data, err := conn.Read(ctx)
	if err != nil {
		return hello, netplay.Breach("no hello came")
	}
	hello, err = netplay.ReadHello(data)
	if err == nil && subtle.ConstantTimeCompare([]byte(hello.Code), []byte(s.Code)) != 1 {
		return hello, errors.New("the code is wrong")
	}
	return hello, err
}

func (s *Server) admit(link *Link, ticket netplay.Ticket) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.open.Err() != nil || len(s.guests) == cap(s.guests) {
		link.Send(netplay.Bye("the host is not taking guests now"))
		link.Close()
		return
	}
	s.links = append(slices.DeleteFunc(s.links, func(old *Link) bool { return old.alive.Err() != nil }), link)
	s.guests <- netplay.Visitor{Link: link, Ticket: ticket}
	signal(s.wake)
}

// signal leaves a signal in a channel with room for one.
func signal(wake chan<- struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}
