package launch

import (
	"errors"
	"fmt"
	"os"

	"kocka/internal/runner/reload"
	"kocka/internal/toolchain/project"
)

// awaitFirstBuild starts to watch the project, and waits for a build without errors.
func (r *Run) awaitFirstBuild() (Origin, error) {
	c := &r.Config
	if c.Replay != "" {
		return Origin{}, Usage("--watch does not go with --replay, as a recording holds its own cartridge")
	}
	r.Builds = reload.Watch(r.Process.Context, c.Cart, c.Source)
	for {
		var build reload.Build
		select {
		case <-r.Process.Context.Done():
			return Origin{}, r.Process.Interrupted()
		case build = <-r.Builds:
		}
		_, inSource := errors.AsType[*project.SourceError](build.Err)
		_, missing := os.Stat(c.Cart)
		switch {
		case inSource && missing == nil:
			Report(build.Err)
			Notify("the build failed; the game starts once you save a fix")
		case build.Err != nil:
			return Origin{}, build.Err
		case build.Builtin:
			return Origin{}, Usagef("%s is built in, so it has no files to watch", c.Cart)
		default:
			fmt.Fprint(os.Stderr, build.Diagnostics)
			r.Session = &reload.Session{Build: build}
			return c.originOf(build.Result), nil
		}
	}
}
