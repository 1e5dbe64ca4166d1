package native

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"unsafe"
)

func TestCodeCannotBeWritten(t *testing.T) {
	memory, err := mapExecutable([]byte{0xC3})
	if err != nil {
		t.Fatal(err)
	}
	defer unmap(memory)
	maps, err := os.ReadFile("/proc/self/maps")
	if err != nil {
		t.Fatal(err)
	}
	address, found := uintptr(unsafe.Pointer(&memory[0])), ""
	for line := range strings.Lines(string(maps)) {
		var start, end uintptr
		var rights string
		if _, err := fmt.Sscanf(line, "%x-%x %s", &start, &end, &rights); err == nil && start <= address && address < end {
			found = rights
		}
	}
	if found != "r-xp" {
		t.Errorf("the code's memory has the rights %q", found)
	}
}
