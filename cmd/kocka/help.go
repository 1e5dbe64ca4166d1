package main

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"kocka/internal/runner/launch"
	"kocka/roms"
)

var completionCommand = &cli.Command{
	Name:        "completion",
	Usage:       "print a shell's completion script",
	ArgsUsage:   "bash|zsh|fish",
	Description: "`make install` and the .deb put these in place. To try one now: source <(kocka completion bash)",
	Action:      printCompletion,
}

func printCompletion(ctx *cli.Context) error {
	shell, err := oneArgument(ctx, "shell")
	if err != nil {
		return err
	}
	scripts := map[string]string{
		"bash": completionScript(ctx.App, bashCompletion),
		"zsh":  completionScript(ctx.App, zshCompletion),
		"fish": fishCompletion(ctx.App),
	}
	if scripts[shell] == "" {
		return launch.Usagef("there is no completion for %q, only for bash, zsh and fish", shell)
	}
	_, err = fmt.Print(scripts[shell])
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

var manualCommand = &cli.Command{Name: "manual", Usage: "print the man page", Hidden: true, Action: printManual}

// printManual writes each command's own help into the page, so the two cannot drift apart.
func printManual(ctx *cli.Context) error {
	roff := strings.NewReplacer(`\`, `\e`, "-", `\-`, "\n", "\n\\&", "`", "").Replace
	var page strings.Builder
	fmt.Fprintf(&page, ".TH KOCKA 6\n.SH NAME\nkocka \\- %s\n.SH SYNOPSIS\n.nf\n%s\n.fi\n.SH DESCRIPTION\n%s\n.SH COMMANDS\n",
		roff(ctx.App.Usage), roff(ctx.App.UsageText), roff(ctx.App.Description))
	for _, command := range ctx.App.VisibleCommands() {
		usage := strings.ToUpper(command.Usage[:1]) + command.Usage[1:] + "."
		fmt.Fprintf(&page, ".SS kocka %s %s\n%s\n.PP\n\\&%s\n", command.Name, roff(command.ArgsUsage), roff(usage), roff(command.Description))
		for _, flag := range command.VisibleFlags() {
			names, meaning, _ := strings.Cut(flag.String(), "\t")
			fmt.Fprintf(&page, ".TP\n.B %s\n%s\n", roff(names), roff(meaning))
		}
	}
	page.WriteString(`.SH EXIT STATUS
0; 1 for a bad file or a failed test; 2 for a bad command line; 70 for a console fault.
A cartridge's \fBhalt\fP \fIx\fP gives \fIx\fP, at most 63.
.SH FILES
Settings and saves are in \fI$XDG_CONFIG_HOME/kocka\fP, by default \fI~/.config/kocka\fP.
The full manual is in \fIshare/doc/kocka\fP, under the prefix that the program is installed in.
`)
	_, err := fmt.Print(page.String())
	return err
}
