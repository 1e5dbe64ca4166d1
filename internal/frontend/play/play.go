// Package play puts a game before a person on this computer: in a window or
// headless, and under the debugger in a terminal or an editor.
package play

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/term"

	"kocka/internal/files"
	"kocka/internal/frontend/desktop"
	"kocka/internal/frontend/player"
	"kocka/internal/frontend/player/device"
	"kocka/internal/frontend/player/local"
	"kocka/internal/frontend/player/settings"
	"kocka/internal/runner/launch"
	"kocka/roms"
	"kocka/vm"
)

// Run plays a game to its end.
func Run(run *launch.Run) error {
	if !run.Live {
		run.Output = run.Printed
		run.PlayHeadless()
		return cmp.Or(run.Finish(nil), run.Process.Interrupted(), run.Outcome())
	}
	window, err := openLive(run)
	if err != nil {
		return err
	}
	defer window.Close()
	if toMenu, err := playInWindow(run, window, false); !toMenu {
		return err
	}
	return playFromMenu(window, run.Config.Cart)
}

// playInWindow plays a game and writes its files. It leaves the window open only if the menu comes next.
func playInWindow(run *launch.Run, window *player.Window, fromMenu bool) (toMenu bool, err error) {
	_, isBuiltin := roms.Source(run.Config.Cart)
	options := local.Options{CanDebug: hasCommands(os.Stdin), HasMenu: isBuiltin && !run.Replay, Terminal: os.Stderr}
	if folder, err := files.UserFolder(); err == nil && !run.Config.Headless {
		options.Faults = filepath.Join(folder, "faults")
	}
	run.Output = run.Printed
	run.OnSaveNews(window.Tell)
	next := local.Play(run, window, options)
	if next == local.Debugger {
		return false, run.Finish(debugInTerminal(run, window, DebugOptions{}))
	}
	if next == local.Menu || fromMenu && !window.Closed() {
		err = cmp.Or(run.Finish(nil), run.Process.Interrupted())
		run.Process.StopListening()
		return err == nil, err
	}
	outcome := run.Outcome()
	if run.Machine.Phase == vm.HasFaulted {
		outcome = launch.Exit{Status: launch.StatusFault} // it was reported as it happened
	}
	window.Close()
	return false, cmp.Or(run.Finish(nil), run.Process.Interrupted(), outcome)
}

// openLive gives a headless --watch a window that only keeps time.
func openLive(run *launch.Run) (*player.Window, error) {
	if run.Config.Headless {
		return player.Open(device.OpenNone, player.Options{Settings: settings.Default(), Notify: launch.Notify})
	}
	return desktop.OpenWindow(run.Machine.Cartridge().Title, launch.Notify)
}

// hasCommands reports whether a debugger could read its commands from the file.
func hasCommands(file *os.File) bool {
	info, err := file.Stat()
	return term.IsTerminal(int(file.Fd())) || err == nil && info.Mode()&fs.ModeNamedPipe != 0
}
