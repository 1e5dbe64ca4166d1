package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"kocka/internal/debug/debugger"
	"kocka/internal/debug/shell"
	"kocka/internal/debug/tui"
	"kocka/internal/frontend/player"
	"kocka/timeline"
	"kocka/vm"
)

func debugCommand() *cli.Command {
	return &cli.Command{
		Name:      "debug",
		Usage:     "step through a cartridge, forwards and backwards",
		ArgsUsage: "CART",
		Description: "In a terminal it fills the screen; from a pipe it reads a command on each line. The commands are those\n" +
			"of gdb and Delve, each also in reverse, and `who EXPR`, which names the last write to a place. `help` lists them.",
		Flags: slices.Concat([]cli.Flag{
			&cli.BoolFlag{Name: "headless", Usage: "leave the game's window closed, and run at full speed", DisableDefaultText: true},
			&cli.BoolFlag{Name: "plain", Usage: "read plain lines in a terminal too", DisableDefaultText: true},
			&cli.BoolFlag{Name: "uninit", Usage: "stop at each read of a variable that nothing has written", DisableDefaultText: true},
			recordFlag(),
			replayFlag(),
		}, bootFlags(), sourceFlags()),
		Action: debugCartridge,
	}
}

func debugCartridge(ctx *cli.Context) error {
	if err := checkFolders(ctx, "record"); err != nil {
		return err
	}
	console, window, err := powerOnToDebug(ctx, notify)
	if err != nil {
		return err
	} else if window != nil {
		defer window.Close()
	}
	err = debugInWindow(ctx, console, window)
	if ctx.IsSet("record") {
		err = errors.Join(err, console.Recording().WriteFile(ctx.String("record")))
	}
	return err
}

// powerOnToDebug starts a console that reads its save but never writes it. The
// window is nil if it is not wanted or, which tell hears of, cannot be had.
func powerOnToDebug(ctx *cli.Context, tell func(message string)) (*console, *player.Window, error) {
	console, err := powerOn(ctx, !ctx.Bool("headless"))
	if err != nil {
		return nil, nil, err
	}
	if err = console.keeper.Close(); err != nil || ctx.Bool("headless") {
		return console, nil, err
	}
	window, err := openWindow(console.Machine.Cartridge().Title)
	if err != nil {
		tell(fmt.Sprintf("%v; the debugger goes on without a window", err))
	}
	return console, window, nil
}

// opening returns where the debugger opens: at the fault if a recording ends in one.
func (c *console) opening() timeline.Position {
	if c.replay != nil && c.replay.End.Phase == vm.HasFaulted && c.Now() == c.Start() {
		return c.End()
	}
	return c.Now()
}

// debugInWindow debugs a console from the terminal. The window may be nil, or that of a plain run.
func debugInWindow(ctx *cli.Context, console *console, window *player.Window) error {
	opening := console.opening()
	session := debugger.New(console.Timeline)
	if ctx.Bool("uninit") {
		if _, err := session.CatchUnwrittenReads(""); err != nil {
			return err
		}
	}
	begin := func(ctx context.Context, sh *shell.Shell) { sh.Begin(ctx, opening) }
	return besideWindow(window, session, func() error {
		atTerminal := term.IsTerminal(int(os.Stdin.Fd()))
		if atTerminal && term.IsTerminal(int(os.Stdout.Fd())) && !ctx.Bool("plain") {
			screen, err := tui.Open()
			if err == nil {
				ended, stopListening := signal.NotifyContext(ctx.Context, syscall.SIGTERM, syscall.SIGHUP, os.Interrupt)
				defer stopListening()
				return tui.Run(ended, screen, session, begin)
			}
			notify(fmt.Sprintf("this terminal has no full-screen view (%v); the debugger reads plain lines", err))
		}
		defer interruptOnSignal(session)()
		sh := shell.New(session, os.Stdout)
		if atTerminal {
			sh.Prompt = shell.Prompt
		}
		begin(ctx.Context, sh)
		return sh.Serve(ctx.Context, os.Stdin, os.Stderr)
	})
}

// interruptOnSignal makes Ctrl-C stop the cartridge and not the debugger, until its result is called.
func interruptOnSignal(session *debugger.Session) (stop func()) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt)
	go func() {
		for range signals {
			session.Interrupt()
		}
	}()
	return func() {
		signal.Stop(signals)
		close(signals)
	}
}
