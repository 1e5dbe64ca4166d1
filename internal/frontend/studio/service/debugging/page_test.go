package debugging

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"kocka/internal/frontend/studio/service"
	"kocka/internal/frontend/studio/service/build"
	"kocka/internal/frontend/studio/service/console"
	"kocka/internal/frontend/studio/service/servicetest"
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
	servicetest.Page
	text   string
	status atomic.Pointer[console.Status]
}

func start(t *testing.T, frames int) *page {
	p := new(page)
	p.T = t
	p.Engine = service.New(func(event string, m service.Message) {
		if status, _ := service.Decode[console.Status](m); event == "console.status" {
			p.status.Store(&status)
		}
	})
	build.Register(p.Engine)
	c := console.Register(p.Engine)
	Register(p.Engine, c)
	t.Cleanup(c.Close)
	p.edit(source)
	p.play(frames, 0)
	return p
}

func (p *page) edit(text string) {
	p.T.Helper()
	p.text = text
	p.Engine.Files.Put("main.kasm", []byte(text))
	built := servicetest.Call[build.Result](p, "build.run", fields{})
	if built.Bytes == nil {
		p.T.Fatalf("%+v", built.Diagnostics)
	}
	p.Send("console.load", console.Cartridge{Payload: built.Payload})
	p.Send("console.loadTwin", console.Cartridge{Payload: servicetest.Call[service.Payload](p, "build.twin", fields{})})
}

func (p *page) play(frames int, held isa.Buttons) {
	p.Send("console.setInput", console.Input{Pads: vm.Pads{held}})
	for range frames {
		p.Send("console.play", fields{"frames": 1})
	}
}

// settle plays until the move ends.
func (p *page) settle() *console.Status {
	for servicetest.Call[inspection](p, "debug.inspect", fields{}); p.status.Load().State == "running"; {
		p.Send("console.play", fields{"frames": 1})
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
	p.T.Helper()
	p.settle()
	seen := servicetest.Call[inspection](p, "debug.inspect", fields{})
	if got := p.lineAt(seen.Calls[seen.Level].Place); !strings.HasPrefix(got, want) {
		p.T.Fatalf("the line is %q, want %q", got, want)
	}
}

func (p *page) value(expression string) string {
	return servicetest.Call[inspection](p, "debug.inspect", fields{"watches": []string{expression}}).Watches[0].Value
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
