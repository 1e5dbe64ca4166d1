package main

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"kocka/internal/files"
	"kocka/internal/frontend/lsp"
	"kocka/internal/runner/launch"
	"kocka/internal/text/plain"
	"kocka/internal/toolchain/project"
	"kocka/internal/toolchain/source"
)

var fmtCommand = &cli.Command{
	Name:        "fmt",
	Usage:       "format sources in the one style",
	ArgsUsage:   "[PATH...]",
	Description: "A folder stands for every .kasm file in it. Without a path, standard input is formatted.",
	Flags: []cli.Flag{
		&cli.BoolFlag{Name: "w", Usage: "rewrite the files instead of printing them"},
		&cli.BoolFlag{Name: "l", Usage: "list the files whose formatting differs"},
	},
	Action: format,
}

func format(ctx *cli.Context) error {
	if ctx.NArg() == 0 || ctx.NArg() == 1 && ctx.Args().First() == "-" {
		if ctx.Bool("w") {
			return launch.Usagef("-w needs a file to rewrite")
		}
		text, err := io.ReadAll(io.LimitReader(os.Stdin, source.MaxFileSize+1))
		if err != nil {
			return err
		}
		return formatSource(ctx, "<standard input>", text)
	}
	status := 0
	for _, argument := range ctx.Args().Slice() {
		paths, err := sourcesAt(argument)
		status |= launch.Report(err).Status
		for _, path := range paths {
			text, err := files.Read(path, source.MaxFileSize)
			if err == nil {
				err = formatSource(ctx, path, text)
			}
			status |= launch.Report(err).Status
		}
	}
	if status != 0 {
		return launch.Exit{Status: status}
	}
	return nil
}

// sourcesAt returns a file itself, or the sources within a folder.
func sourcesAt(path string) (paths []string, err error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, nil
	}
	err = fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && project.IsSource(name) {
			paths = append(paths, filepath.Join(path, name))
		}
		return err
	})
	return paths, err
}

func formatSource(ctx *cli.Context, path string, text []byte) (err error) {
	formatted, diagnostics := project.Format(path, text)
	if diagnostics != nil {
		return launch.Exit{Status: launch.StatusFailed, Message: strings.TrimSuffix(diagnostics.String(), "\n")}
	}
	differs := !bytes.Equal(text, formatted)
	if differs && ctx.Bool("l") {
		fmt.Fprintln(ctx.App.Writer, plain.Line(path))
	}
	if differs && ctx.Bool("w") {
		return files.Write(path, formatted)
	}
	if !ctx.Bool("l") && !ctx.Bool("w") {
		if term.IsTerminal(int(os.Stdout.Fd())) {
			formatted = []byte(plain.Text(string(formatted)))
		}
		_, err = ctx.App.Writer.Write(formatted)
	}
	return err
}

var lspCommand = &cli.Command{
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
