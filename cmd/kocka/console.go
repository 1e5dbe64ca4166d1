package main

import (
	"bufio"
	"fmt"
	"io"
	"os"

	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"kocka/cart"
	"kocka/internal/runner/savefile"
	"kocka/internal/text/plain"
	"kocka/timeline"
	"kocka/vm"
)

// console is a console that a command line has powered on.
type console struct {
	*timeline.Timeline
	// replay is the recording that --replay named, or nil.
	replay *timeline.Recording
	// keeper is nil if no save is kept. Close it.
	keeper *savefile.Keeper
}

func recordFlag() cli.Flag {
	return &cli.StringFlag{Name: "record", Usage: "write the run to the recording `FILE`", TakesFile: true}
}

func replayFlag() cli.Flag {
	return &cli.StringFlag{Name: "replay", Usage: "play the recording or saved state `FILE`, which holds its own cartridge", TakesFile: true}
}

// powerOn starts the console that CART, the boot flags and --replay describe.
func powerOn(ctx *cli.Context, windowed bool) (*console, error) {
	if ctx.IsSet("replay") {
		return openReplay(ctx)
	}
	boot, err := bootSettings(ctx, windowed)
	if err != nil {
		return nil, err
	}
	c, builtin, err := openCartridge(ctx)
	if err != nil {
		return nil, err
	}
	return powerOnWith(ctx, c, builtin, boot, windowed)
}

// powerOnWith starts a console with a cartridge that is already loaded, and finds its save.
func powerOnWith(ctx *cli.Context, c *cart.Cartridge, builtin bool, boot vm.Boot, windowed bool) (*console, error) {
	path := ctx.String("save")
	if path == "" && windowed {
		path = savePath(c.ID, builtin)
	}
	save, keeper, err := openSave(path, len(boot.Defects) == 0)
	if err != nil {
		return nil, err
	}
	boot.Save = save[:]
	t, err := timeline.New(c, boot)
	if err != nil {
		keeper.Close()
		return nil, err
	}
	return &console{Timeline: t, keeper: keeper}, nil
}

// savePath returns where a window keeps the save of a cartridge with this id, or "" for nowhere.
func savePath(id string, builtin bool) string {
	if id == "" {
		return ""
	}
	path, err := savefile.DefaultPath(id, builtin)
	if err != nil {
		notify(fmt.Sprintf("%v; nothing will be saved", err))
		return ""
	}
	return path
}

// openSave reads the save at path, if there is a path, and starts to keep it if it may be written.
func openSave(path string, writable bool) (save savefile.Data, keeper *savefile.Keeper, err error) {
	switch {
	case path == "":
	case !writable:
		if save, err = savefile.Read(path); err != nil {
			notify(fmt.Sprintf("%v; the cartridge starts afresh", err))
		}
	default:
		if save, err = savefile.Recover(path, notify); err != nil {
			return save, nil, err
		}
		keeper = savefile.Keep(path, save, notify)
	}
	return save, keeper, nil
}

// openReplay does not read CART, so that a recording still plays after its cartridge has changed or gone.
func openReplay(ctx *cli.Context) (*console, error) {
	if ctx.NArg() > 1 {
		return nil, usageError(ctx, "%s takes at most one CART, but got %d", ctx.Command.Name, ctx.NArg())
	}
	for _, flag := range bootFlags() {
		if name := flag.Names()[0]; ctx.IsSet(name) {
			notify(fmt.Sprintf("--%s is ignored: a recording holds its own boot settings, and writes no save", name))
		}
	}
	replay, err := timeline.ReadFile(ctx.String("replay"))
	if err != nil {
		return nil, err
	}
	if err := checkOutputs(ctx, []string{ctx.String("replay")}, "screenshot", "wav", "gif", "output"); err != nil {
		return nil, err
	}
	t, err := timeline.Open(replay)
	return &console{Timeline: t, replay: replay}, err
}

// cartridgeOutput returns standard output for a cartridge's text, which is escaped on its way to a terminal.
func cartridgeOutput() *bufio.Writer {
	var out io.Writer = os.Stdout
	if term.IsTerminal(int(os.Stdout.Fd())) {
		out = &plain.Writer{To: out}
	}
	return bufio.NewWriter(out)
}
