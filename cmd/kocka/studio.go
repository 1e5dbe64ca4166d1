package main

import (
	"cmp"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/urfave/cli/v2"

	"kocka/internal/frontend/studio"
	"kocka/internal/runner/launch"
	"kocka/internal/text/plain"
)

var studioCommand = &cli.Command{
	Name:      "studio",
	Usage:     "make a game in the browser: code, sprites, maps, sound and a debugger",
	ArgsUsage: "[DIR]",
	Description: "It serves the project in DIR, by default this folder, to this computer alone, and prints the link that opens it.\n" +
		"A DIR that is missing or empty gets a small game to start from.\n" +
		"With --export it writes the studio as a static site, which keeps its projects in the browser.",
	Flags: []cli.Flag{
		&cli.StringFlag{Name: "listen", Usage: "listen at the loopback `ADDRESS`: HOST, HOST:PORT or :PORT; port 0 takes a free one", DefaultText: "127.0.0.1, and a port that stays the same for DIR"},
		switchFlag("no-browser", "only print the link"),
		fileFlag("export", "write the static site into `DIR`, and serve nothing"),
	},
	Action: runStudio,
}

func runStudio(ctx *cli.Context) error {
	exports, target := ctx.IsSet("export"), ctx.String("export")
	switch {
	case ctx.NArg() > 1:
		return launch.Usagef("studio takes at most one DIR, but got %d", ctx.NArg())
	case exports && (ctx.NArg() > 0 || ctx.IsSet("listen")):
		return launch.Usage("--export writes the studio without a project, so it takes no other DIR and no --listen")
	case exports && target == "", ctx.NArg() == 1 && ctx.Args().First() == "":
		return launch.Usage("the folder's name is empty")
	}
	address, err := studio.ParseAddress(ctx.String("listen"))
	if err != nil {
		return err
	}
	site, err := studio.Built()
	if err != nil {
		return err
	}
	if exports {
		if err := site.Export(target); err != nil {
			return err
		}
		_, err := fmt.Fprintf(ctx.App.Writer, "Wrote the studio into %s. Put that folder on any web server.\n", plain.Line(target))
		return err
	}
	running, stop := signal.NotifyContext(ctx.Context, os.Interrupt, syscall.SIGTERM)
	defer stop()
	return site.Run(running, studio.Options{
		Folder: cmp.Or(ctx.Args().First(), "."), Listen: address, OpenBrowser: !ctx.Bool("no-browser"),
		Link: ctx.App.Writer, Notes: os.Stderr,
	})
}
