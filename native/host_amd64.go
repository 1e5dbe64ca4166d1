//go:build unix || windows

package native

import (
	"fmt"
	"runtime"
	"unsafe"

	"kocka/internal/translate"
	"kocka/internal/translate/amd64"
)

func init() {
	translate.Installed = processor{}
	// Linux and Windows refuse executable memory with an error. The hardened runtime of macOS may grant it
	// and then kill the program that runs it, and the other systems have not been tried.
	translate.OnlyOnRequest = runtime.GOOS != "linux" && runtime.GOOS != "windows"
}

type processor struct{}

func (processor) Thorough() bool { return true }

func (processor) Background(work func()) { go work() }

func (processor) Load(plan *translate.Plan) (translate.Code, error) {
	memory, err := mapExecutable(amd64.Generate(plan))
	if err != nil {
		return nil, fmt.Errorf("the system refuses executable memory: %w", err)
	}
	code := &machineCode{memory}
	runtime.AddCleanup(code, unmap, memory)
	return code, nil
}

// machineCode owns its memory, which is never writable and executable at once.
type machineCode struct{ memory []byte }

func (c *machineCode) Run(console unsafe.Pointer) {
	enter(&c.memory[0], console)
	runtime.KeepAlive(c)
}

// This fails to build if the code needs more stack than the frame of enter has.
const _ = uint(4224 - amd64.StackSize)

//go:noescape
func enter(code *byte, console unsafe.Pointer)
