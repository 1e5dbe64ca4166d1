package main

import (
	"fmt"
	"io/fs"
	"strings"
	"text/tabwriter"

	"github.com/urfave/cli/v2"

	"kocka/internal/runner/launch"
	"kocka/internal/toolchain/project"
	"kocka/roms"
)

func listCommand() *cli.Command {
	return &cli.Command{
		Name:        "list",
		Usage:       "list the built-in cartridges",
		Description: "`kocka run NAME` plays one.",
		Action:      listCartridges,
	}
}

func listCartridges(ctx *cli.Context) error {
	if ctx.NArg() > 0 {
		return launch.Usagef("list takes no arguments, but got %d", ctx.NArg())
	}
	table := tabwriter.NewWriter(ctx.App.Writer, 0, 0, 2, ' ', 0)
	for _, name := range roms.Names() {
		builtin, err := project.Cartridge(name, project.Options{})
		if err != nil {
			return err
		}
		folder, _ := roms.Source(name)
		source, err := fs.ReadFile(folder, project.MainFile)
		if err != nil {
			return err
		}
		title := builtin.Cartridge.Title
		fmt.Fprintf(table, "%s\t%s\t%s\n", name, title, summary(string(source), title))
	}
	return table.Flush()
}

// summary takes what a cartridge is from its first line, which reads "; Title: what it is. More."
func summary(source, title string) string {
	line, _, _ := strings.Cut(source, "\n")
	sentence, _, _ := strings.Cut(line, ".")
	return strings.TrimLeft(strings.TrimPrefix(sentence, "; "+title), ":, ")
}
