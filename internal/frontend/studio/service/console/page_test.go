package console

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"kocka/internal/frontend/studio/service"
	builder "kocka/internal/frontend/studio/service/build"
	"kocka/internal/frontend/studio/service/servicetest"
	"kocka/vm"
	"kocka/vm/isa"
)

// page does what the studio's page does, with one engine for both of its workers.
type page struct {
	*Console
	servicetest.Page
	builds int

	lock   sync.Mutex // guards the rest
	events map[string]service.Message
	output strings.Builder
	// picture is the last that was sent.
	picture []byte
}

func open(t *testing.T) *page {
	p := &page{events: map[string]service.Message{}}
	e := service.New(p.take)
	p.Page = servicetest.Page{T: t, Engine: e}
	builder.Register(e)
	p.Console = Register(e)
	t.Cleanup(p.Close)
	return p
}

// start runs a source for some frames.
func start(t *testing.T, source string, frames int) *page {
	p := open(t)
	p.edit(source)
	p.playTo(uint64(frames))
	return p
}

func (p *page) take(event string, m service.Message) {
	p.lock.Lock()
	defer p.lock.Unlock()
	p.events[event] = service.Message{JSON: m.JSON, Bytes: append([]byte(nil), m.Bytes...)}
	if frame, _ := service.Decode[Frame](p.events[event]); event == "console.frame" && !frame.Same {
		p.picture = frame.Bytes[len(frame.Bytes)-pictureSize:]
	}
	if printed, _ := service.Decode[Printed](m); event == "console.output" {
		p.output.WriteString(printed.Text)
	}
}

func (p *page) send(method string, params any) {
	p.T.Helper()
	p.Send("console."+method, params)
}

func (p *page) do(method string) {
	p.T.Helper()
	p.send(method, service.None{})
}

// last returns the last event of a kind, once the console has done what it can without the page.
func last[E any](p *page, event string) E {
	p.T.Helper()
	_ = p.hand(p.T.Context(), p.looks, func() error { return nil })
	p.lock.Lock()
	defer p.lock.Unlock()
	value, err := service.Decode[E](p.events["console."+event])
	if err != nil {
		p.T.Fatalf("%s: %v", event, err)
	}
	return value
}

// edit returns why the game restarted, if it did.
func (p *page) edit(source string) string {
	p.T.Helper()
	p.Engine.Files.Put("main.kasm", []byte(source))
	built := servicetest.Call[builder.Result](p, "build.run", service.None{})
	if built.Bytes == nil {
		p.T.Fatalf("%+v", built.Diagnostics)
	}
	p.builds++
	loaded := servicetest.Call[Loaded](p, "console.load", Cartridge{built.Payload, p.builds})
	p.send("loadTwin", Cartridge{servicetest.Call[service.Payload](p, "build.twin", service.None{}), p.builds})
	return loaded.Restart
}

func (p *page) now() Status { return last[Status](p, "status") }

func (p *page) frame() uint64 { return last[Frame](p, "frame").Frame }

// playFrames asks for frames one by one, as a page does.
func (p *page) playFrames(frames int) {
	for range frames {
		p.send("play", playParams{1})
	}
}

func (p *page) playTo(frame uint64) {
	p.T.Helper()
	for p.now().State == "running" && p.frame() < frame {
		p.playFrames(1)
	}
}

// awaitStop waits for a move that needs no pacing.
func (p *page) awaitStop() {
	for p.now().State == "running" {
		time.Sleep(time.Millisecond)
	}
}

func (p *page) hold(buttons isa.Buttons) { p.send("setInput", Input{Pads: vm.Pads{buttons}}) }

func (p *page) want(text, want string) {
	p.T.Helper()
	if got := servicetest.Call[Value](p, "console.value", expression{text}).Text; got != want {
		p.T.Errorf("%s is %s, want %s", text, got, want)
	}
}

// wantStatus compares the state, the reason if there is one, and the line if it is given.
func (p *page) wantStatus(want string) {
	p.T.Helper()
	s := p.now()
	got := strings.TrimSpace(s.State + " " + s.Reason)
	if strings.Contains(want, ":") && s.Place != nil {
		got += fmt.Sprintf(" %s:%d", s.Place.Path, s.Place.Line)
	}
	if got != want {
		p.T.Fatalf("the status is %q (%s), want %q", got, s.Explanation, want)
	}
}

// red returns that part of the top left pixel.
func (p *page) red() byte {
	p.now()
	p.lock.Lock()
	defer p.lock.Unlock()
	return p.picture[0]
}

func (p *page) printed() string {
	p.now()
	p.lock.Lock()
	defer p.lock.Unlock()
	return p.output.String()
}
