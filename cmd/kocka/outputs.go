package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"kocka/internal/files"
)

// consoleOutputs are the flags that name a file which a running console writes.
var consoleOutputs = []string{"save", "record", "screenshot", "wav", "gif", "output"}

// checkOutputs refuses a flag whose file is another's too, or one of those that the cartridge came from.
func checkOutputs(ctx *cli.Context, inputs []string, flags ...string) error {
	flagOf := map[string]string{}
	for _, flag := range flags {
		path := ctx.String(flag)
		if info, err := os.Stat(path); path == "" || err == nil && !info.Mode().IsRegular() {
			continue // a device takes any number of files
		}
		for _, input := range inputs {
			if files.Same(input, path) {
				return fmt.Errorf("%s: the cartridge comes from this file, so --%s does not overwrite it", path, flag)
			}
		}
		for earlier, earlierFlag := range flagOf {
			if earlier == filepath.Clean(path) || files.Same(earlier, path) {
				return usageError(ctx, "--%s and --%s both name %s", earlierFlag, flag, path)
			}
		}
		flagOf[filepath.Clean(path)] = flag
	}
	return nil
}

// checkFolders finds a mistyped folder now, rather than when an evening's play is to be written there.
func checkFolders(ctx *cli.Context, flags ...string) error {
	for _, flag := range flags {
		if _, err := os.Stat(ctx.String(flag)); err != nil && ctx.IsSet(flag) {
			draft, err := files.Create(ctx.String(flag))
			if err != nil {
				return err
			}
			draft.Discard()
		}
	}
	return nil
}
