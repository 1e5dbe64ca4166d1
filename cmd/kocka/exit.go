package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"kocka/inspect"
	"kocka/internal/text/plain"
	"kocka/vm"
)

// The exit statuses. Any error but an exitError gives statusBadFile.
const (
	statusBadFile     = 1
	statusBadUsage    = 2
	statusMostHalt    = 63
	statusFault       = 70
	statusInterrupted = 130
)

// exitError ends the command with a status and, unless it is empty, a message.
type exitError struct {
	status  int
	message string
}

func (e *exitError) Error() string { return e.message }

// tellExit prints the message of a command's result, if it has one, and returns how that ends the command.
func tellExit(err error) exitError {
	if err == nil {
		return exitError{}
	}
	exit, ok := errors.AsType[*exitError](err)
	if !ok {
		exit = &exitError{statusBadFile, "kocka: " + err.Error()}
	}
	if exit.message != "" {
		fmt.Fprintln(os.Stderr, plain.Text(exit.message))
	}
	return *exit
}

// usageError reports a bad command line.
func usageError(ctx *cli.Context, format string, args ...any) error {
	return &exitError{statusBadUsage, fmt.Sprintf("kocka: %s\nSee `%s --help`.", fmt.Sprintf(format, args...), ctx.Command.HelpName)}
}

func onUsageError(ctx *cli.Context, err error, _ bool) error { return usageError(ctx, "%v", err) }

// outcome returns how the console's run ends the command: nil unless it faulted, or halted with a status.
func outcome(m *vm.Machine) error {
	if fault := m.Fault(); fault != nil {
		return &exitError{statusFault, inspect.FaultReport(m.Cartridge(), fault)}
	}
	if m.Phase == vm.HasHalted && m.Status != 0 {
		return &exitError{status: min(int(m.Status), statusMostHalt)}
	}
	return nil
}

// notify tells the user something that does not end the command.
func notify(message string) {
	fmt.Fprintln(os.Stderr, "kocka:", plain.Text(strings.TrimSpace(message)))
}
