package launch

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"kocka/internal/text/plain"
	"kocka/internal/toolchain/project"
)

// The exit statuses. A cartridge's halt gives its own, up to StatusMostHalt.
const (
	StatusFailed      = 1
	StatusBadUsage    = 2
	StatusMostHalt    = 63
	StatusFault       = 70
	StatusInterrupted = 130
)

// Exit ends a command with a status and, unless it is empty, a message.
type Exit struct {
	Status  int
	Message string
}

func (e Exit) Error() string { return e.Message }

// Usage is the error of a bad command line.
type Usage string

func (u Usage) Error() string { return string(u) }

// Usagef returns a [Usage].
func Usagef(format string, args ...any) error { return Usage(fmt.Sprintf(format, args...)) }

// Report prints a command's error, if it has a message, and returns how that ends the command.
func Report(err error) Exit {
	exit, isExit := err.(Exit)
	if _, inSource := errors.AsType[*project.SourceError](err); inSource {
		exit = Exit{StatusFailed, err.Error()}
	} else if err != nil && !isExit {
		exit = Exit{StatusFailed, "kocka: " + strings.TrimSpace(err.Error())}
	}
	if exit.Message != "" {
		fmt.Fprintln(os.Stderr, plain.Text(exit.Message))
	}
	return exit
}

// Notify tells the user something that does not end the command.
func Notify(message string) {
	fmt.Fprintln(os.Stderr, "kocka:", plain.Text(strings.TrimSpace(message)))
}
