package console

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"kocka/internal/frontend/studio/service"
	builder "kocka/internal/frontend/studio/service/build"
	"kocka/vm"
	"kocka/vm/isa"
)

// page does what the studio's page does, with one engine for both of its workers.
type page struct {
	*Console
	t      *testing.T
	builds int

	lock   sync.Mutex // guards the rest
	events map[string]service.Message
	output strings.Builder
}

func open(t *testing.T) *page {
	p := &page{t: t, events: map[string]service.Message{}}
	e := service.New(p.take)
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
	if printed, _ := service.Decode[Printed](m); event == "console.output" {
		p.output.WriteString(printed.Text)
	}
}

func try[R any](p *page, method string, params any) (result R, err error) {
	m, err := service.Encode(params)
	if err == nil {
		m, err = p.engine.Call(p.t.Context(), method, m)
	}
	if err != nil {
		return result, err
	}
	return service.Decode[R](m)
}

func call[R any](p *page, method string, params any) R {
	p.t.Helper()
	result, err := try[R](p, method, params)
	if err != nil {
		p.t.Fatalf("%s: %v", method, err)
	}
	return result
}

func (p *page) send(method string, params any) {
	p.t.Helper()
	call[service.None](p, "console."+method, params)
}

func (p *page) do(method string) {
	p.t.Helper()
	p.send(method, service.None{})
}

// last returns the last event of a kind, once the console has done what it can without the page.
func last[E any](p *page, event string) E {
	p.t.Helper()
	_ = p.hand(p.t.Context(), p.looks, func() error { return nil })
	p.lock.Lock()
	defer p.lock.Unlock()
	value, err := service.Decode[E](p.events["console."+event])
	if err != nil {
		p.t.Fatalf("%s: %v", event, err)
	}
	return value
}

// edit returns why the game restarted, if it did.
func (p *page) edit(source string) string {
	p.t.Helper()
	p.engine.Files.Put("main.kasm", []byte(source))
	built := call[builder.Result](p, "build.run", service.None{})
	if built.Bytes == nil {
		p.t.Fatalf("%+v", built.Diagnostics)
	}
	p.builds++
	loaded := call[Loaded](p, "console.load", Cartridge{built.Payload, p.builds})
	p.send("loadTwin", Cartridge{call[service.Payload](p, "build.twin", service.None{}), p.builds})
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
	p.t.Helper()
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
	p.t.Helper()
	if got := call[Value](p, "console.value", expression{text}).Text; got != want {
		p.t.Errorf("%s is %s, want %s", text, got, want)
	}
}

// wantStatus compares the state, the reason if there is one, and the line if it is given.
func (p *page) wantStatus(want string) {
	p.t.Helper()
	s := p.now()
	got := strings.TrimSpace(s.State + " " + s.Reason)
	if strings.Contains(want, ":") && s.Place != nil {
		got += fmt.Sprintf(" %s:%d", s.Place.Path, s.Place.Line)
	}
	if got != want {
		p.t.Fatalf("the status is %q (%s), want %q", got, s.Explanation, want)
	}
}

// red returns that part of the top left pixel.
func (p *page) red() byte { return last[Frame](p, "frame").Bytes[0] }

func (p *page) printed() string {
	p.now()
	p.lock.Lock()
	defer p.lock.Unlock()
	return p.output.String()
}
