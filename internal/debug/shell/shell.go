// Package shell is the debugger's command language, after those of gdb and
// Delve. All that it prints is safe for a terminal.
package shell

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"kocka/cart"
	"kocka/inspect"
	"kocka/internal/debug/debugger"
	"kocka/internal/debug/graphics"
	"kocka/internal/text/plain"
	"kocka/internal/text/spelling"
	"kocka/vm/isa"
)

// Shell runs commands on a session.
type Shell struct {
	*debugger.Session
	// Panes is set if a front end shows the Focus, which commands then do not print.
	Panes bool
	Focus Focus
	// Prompt, if set, is printed by Serve before each line, and lets an empty line repeat a move.
	Prompt string

	out       *output
	lastWrite *debugger.Access
	// listed is the last line that list printed.
	listed cart.Pos
	// again is what an empty line repeats at a terminal.
	again string
}

// Focus is what the user has asked to keep in view.
type Focus struct {
	Displays []string
	Memory   isa.Addr
	// Picture is shown in place of the source, unless its Kind is empty.
	Picture graphics.View
	// Code is set if the disassembly is shown in place of the source.
	Code bool
	// Line is the source that list asked for, or zero for the line of the selected call.
	Line cart.Pos
}

// Prompt is the usual prompt.
const Prompt = "(kocka) "

// ErrQuit is the result of the quit command.
var ErrQuit = errors.New("quit")

// New returns a shell that prints its answers, and the cartridge's own text, to out.
func New(session *debugger.Session, out io.Writer) *Shell {
	sh := &Shell{Session: session, out: &output{text: plain.Writer{To: out}}}
	sh.Focus.Memory = session.ConstEnd()
	for _, v := range slices.Backward(session.Globals.Variables()) {
		if v.Addr < isa.StackBottom {
			sh.Focus.Memory = v.Addr
		}
	}
	session.SetOutput(sh.out)
	return sh
}

// output lets an answer start on its own line, whatever the cartridge has printed.
type output struct {
	text    plain.Writer
	midLine bool
}

func (o *output) Write(text []byte) (int, error) {
	if len(text) > 0 {
		o.midLine = text[len(text)-1] != '\n'
	}
	return o.text.Write(text)
}

// say prints one answer and a newline.
func (sh *Shell) say(format string, args ...any) {
	if sh.out.midLine {
		fmt.Fprintln(sh.out)
	}
	fmt.Fprintf(sh.out, format+"\n", args...)
}

// request is a command as it was typed.
type request struct {
	context.Context
	// modifier follows a slash, as in print/x.
	modifier, args string
}

// Execute runs one line. Its error is not yet escaped for a terminal.
func (sh *Shell) Execute(parent context.Context, line string) error {
	line = strings.TrimSpace(line)
	if line == "" || line[0] == '#' {
		return nil
	}
	word, args := cutWord(line)
	if word == "rev" || word == "reverse" { // Delve's way to go backwards
		word, args = cutWord(args)
		if word == "" {
			return errors.New("rev takes the command to run backwards, as in rev next")
		}
		forward, err := find(word)
		if err != nil {
			return err
		}
		word = "reverse-" + forward.name
	}
	word, modifier, _ := strings.Cut(word, "/")
	c, err := find(word)
	sh.again = ""
	if err != nil {
		return err
	} else if args == "" && c.needsArguments() || args != "" && c.usage == "" || modifier != "" && c.usage[:min(1, len(c.usage))] != "/" {
		return fmt.Errorf("usage: %s", c.form())
	} else if c.group == moving {
		sh.again = line
	}
	ctx, done := sh.Interruptible(parent)
	defer done()
	return c.run(sh, request{ctx, modifier, args})
}

// Recognize reports whether a line is clearly a command, and whether that one moves. A lone
// letter or the start of a command's name is more likely a mistyped variable.
func Recognize(line string) (isCommand, moves bool) {
	word, args := cutWord(strings.TrimSpace(line))
	if word == "rev" {
		return true, true
	}
	name, _, _ := strings.Cut(word, "/")
	c, err := find(name)
	isAlias := slices.Contains(strings.Fields(c.aliases), name) && (len(name) > 1 || args != "" && c.group != moving)
	return err == nil && (name == c.name || isAlias), c.group == moving
}

// SuggestCommand adds to err, which says why a line is no expression, the command that it may misspell.
func SuggestCommand(scope inspect.Scope, line string, err error) error {
	word, args := cutWord(strings.TrimSpace(line))
	hint := spelling.Hint(word, commandNames())
	if _, unknown := scope.Evaluate(word); unknown == nil || hint == "" {
		return err
	} else if _, malformed := inspect.Parse(line); malformed != nil || args == "" && spelling.Hint(word, scope.Names()) == "" {
		return fmt.Errorf("there is no name or command %q%s", word, hint)
	}
	return err
}

// Again returns the last line if it was a move, which an empty line repeats at a terminal.
func (sh *Shell) Again() string { return sh.again }

// maxLine bounds a line from a pipe, in bytes.
const maxLine = 1 << 20

// Serve runs each line of in, until its end or quit. Mistakes go to messages, and do not end it.
func (sh *Shell) Serve(ctx context.Context, in io.Reader, messages io.Writer) error {
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, maxLine)
	fmt.Fprint(&sh.out.text, sh.Prompt)
	for ctx.Err() == nil && lines.Scan() {
		line := strings.TrimPrefix(lines.Text(), "\uFEFF")
		if line == "" && sh.Prompt != "" {
			line = sh.again
		}
		if err := sh.Execute(ctx, line); errors.Is(err, ErrQuit) {
			return nil
		} else if err != nil {
			fmt.Fprintln(messages, "error:", plain.Text(err.Error()))
		}
		fmt.Fprint(&sh.out.text, sh.Prompt)
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return errors.New("a command is longer than the limit of 1 MiB")
	}
	return lines.Err()
}

func cutWord(text string) (word, rest string) {
	if end := strings.IndexAny(text, " \t"); end >= 0 {
		return text[:end], strings.TrimSpace(text[end:])
	}
	return text, ""
}

// cutCondition splits "SUBJECT if EXPR".
func cutCondition(text string) (subject, condition string, err error) {
	for rest := text; rest != ""; {
		word, after := cutWord(rest)
		if word == "if" && after == "" {
			return "", "", errors.New("if needs a condition, as in: if lives == 0")
		} else if word == "if" {
			return strings.TrimSpace(text[:len(text)-len(rest)]), after, nil
		}
		rest = after
	}
	return text, "", nil
}

// choose returns the one name that word is, or begins.
func choose(what, word string, names []string) (string, error) {
	begun := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !strings.HasPrefix(name, word) })
	switch hint := spelling.Hint(word, names); {
	case slices.Contains(names, word):
		return word, nil
	case len(begun) == 1:
		return begun[0], nil
	case len(begun) > 1:
		return "", fmt.Errorf("%q could be %s", word, strings.Join(begun, ", "))
	case hint != "":
		return "", fmt.Errorf("there is no %s %.80q%s", what, word, hint)
	case what == "command":
		return "", fmt.Errorf("there is no command %.80q; help lists them", word)
	}
	return "", fmt.Errorf("there is no %s %.80q; choose from %s", what, word, strings.Join(names, ", "))
}

// number evaluates an argument that must lie within bounds; an empty one is the least.
func (sh *Shell) number(text, what string, least, greatest int64) (int64, error) {
	if text == "" {
		return least, nil
	}
	v, err := sh.Scope().Evaluate(text)
	if err == nil && (v.Int() < least || v.Int() > greatest) {
		err = fmt.Errorf("%s is %d; the limit is %d to %d", what, v.Int(), least, greatest)
	}
	return v.Int(), err
}

func isNumber(text string) bool {
	_, err := strconv.Atoi(text)
	return err == nil
}

// bounded is a number that a command takes, with its name for messages.
type bounded struct {
	what        string
	least, most int64
}

// numbers works out expressions, of which there must be no more than wanted. Each that is left out is its least.
func (sh *Shell) numbers(expressions []string, wanted ...bounded) (numbers []int64, err error) {
	for i, b := range wanted {
		n := b.least
		if i < len(expressions) && err == nil {
			n, err = sh.number(strings.TrimSpace(expressions[i]), b.what, b.least, b.most)
		}
		numbers = append(numbers, n)
	}
	return numbers, err
}
