//go:build js

// Engine is the studio's Go side, built as WebAssembly. Each of the page's
// workers runs a copy, which page/engine/worker.ts starts.
package main

import (
	"context"
	"runtime"
	"syscall/js"
	"time"

	"kocka/internal/frontend/studio/service"
	_ "kocka/native" // translates cartridges
)

type worker struct {
	// host has reply(id, json, bytes), fail(id, message) and emit(event, json, bytes).
	host   js.Value
	engine *service.Engine
	// cancels holds the calls that are under way.
	cancels map[int]context.CancelFunc
	pause   *time.Timer
}

func main() {
	defer runtime.KeepAlive(make([]byte, headroom))
	w := &worker{host: js.Global().Get("kockaHost"), cancels: map[int]context.CancelFunc{}}
	w.pause = time.AfterFunc(pauseTime, collectInPause)
	w.engine = service.New(func(event string, m service.Message) { w.host.Call("emit", event, string(m.JSON), arrayFrom(m.Bytes)) })
	register(w.engine)
	w.host.Call("ready", js.FuncOf(w.call), js.FuncOf(w.cancel))
	select {}
}

// call(id, method, json, bytes) starts a method, which runs until it ends or waits before the next message is taken.
func (w *worker) call(_ js.Value, args []js.Value) any {
	id, method, params := args[0].Int(), args[1].String(), service.Message{JSON: []byte(args[2].String())}
	if array := args[3]; !array.IsUndefined() {
		params.Bytes = make([]byte, array.Length())
		js.CopyBytesToGo(params.Bytes, array)
	}
	ctx, cancel := context.WithCancel(context.Background())
	w.cancels[id] = cancel
	go func() {
		defer w.pause.Reset(pauseTime)
		defer cancel()
		defer delete(w.cancels, id)
		if result, err := w.engine.Call(ctx, method, params); err != nil {
			w.host.Call("fail", id, err.Error())
		} else {
			w.host.Call("reply", id, string(result.JSON), arrayFrom(result.Bytes))
		}
	}()
	return nil
}

// cancel(id) ends the context of a call.
func (w *worker) cancel(_ js.Value, args []js.Value) any {
	if cancel := w.cancels[args[0].Int()]; cancel != nil {
		cancel()
	}
	return nil
}

func arrayFrom(data []byte) js.Value {
	if data == nil {
		return js.Undefined()
	}
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}
