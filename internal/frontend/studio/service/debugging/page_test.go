package debugging

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"kocka/internal/frontend/studio/service"
	"kocka/internal/frontend/studio/service/build"
	"kocka/internal/frontend/studio/service/console"
	"kocka/vm"
	"kocka/vm/isa"
)

const source = `include "game.kasm"
struct Rock
    x, y: sword
end
var rocks: pool Rock[4]
var table: byte[300]
var count, presses: word
func main
    local first = new(rocks)
    first.x = 40
    loop
        move(first, 2)
        if PAD1_PRESSED & BTN_A
            presses += 1
            text_print(0, 0, "H")
        end
        if PAD1 & BTN_B
            for i, 0, 30000
                for j, 0, 9
                    table[1] = 0
                end
            end
        end
        if PAD1 & BTN_X
            sprite_animate(0, 0, 0, 0)
        end
        sprite_draw(first.x, 50, 'H', SIZE_8X8)
        end_frame()
    end
end
func move(rock: Rock, by)
    rock.y += by
    count += 1
end
test func "it counts"
    frames 40
    expect count == 3
end
`

type fields = map[string]any

// page does what the studio's page does.
type page struct {
	t      *testing.T
	engine *service.Engine
	text   string
	status atomic.Pointer[console.Status]
}

func start(t *testing.T, frames int) *page {
	p := &page{t: t}
	p.engine = service.New(func(event string, m service.Message) {
		if status, _ := service.Decode[console.Status](m); event == "console.status" {
			p.status.Store(&status)
		}
	})
	build.Register(p.engine)
	c := console.Register(p.engine)
	Register(p.engine, c)
	t.Cleanup(c.Close)
	p.edit(source)
	p.play(frames, 0)
	return p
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

func ask[R any](p *page, method string, params any) R {
	p.t.Helper()
	result, err := try[R](p, method, params)
	if err != nil {
		p.t.Fatalf("%s: %v", method, err)
	}
	return result
}

func (p *page) send(method string, params any) {
	p.t.Helper()
	ask[service.None](p, method, params)
}

func (p *page) edit(text string) {
	p.t.Helper()
	p.text = text
	p.engine.Files.Put("main.kasm", []byte(text))
	built := ask[build.Result](p, "build.run", fields{})
	if built.Bytes == nil {
		p.t.Fatalf("%+v", built.Diagnostics)
	}
	p.send("console.load", console.Cartridge{Payload: built.Payload})
	p.send("console.loadTwin", console.Cartridge{Payload: ask[service.Payload](p, "build.twin", fields{})})
}

func (p *page) play(frames int, held isa.Buttons) {
	p.send("console.setInput", console.Input{Pads: vm.Pads{held}})
	for range frames {
		p.send("console.play", fields{"frames": 1})
	}
}

// settle plays until the move ends.
func (p *page) settle() *console.Status {
	for ask[inspection](p, "debug.inspect", fields{}); p.status.Load().State == "running"; {
		p.send("console.play", fields{"frames": 1})
	}
	return p.status.Load()
}

func (p *page) lineAt(place *service.Place) string {
	if place.Path != "main.kasm" {
		return place.Path
	}
	return strings.TrimSpace(strings.Split(p.text, "\n")[place.Line-1])
}

// wantLine compares the start of the chosen call's line.
func (p *page) wantLine(want string) {
	p.t.Helper()
	p.settle()
	seen := ask[inspection](p, "debug.inspect", fields{})
	if got := p.lineAt(seen.Calls[seen.Level].Place); !strings.HasPrefix(got, want) {
		p.t.Fatalf("the line is %q, want %q", got, want)
	}
}

func (p *page) value(expression string) string {
	return ask[inspection](p, "debug.inspect", fields{"watches": []string{expression}}).Watches[0].Value
}

// outline writes rows as "name=value" or "name{parts}".
func outline(rows []row) string {
	var words []string
	for _, r := range rows {
		switch {
		case r.Problem != "":
			words = append(words, r.Name+"?")
		case r.Size > 0:
			words = append(words, fmt.Sprintf("%s/%d{%s}", r.Name, r.Size, outline(r.Parts)))
		default:
			words = append(words, r.Expression+"="+r.Value)
		}
	}
	return strings.Join(words, " ")
}
