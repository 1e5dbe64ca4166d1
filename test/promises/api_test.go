package promises

import (
	"fmt"
	"go/types"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/packages"
)

// publicPackages returns, by path, the packages in a checkout that another module can import.
func publicPackages(t *testing.T, folder string) map[string]*types.Package {
	t.Helper()
	config := &packages.Config{
		Mode: packages.NeedName | packages.NeedTypes,
		Dir:  folder,
		Env:  append(os.Environ(), "CGO_ENABLED=0", "GOFLAGS=-trimpath"),
	}
	loaded, err := packages.Load(config, "./vm/...", "./cart/...", "./asm/...", "./roms", "./timeline/...", "./inspect/...")
	if err != nil {
		t.Fatal(err)
	}
	public := map[string]*types.Package{}
	for _, pkg := range loaded {
		if len(pkg.Errors) == 0 && !strings.Contains(pkg.PkgPath, "/internal/") {
			public[pkg.PkgPath] = pkg.Types
		}
	}
	return public
}

func module(public map[string]*types.Package) *apidiff.Module {
	m := &apidiff.Module{Path: "kocka"}
	for _, pkg := range public {
		m.Packages = append(m.Packages, pkg)
	}
	slices.SortFunc(m.Packages, func(a, b *types.Package) int { return strings.Compare(a.Path(), b.Path()) })
	return m
}

// isGrownCount reports whether the change is that NumOps counts more instructions.
// That breaks no program: a table of that size must grow for a new opcode to index it.
func isGrownCount(change apidiff.Change) bool {
	var before, now int
	_, values, _ := strings.Cut(change.Message, "isa.NumOps: ")
	_, err := fmt.Sscanf(values, "value changed from %d to %d", &before, &now)
	return err == nil && now > before
}

func TestTheGoAPIOnlyGrows(t *testing.T) {
	forEachRelease(t, func(t *testing.T, old released) {
		before := publicPackages(t, old.Folder)
		if before["kocka/vm"] == nil || before["kocka/asm"] == nil {
			t.Fatalf("the release's packages did not load: %v", before)
		}
		for _, change := range apidiff.ModuleChanges(module(before), module(publicPackages(t, root))).Changes {
			if !change.Compatible && !isGrownCount(change) {
				t.Error(change.Message)
			}
		}
	})
}

var (
	commandInHelp = regexp.MustCompile(`(?m)^   ([a-z]+)  `)
	flagInHelp    = regexp.MustCompile(`(?m)(?:^   |, )(--?[A-Za-z][\w-]*)`)
)

func matches(pattern *regexp.Regexp, text string) (found []string) {
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

func TestEveryCommandKeepsItsFlags(t *testing.T) {
	forEachRelease(t, func(t *testing.T, old released) {
		folder := t.TempDir()
		_, list, _ := strings.Cut(old.kocka.run(t, folder, "", "--help"), "COMMANDS:")
		commands := matches(commandInHelp, list)
		if !slices.Contains(commands, "drive") {
			t.Fatalf("the release's help lists only %v", commands)
		}
		for _, command := range commands {
			flags := matches(flagInHelp, today.run(t, folder, "", command, "--help"))
			for _, flag := range matches(flagInHelp, old.kocka.run(t, folder, "", command, "--help")) {
				if !slices.Contains(flags, flag) {
					t.Errorf("kocka %s has lost %s", command, flag)
				}
			}
		}
	})
}
