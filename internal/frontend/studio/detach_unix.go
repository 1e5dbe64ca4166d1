//go:build unix

package studio

import (
	"os/exec"
	"syscall"
)

// detach keeps the Ctrl+C that stops the studio from closing a browser that it started.
func detach(command *exec.Cmd) { command.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }
