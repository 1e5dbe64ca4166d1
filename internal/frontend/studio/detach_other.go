//go:build !unix

package studio

import "os/exec"

func detach(*exec.Cmd) {}
