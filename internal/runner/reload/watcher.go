package reload

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"slices"
	"time"

	"kocka/internal/toolchain/project"
)

// pollInterval is also how long files must stay unchanged before a build, as an
// editor saves in several steps.
const pollInterval = 50 * time.Millisecond

// Watch builds a project at once, and again whenever a file changes that the
// last build read or looked for, until ctx ends.
//
// It looks at the paths rather than asking to be told of changes. That way a
// save by renaming, a folder that is yet to be made and a network drive all work alike.
func Watch(ctx context.Context, name string, options project.Options) <-chan Build {
	builds := make(chan Build)
	go func() {
		for seen := look([]string{name}); ; {
			var build Build
			build, seen = buildProject(name, options, seen)
			select {
			case builds <- build:
			case <-ctx.Done():
				return
			}
			seen = awaitChange(ctx, seen)
			if seen == nil {
				return
			}
		}
	}()
	return builds
}

// buildProject returns a build, and what its files looked like before it read them.
func buildProject(name string, options project.Options, before stamps) (Build, stamps) {
	options.Twin = true
	for {
		result, err := project.Cartridge(name, options)
		if result == nil {
			return Build{Err: err}, before
		}
		read, complete := before.only(result.Files)
		if !complete {
			// A file that is new to the project might have been saved again since it was read.
			before = look(append(before.paths(), result.Files...))
			continue
		}
		return Build{result, err, result.Twin}, read
	}
}

// awaitChange returns how the files look once they have changed and come to rest, or nil if ctx ends.
func awaitChange(ctx context.Context, built stamps) stamps {
	for last, changed := built, false; ; {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(pollInterval):
		}
		now := look(built.paths())
		still := now.equal(last)
		if changed && still {
			return now
		}
		last, changed = now, changed || !still
	}
}

// stamps describes files by their paths. A missing file has nil.
type stamps map[string]fs.FileInfo

func look(paths []string) stamps {
	s := stamps{}
	for _, path := range paths {
		s[path], _ = os.Stat(path) // the build says why a file cannot be read
	}
	return s
}

func (s stamps) paths() []string { return slices.Collect(maps.Keys(s)) }

// only returns the stamps of some paths, or false if it lacks one.
func (s stamps) only(paths []string) (kept stamps, complete bool) {
	kept = stamps{}
	for _, path := range paths {
		info, known := s[path]
		if !known {
			return nil, false
		}
		kept[path] = info
	}
	return kept, true
}

func (s stamps) equal(other stamps) bool {
	return maps.EqualFunc(s, other, func(a, b fs.FileInfo) bool {
		if a == nil || b == nil {
			return a == b
		}
		return os.SameFile(a, b) && a.ModTime().Equal(b.ModTime()) && a.Size() == b.Size() && a.Mode() == b.Mode()
	})
}
