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
	"kocka/vm"
)

// Run plays a game to its end.
func Run(run *launch.Run) error {
	run.Output = run.Printed
	if !run.Live {
		run.PlayHeadless()
		return cmp.Or(run.Finish(nil), run.Process.Interrupted(), run.Outcome())
	}
	window, faults, err := openLive(run)
	if err != nil {
		return err
	}
	defer window.Close()
	run.OnSaveNews(window.Tell)
	if local.Play(run, window, local.Options{CanDebug: hasCommands(os.Stdin), Faults: faults, Terminal: os.Stderr}) {
		return run.Finish(debugInTerminal(run, window, DebugOptions{}))
	}
	outcome := run.Outcome()
	if run.Machine.Phase == vm.HasFaulted {
		outcome = launch.Exit{Status: launch.StatusFault} // it was reported as it happened
	}
	window.Close()
	return cmp.Or(run.Finish(nil), run.Process.Interrupted(), outcome)
}

// openLive returns a window, and the folder for recordings of faults. A headless --watch gets one that only keeps time.
func openLive(run *launch.Run) (window *player.Window, faults string, err error) {
	if run.Config.Headless {
		window, err = player.Open(device.OpenNone, player.Options{Settings: settings.Default(), Notify: launch.Notify})
		return window, "", err
	}
	if folder, err := files.UserFolder(); err == nil {
		faults = filepath.Join(folder, "faults")
	}
	window, err = desktop.OpenWindow(run.Machine.Cartridge().Title, launch.Notify)
	return window, faults, err
}

// hasCommands reports whether a debugger could read its commands from the file.
func hasCommands(file *os.File) bool {
	info, err := file.Stat()
	return term.IsTerminal(int(file.Fd())) || err == nil && info.Mode()&fs.ModeNamedPipe != 0
}
