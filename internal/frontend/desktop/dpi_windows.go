//go:build cgo

package desktop

import "syscall"

// Without this, Windows stretches and blurs the window on a dense display.
// SDL has a hint for it only from 2.24, and the one that is linked in is 2.0.12.
func init() {
	const perMonitorV2 = ^uintptr(3) // DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2, which is -4
	if set := syscall.NewLazyDLL("user32.dll").NewProc("SetProcessDpiAwarenessContext"); set.Find() == nil {
		_, _, _ = set.Call(perMonitorV2) // if it fails, the window is only blurred
	}
}
