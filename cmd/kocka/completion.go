package main

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"kocka/internal/runner/launch"
	"kocka/roms"
)

func completionCommand() *cli.Command {
	return &cli.Command{
		Name:        "completion",
		Usage:       "print a shell's completion script",
		ArgsUsage:   "bash|zsh|fish",
		Description: "`make install` and the .deb put these in place. To try one now: source <(kocka completion bash)",
		Action:      printCompletion,
	}
}

func printCompletion(ctx *cli.Context) error {
	shell, err := oneArgument(ctx, "shell")
	if err != nil {
		return err
	}
	var script string
	switch shell {
	case "bash":
		script = completionScript(ctx.App, bashCompletion)
	case "zsh":
		script = completionScript(ctx.App, zshCompletion)
	case "fish":
		script = fishCompletion(ctx.App)
	default:
		return launch.Usagef("there is no completion for %q, only for bash, zsh and fish", shell)
	}
	_, err = fmt.Print(script)
	return err
}

// Each template takes the commands, the cases that set the flags, and the built-in cartridges.

const bashCompletion = `_kocka() {
    local word=${COMP_WORDS[COMP_CWORD]} words='%s' flags
    case ${COMP_WORDS[1]} in
%s    esac
    if [[ $word == -* ]]; then
        words=$flags
    elif ((COMP_CWORD > 1)); then
        words='%s'
        compopt -o plusdirs -o filenames 2>/dev/null
        mapfile -t COMPREPLY < <(compgen -f -- "$word")
    fi
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -W "$words" -- "$word")
}
complete -F _kocka kocka
`

const zshCompletion = `#compdef kocka
local commands='%s' flags
case $words[2] in
%sesac
if [[ $PREFIX == -* ]]; then
    compadd -- ${=flags}
elif ((CURRENT == 2)); then
    compadd -- ${=commands}
else
    compadd -- %s
    _files
fi
`

func completionScript(app *cli.App, template string) string {
	var cases strings.Builder
	for _, command := range app.VisibleCommands() {
		fmt.Fprintf(&cases, "    %s) flags='%s' ;;\n", command.Name, strings.Join(append(flagNames(command), "--help"), " "))
	}
	return fmt.Sprintf(template, strings.Join(commandNames(app), " "), &cases, strings.Join(roms.Names(), " "))
}

func fishCompletion(app *cli.App) string {
	var script strings.Builder
	for _, command := range app.VisibleCommands() {
		fmt.Fprintf(&script, "complete -c kocka -f -n __fish_use_subcommand -a %s -d %q\n", command.Name, command.Usage)
		for _, flag := range flagNames(command) {
			option := "s " + flag[1:]
			if strings.HasPrefix(flag, "--") {
				option = "l " + flag[2:]
			}
			fmt.Fprintf(&script, "complete -c kocka -n '__fish_seen_subcommand_from %s' -%s\n", command.Name, option)
		}
	}
	fmt.Fprintf(&script, "complete -c kocka -n 'not __fish_use_subcommand' -a '%s'\n", strings.Join(roms.Names(), " "))
	return script.String()
}
