package main

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"kocka/internal/runner/launch"
	"kocka/internal/text/plain"
	"kocka/internal/toolchain/project"
	"kocka/internal/toolchain/starter"
	"kocka/roms"
)

var newCommand = &cli.Command{
	Name:        "new",
	Usage:       "start a project, with a small game that works",
	ArgsUsage:   "DIR",
	Description: "It writes main.kasm, art.png and sounds.ksound into DIR, which it makes if need be, and overwrites nothing.",
	Action:      newProject,
}

func newProject(ctx *cli.Context) error {
	folder, err := oneArgument(ctx, "DIR")
	if err != nil {
		return err
	}
	if folder == "" {
		return launch.Usagef("the folder's name is empty")
	}
	folder = filepath.Clean(folder)
	if err := starter.Create(folder); err != nil {
		return err
	}
	_, err = fmt.Fprintf(ctx.App.Writer, `Made a game in %[1]s. Play it, with the arrow keys and X:

    kocka run %[2]s --watch

Edit that file while it runs, and each save shows at once. To run its test:

    kocka test %[2]s
`, plain.Line(filepath.Join(folder, project.MainFile)), plain.ShellWord(folderArgument(folder)))
	return err
}

// folderArgument keeps a folder from being read as a flag or a built-in cartridge.
func folderArgument(folder string) string {
	if _, isBuiltin := roms.Source(folder); isBuiltin || strings.HasPrefix(folder, "-") {
		return "./" + folder
	}
	return folder
}
