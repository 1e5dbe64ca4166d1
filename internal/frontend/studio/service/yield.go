package service

import (
	"context"
	"runtime"
	"time"
)

// sliceTime is how long a goroutine may keep a worker from its messages.
const sliceTime = 25 * time.Millisecond

// Yielding returns a context whose Err now and then lets the worker take its
// messages, one of which may cancel it. A worker has one thread, and takes them
// only while every goroutine waits. A context derived from this one must be wrapped again.
func Yielding(ctx context.Context) context.Context {
	if runtime.GOOS != "js" {
		return ctx
	}
	return &yielding{ctx, time.Now()}
}

type yielding struct {
	context.Context
	since time.Time
}

func (y *yielding) Err() error {
	if time.Since(y.since) > sliceTime {
		time.Sleep(time.Millisecond)
		y.since = time.Now()
	}
	return y.Context.Err()
}
