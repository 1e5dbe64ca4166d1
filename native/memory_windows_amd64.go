package native

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

var flushInstructionCache = windows.NewLazySystemDLL("kernel32.dll").NewProc("FlushInstructionCache")

func mapExecutable(code []byte) ([]byte, error) {
	size := uintptr(len(code))
	address, err := windows.VirtualAlloc(0, size, windows.MEM_COMMIT|windows.MEM_RESERVE, windows.PAGE_READWRITE)
	if err != nil {
		return nil, err
	}
	memory := unsafe.Slice((*byte)(unsafe.Add(nil, address)), size)
	copy(memory, code)
	var before uint32
	if err := windows.VirtualProtect(address, size, windows.PAGE_EXECUTE_READ, &before); err != nil {
		unmap(memory)
		return nil, err
	}
	// Windows asks this of all generated code. It matters where x86-64 is emulated.
	if flushed, _, err := flushInstructionCache.Call(uintptr(windows.CurrentProcess()), address, size); flushed == 0 {
		unmap(memory)
		return nil, err
	}
	return memory, nil
}

func unmap(memory []byte) {
	_ = windows.VirtualFree(uintptr(unsafe.Pointer(&memory[0])), 0, windows.MEM_RELEASE) // nothing can be done about a failure
}
