//go:build js

package main

import (
	"errors"
	"syscall/js"
	"time"

	"kocka/internal/runner"
	"kocka/internal/runner/runs"
	"kocka/internal/text/plain"
)

// sliceTime is how long other work may hold the one thread while a game is played.
const sliceTime = 5 * time.Millisecond

func within(limit time.Duration) runner.Budget {
	began := time.Now()
	return func() bool { return time.Since(began) > limit }
}

// inSlices lets the browser draw and play between the slices of a goroutine's work.
func inSlices() runs.Yield {
	spent := within(sliceTime)
	return func() {
		if spent() {
			time.Sleep(time.Millisecond)
			spent = within(sliceTime)
		}
	}
}

// promise does work on a goroutine, where it may wait.
func promise(work func() (any, error)) js.Value {
	start := js.FuncOf(func(_ js.Value, settle []js.Value) any {
		go func() {
			if result, err := work(); err != nil {
				settle[1].Invoke(js.Global().Get("Error").New(plain.Line(err.Error())))
			} else {
				settle[0].Invoke(result)
			}
		}()
		return nil
	})
	defer start.Release()
	return js.Global().Get("Promise").New(start)
}

// await waits for a promise. A method that the page calls must not, as that would stop the page.
func await(promise js.Value) (result js.Value, err error) {
	done := make(chan struct{})
	kept := js.FuncOf(func(_ js.Value, args []js.Value) any {
		result = args[0]
		close(done)
		return nil
	})
	defer kept.Release()
	broken := js.FuncOf(func(_ js.Value, args []js.Value) any {
		err = errors.New(args[0].Get("message").String())
		close(done)
		return nil
	})
	defer broken.Release()
	promise.Call("then", kept, broken)
	<-done
	return result, err
}
