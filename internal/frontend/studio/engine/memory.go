//go:build js

package main

import (
	"runtime"
	"runtime/metrics"
	"time"
)

const (
	// headroom is memory that is held and never touched. A build allocates as much as a worker
	// keeps, so without it the collector would run in each one, on the worker's only thread.
	headroom = 48 << 20
	// pauseTime is how long a worker must have had no call for the author to be taken as pausing.
	pauseTime = 150 * time.Millisecond
)

// collectInPause starts now the collection that would otherwise soon fall into an edit.
func collectInPause() {
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/gc/heap/live:bytes"}}
	metrics.Read(heap)
	if heap[0].Value.Uint64() > heap[1].Value.Uint64()+headroom/4 {
		runtime.GC()
	}
}
