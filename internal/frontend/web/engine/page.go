//go:build js

package main

import (
	"bytes"
	"fmt"
	"strings"
	"syscall/js"

	"kocka/internal/report"
	"kocka/internal/text/plain"
	"kocka/vm"
)

// page is the scripts' side. It shows every text as text.
type page struct{ js.Value }

// end tells the page that the game is over.
func (p page) end(title, text string, alarm bool) { p.Call("end", title, plain.Text(text), alarm) }

// endOf tells the page how a console has halted or faulted.
func (e *engine) endOf(m *vm.Machine) {
	printed := strings.TrimSpace(string(e.output.last))
	if fault := m.Fault(); fault != nil {
		e.page.end("The cartridge has faulted", report.Fault(m.Cartridge(), fault), true)
	} else if m.Status != 0 {
		e.page.end(fmt.Sprintf("The cartridge has halted with status %d", m.Status), printed, true)
	} else {
		e.page.end("The cartridge has finished", printed, false)
	}
}

func bytesFrom(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}

func arrayFrom(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}

func listFrom(texts []string) js.Value {
	list := js.Global().Get("Array").New()
	for _, text := range texts {
		list.Call("push", text)
	}
	return list
}

// output keeps the end of what a cartridge prints, so that none can fill the browser's memory.
type output struct {
	last []byte
	// unlogged counts the bytes at the end of last that the browser's console has not had.
	unlogged int
}

const keptOutput = 4096

func (o *output) Write(text []byte) (int, error) {
	o.last, o.unlogged = append(o.last, text...), min(o.unlogged+len(text), keptOutput)
	o.last = o.last[max(0, len(o.last)-keptOutput):]
	return len(text), nil
}

// flush logs the lines that are whole.
func (o *output) flush(p page) {
	fresh := o.last[len(o.last)-o.unlogged:]
	if end := bytes.LastIndexByte(fresh, '\n'); end >= 0 {
		p.Call("print", plain.Text(string(fresh[:end])))
		o.unlogged -= end + 1
	}
}
