package main

import (
	"io"
	"os"

	"github.com/urfave/cli/v2"

	"kocka/internal/frontend/lsp"
	"kocka/internal/runner/launch"
)

func lspCommand() *cli.Command {
	return &cli.Command{
		Name:  "lsp",
		Usage: "serve an editor with the Language Server Protocol, on standard input and output",
		Flags: []cli.Flag{&cli.BoolFlag{Name: "stdio", Hidden: true}}, // which some editors always pass
		Action: func(ctx *cli.Context) error {
			if ctx.NArg() > 0 {
				return launch.Usagef("lsp takes no arguments")
			}
			editor := struct {
				io.ReadCloser
				io.Writer
			}{os.Stdin, os.Stdout}
			return lsp.Serve(ctx.Context, editor, ctx.App.Version)
		},
	}
}
