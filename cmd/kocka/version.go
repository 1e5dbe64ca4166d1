package main

import "runtime/debug"

// commit is set by the Makefile, which also knows it where Go does not stamp builds.
var commit string

func version() string {
	if commit != "" {
		return commit
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return setting.Value
			}
		}
	}
	return "unknown (build with make to name the commit)"
}
