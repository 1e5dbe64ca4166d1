// Package service joins the studio's page to the Go packages that work for it.
// Each package below this one registers its methods with an [Engine], and knows
// nothing of the browser. page/engine/engine.ts is the other end.
package service

import (
	"context"
	"fmt"
	"runtime/debug"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"kocka/asm"
)

// Message is what crosses between the page and an engine: JSON, and the bytes of its [Payload].
type Message struct {
	JSON, Bytes []byte
}

// Payload gives the parameters, result or event that embeds it one binary field, which the page knows as "bytes".
type Payload struct {
	Bytes []byte `json:"-"`
}

func (p Payload) payload() []byte          { return p.Bytes }
func (p *Payload) setPayload(bytes []byte) { p.Bytes = bytes }

// None stands for the parameters or the result of a method that has none.
type None struct{}

// Engine is the Go side of one worker.
type Engine struct {
	// Files is this worker's copy of the project.
	Files   *Files
	methods map[string]func(context.Context, Message) (Message, error)
	emit    func(event string, m Message)
	parsed  asm.Cache
}

// New returns an engine that passes its events to emit, which must copy what it keeps.
func New(emit func(event string, m Message)) *Engine {
	e := &Engine{Files: new(Files), methods: map[string]func(context.Context, Message) (Message, error){}, emit: emit}
	e.Files.register(e)
	return e
}

// Handle adds a method. A nil slice or map in its result reaches the page as an empty one.
func Handle[P, R any](e *Engine, name string, method func(context.Context, P) (R, error)) {
	e.methods[name] = func(ctx context.Context, call Message) (Message, error) {
		params, err := Decode[P](call)
		if err != nil {
			return Message{}, fmt.Errorf("%s: %w", name, err)
		}
		result, err := method(ctx, params)
		if err != nil {
			return Message{}, err
		}
		return Encode(result)
	}
}

// Call runs a method. A panic becomes its error, so that the worker's other services go on.
func (e *Engine) Call(ctx context.Context, name string, params Message) (result Message, err error) {
	method := e.methods[name]
	if method == nil {
		return result, fmt.Errorf("the engine has no method %q", name)
	}
	defer func() {
		if problem := recover(); problem != nil {
			debug.PrintStack()
			err = fmt.Errorf("the studio has a bug in %s: %v", name, problem)
		}
	}()
	return method(Yielding(ctx), params)
}

// Emit tells the page of an event.
func (e *Engine) Emit(event string, value any) {
	m, err := Encode(value)
	if err != nil {
		panic(err) // the value's type has no form in JSON
	}
	e.emit(event, m)
}

// A project's text need not be valid UTF-8.
var anyText = jsontext.AllowInvalidUTF8(true)

// Encode makes a message of a value.
func Encode(value any) (m Message, err error) {
	if carrier, carries := value.(interface{ payload() []byte }); carries {
		m.Bytes = carrier.payload()
	}
	m.JSON, err = json.Marshal(value, anyText)
	return m, err
}

// Decode reads what Encode or the page has made.
func Decode[T any](m Message) (value T, err error) {
	err = json.Unmarshal(m.JSON, &value, anyText)
	if carrier, carries := any(&value).(interface{ setPayload([]byte) }); carries {
		carrier.setPayload(m.Bytes)
	}
	return value, err
}
