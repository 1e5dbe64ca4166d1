package main

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"
)

func manualCommand() *cli.Command {
	return &cli.Command{Name: "manual", Usage: "print the man page", Hidden: true, Action: printManual}
}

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
