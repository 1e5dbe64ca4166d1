package native

import (
	"fmt"
	"syscall/js"
	"time"
	"unsafe"

	"kocka/internal/translate"
	"kocka/internal/translate/wasm"
)

func init() {
	// Go has no way to ask for its own memory, so the page must hand it over before the program runs.
	if memory := js.Global().Get("kockaMemory"); memory.Truthy() {
		translate.Installed = browser{memory}
	}
}

type browser struct{ memory js.Value }

// firstFrames is how long a page is left to itself. It has only one thread, and has its first frames to show.
const firstFrames = 100 * time.Millisecond

func (browser) Background(work func()) { time.AfterFunc(firstFrames, work) }

// Thorough is false because the plan is made on the page's own thread.
func (browser) Thorough() bool { return false }

func (b browser) Load(plan *translate.Plan) (code translate.Code, err error) {
	defer func() {
		// This is how syscall/js passes on an exception.
		if problem := recover(); problem != nil {
			thrown, isThrown := problem.(js.Error)
			if !isThrown {
				panic(problem)
			}
			err = fmt.Errorf("the browser refuses the translation: %w", thrown)
		}
	}()
	data, webAssembly := wasm.Generate(plan), js.Global().Get("WebAssembly")
	bytes := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(bytes, data)
	imports := map[string]any{"console": map[string]any{"memory": b.memory}}
	instance := webAssembly.Get("Instance").New(webAssembly.Get("Module").New(bytes), imports)
	return module{instance.Get("exports").Get("run")}, nil
}

type module struct{ run js.Value }

func (m module) Run(console unsafe.Pointer) { m.run.Invoke(uintptr(console)) }
