package dap

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	protocol "github.com/google/go-dap"
)

// request is a request whose arguments are still to be read.
type request struct {
	protocol.Request
	Arguments json.RawMessage `json:"arguments"`
}

// body is the body of a response or an event: one of the protocol's types, or nil.
type body = any

// connection frames the messages. Any goroutine may send.
type connection struct {
	// requests is closed when the input ends, and readErr then says why, unless it just ran out.
	requests chan request
	readErr  error

	sendLock sync.Mutex // guards the rest
	out      io.Writer
	seq      int
}

// connect starts the goroutine that reads, which ends with the input.
func connect(in io.Reader, out io.Writer) *connection {
	c := &connection{requests: make(chan request), out: out}
	go func() {
		defer close(c.requests)
		for reader := bufio.NewReader(in); ; {
			message, err := protocol.ReadBaseMessage(reader)
			if err != nil {
				if !errors.Is(err, io.EOF) {
					c.readErr = fmt.Errorf("the input is not the Debug Adapter Protocol: %w", err)
				}
				return
			}
			var r request
			if err := json.Unmarshal(message, &r); err != nil {
				c.respond(r, nil, fmt.Errorf("the message is not a request: %w", err))
			} else if r.Type == "request" {
				c.requests <- r
			}
		}
	}()
	return c
}

func (c *connection) send(header *protocol.ProtocolMessage, message protocol.Message) {
	c.sendLock.Lock()
	defer c.sendLock.Unlock()
	c.seq++
	header.Seq = c.seq
	// An editor that has stopped listening has also closed the input, which ends the server.
	_ = protocol.WriteProtocolMessage(c.out, message)
}

func (c *connection) respond(to request, result body, err error) {
	response := &struct {
		protocol.Response
		Body body `json:"body,omitempty"`
	}{protocol.Response{RequestSeq: to.Seq, Command: to.Command, Success: err == nil}, result}
	response.Type = "response"
	if err != nil {
		response.Message = err.Error()
		response.Body = protocol.ErrorResponseBody{Error: &protocol.ErrorMessage{Id: 1, Format: err.Error(), ShowUser: to.Command == "launch"}}
	}
	c.send(&response.ProtocolMessage, response)
}

func (c *connection) event(name string, content body) {
	event := &struct {
		protocol.Event
		Body body `json:"body,omitempty"`
	}{protocol.Event{Event: name}, content}
	event.Type = "event"
	c.send(&event.ProtocolMessage, event)
}

// output is a category of output event, as a writer.
type output struct {
	*connection
	category string
}

func (o output) Write(text []byte) (int, error) {
	o.event("output", protocol.OutputEventBody{Category: o.category, Output: string(text)})
	return len(text), nil
}
