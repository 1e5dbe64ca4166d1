package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"kocka/internal/text/spelling"
)

// arrange rewrites a command line as "kocka COMMAND FLAGS -- ARGUMENTS", since
// the library takes a flag after an argument for one more argument. A line
// without a command plays Tetris.
func arrange(app *cli.App, args []string) ([]string, error) {
	program, rest := args[0], args[1:]
	switch {
	case len(rest) > 0 && slices.Contains([]string{"-h", "-help", "--help", "help"}, rest[0]):
		if len(rest) == 1 {
			return []string{program, "--help"}, nil
		}
		rest = []string{rest[1], "--help"}
	case len(rest) > 0 && slices.Contains([]string{"-v", "-version", "--version", "version"}, rest[0]):
		return []string{program, "--version"}, nil
	case len(rest) == 0 || strings.HasPrefix(rest[0], "-"):
		rest = commandFirst(app, rest)
	}
	command := app.Command(rest[0])
	if command == nil {
		return nil, unknownCommand(app, rest[0])
	}
	flags, arguments, err := separate(command, rest[1:])
	if err != nil {
		return nil, badUsage("kocka "+command.Name, err)
	}
	return slices.Concat([]string{program, command.Name}, flags, []string{"--"}, arguments), nil
}

// commandFirst brings forward a command that stands after its flags. Flags alone are for Tetris.
func commandFirst(app *cli.App, words []string) []string {
	for i, word := range words {
		if command := app.Command(word); command != nil {
			if _, arguments, err := separate(command, words[:i]); err == nil && arguments == nil {
				return slices.Concat([]string{word}, words[:i], words[i+1:])
			}
		}
	}
	return append([]string{"run", "tetris"}, words...)
}

func separate(command *cli.Command, words []string) (flags, arguments []string, err error) {
	takesValue := map[string]bool{}
	for _, flag := range command.Flags {
		for _, name := range flag.Names() {
			takesValue[name] = flag.(cli.DocGenerationFlag).TakesValue()
		}
	}
	for i := 0; i < len(words); i++ {
		word := words[i]
		name, _, hasValue := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(word, "-"), "-"), "=")
		needsValue, known := takesValue[name]
		switch {
		case word == "--":
			return flags, append(arguments, words[i+1:]...), nil
		case word == "-" || !strings.HasPrefix(word, "-"):
			arguments = append(arguments, word)
		case name == "h" || name == "help":
			return []string{"--help"}, nil, nil
		case !known && len(word) > 2 && takesValue[word[1:2]] && word[1] == 'D':
			flags = append(flags, "-D", word[2:])
		case !known:
			return nil, nil, fmt.Errorf("%s has no flag %s%s", command.Name, word, spelling.Hint("--"+name, flagNames(command)))
		case !needsValue || hasValue:
			flags = append(flags, word)
		case i+1 == len(words):
			return nil, nil, fmt.Errorf("%s needs a value", word)
		default:
			flags = append(flags, word, words[i+1])
			i++
		}
	}
	return flags, arguments, nil
}

func flagNames(command *cli.Command) (names []string) {
	for _, flag := range command.Flags {
		for _, name := range flag.Names() {
			names = append(names, "--"[:min(len(name), 2)]+name)
		}
	}
	return names
}

func commandNames(app *cli.App) (names []string) {
	for _, command := range app.VisibleCommands() {
		names = append(names, command.Name)
	}
	return names
}

func unknownCommand(app *cli.App, word string) error {
	hint := spelling.Hint(word, commandNames(app))
	if hint == "" || filepath.Ext(word) != "" {
		hint = fmt.Sprintf("; to play a cartridge, use `kocka run %s`", word)
	}
	return badUsage("kocka", fmt.Errorf("there is no command %q%s", word, hint))
}
