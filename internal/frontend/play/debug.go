package play

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"

	"golang.org/x/term"

	"kocka/internal/debug/dap"
	"kocka/internal/debug/debugger"
	"kocka/internal/debug/shell"
	"kocka/internal/debug/tui"
	"kocka/internal/frontend/desktop"
	"kocka/internal/frontend/player"
	"kocka/internal/runner/launch"
	"kocka/timeline"
	"kocka/vm"
)

// DebugOptions are the choices of the debugger in a terminal.
type DebugOptions struct {
	// Plain reads lines even where the full-screen view is possible.
	Plain bool
	// Uninit stops at each read of a variable that nothing has written.
	Uninit bool
}

// Debug debugs a game from the terminal.
func Debug(run *launch.Run, options DebugOptions) error {
	window := windowToDebug(run, launch.Notify)
	if window != nil {
		defer window.Close()
	}
	return run.Finish(debugInTerminal(run, window, options))
}

// ServeEditor debugs the game that an editor asks for, on standard input, and answers on out.
func ServeEditor(out io.Writer) error {
	var window *player.Window
	server := dap.New(os.Stdin, out)
	session, err := server.AwaitLaunch(func(config launch.Config, tell func(string)) (target dap.Target, err error) {
		run, err := launch.Start(config)
		if err != nil {
			return target, err
		}
		run.Process.StopListening() // there is no file to complete, and the server ends only with its input
		window = windowToDebug(run, tell)
		target.Session, target.Opening = handOver(run)
		return target, nil
	})
	if session == nil {
		return err
	} else if window == nil {
		return server.Serve(nil)
	}
	defer window.Close()
	return besideWindow(window, session, func() error { return server.Serve(window.Done()) })
}

// windowToDebug returns nil if no window is wanted, or if none can be had, which it tells.
func windowToDebug(run *launch.Run, tell func(message string)) *player.Window {
	if run.Config.Headless {
		return nil
	}
	window, err := desktop.OpenWindow(run.Machine.Cartridge().Title, launch.Notify)
	if err != nil {
		tell(fmt.Sprintf("%v; the debugger goes on without a window", err))
	}
	return window
}

// handOver gives the game to a debugger, and says where that opens: at the fault, if a recording ends in one.
func handOver(run *launch.Run) (session *debugger.Session, opening timeline.Position) {
	run.HandOver()
	opening = run.Now()
	if run.Replay && run.End().Phase == vm.HasFaulted && opening == run.Start() {
		opening = run.End()
	}
	if run.Test != nil {
		session = debugger.NewTest(run.Timeline, run.Test.Program, run.Test.Test)
	} else {
		session = debugger.New(run.Timeline)
	}
	session.Guard = func(path string) error { return run.Guard.Check("this command", path) }
	return session, opening
}

// debugInTerminal takes a window that may be nil, or that of a plain run.
func debugInTerminal(run *launch.Run, window *player.Window, options DebugOptions) error {
	session, opening := handOver(run)
	if options.Uninit {
		if _, err := session.CatchUnwrittenReads(""); err != nil {
			return err
		}
	}
	process := &run.Process
	begin := func(ctx context.Context, sh *shell.Shell) { sh.Begin(ctx, opening) }
	return besideWindow(window, session, func() error {
		atTerminal := term.IsTerminal(int(os.Stdin.Fd()))
		if atTerminal && term.IsTerminal(int(os.Stdout.Fd())) && !options.Plain {
			screen, err := tui.Open()
			if err == nil {
				return tui.Run(process.Context, screen, session, begin)
			}
			launch.Notify(fmt.Sprintf("this terminal has no full-screen view (%v); the debugger reads plain lines", err))
		}
		process.OnCtrlC(session.Interrupt)
		sh := shell.New(session, process)
		if atTerminal {
			sh.Prompt = shell.Prompt
		}
		begin(process.Context, sh)
		return cmp.Or(sh.Serve(process.Context, process.Stdin(), os.Stderr), process.Interrupted())
	})
}
