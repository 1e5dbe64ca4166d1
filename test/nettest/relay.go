package nettest

import (
	"math/rand/v2"
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// Weather describes a network.
type Weather struct {
	// Each way takes half of RoundTrip, give or take up to Jitter.
	RoundTrip, Jitter time.Duration
	// Nothing gets through in the last Stall of every StallEvery.
	Stall, StallEvery time.Duration
}

// Bad is the network that online play must cope with.
var Bad = Weather{RoundTrip: 100 * time.Millisecond, Jitter: 30 * time.Millisecond, Stall: time.Second, StallEvery: 10 * time.Second}

// Arrival returns when what is sent at a time arrives, unless something sent earlier holds it up.
func (w Weather) Arrival(sent time.Duration, random *rand.Rand) time.Duration {
	at := sent + w.RoundTrip/2 + time.Duration(random.Int64N(int64(2*w.Jitter+1))) - w.Jitter
	if w.Stall > 0 && at%w.StallEvery >= w.StallEvery-w.Stall {
		at += w.StallEvery - at%w.StallEvery
	}
	return at
}

// Relay passes TCP connections on, through some weather. It listens on loopback, until its test ends.
type Relay struct {
	Address string
	weather Weather
	start   time.Time
	cut     atomic.Bool
}

// NewRelay starts a relay to a loopback address.
func NewRelay(t testing.TB, target string, weather Weather) *Relay {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	r := &Relay{Address: listener.Addr().String(), weather: weather, start: time.Now()}
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			go r.serve(near, target)
		}
	}()
	return r
}

// Cut makes everything vanish from now on, with no connection closed, as when a cable is pulled.
func (r *Relay) Cut() { r.cut.Store(true) }

func (r *Relay) serve(near net.Conn, target string) {
	defer near.Close()
	far, err := net.Dial("tcp", target)
	if err != nil {
		return
	}
	defer far.Close()
	var both sync.WaitGroup
	both.Go(func() { r.pass(near, far) })
	both.Go(func() { r.pass(far, near) })
	both.Wait()
}

func (r *Relay) pass(from, to net.Conn) {
	type packet struct {
		data []byte
		due  time.Duration
	}
	onTheWay := make(chan packet, 4096)
	go func() {
		defer close(onTheWay)
		random, buffer := rand.New(rand.NewPCG(1, 2)), make([]byte, 64<<10)
		for size, err := from.Read(buffer); err == nil; size, err = from.Read(buffer) {
			onTheWay <- packet{append([]byte(nil), buffer[:size]...), r.weather.Arrival(time.Since(r.start), random)}
		}
	}()
	for p := range onTheWay {
		time.Sleep(p.due - time.Since(r.start))
		if !r.cut.Load() {
			to.Write(p.data)
		}
	}
	if !r.cut.Load() {
		to.(*net.TCPConn).CloseWrite()
	}
}
