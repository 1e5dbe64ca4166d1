package layout

import (
	"go/token"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// layers gives each folder's row in the table of docs/architecture.md, from the top.
type layers map[string]int

var (
	layerRow = regexp.MustCompile("(?m)^\\| (\\d+) \\| (`[^|]+)\\|")
	quoted   = regexp.MustCompile("`([^`]+)`")
)

func readLayers(t *testing.T) layers {
	t.Helper()
	page, err := os.ReadFile(root + "/docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	found := layers{}
	for _, row := range layerRow.FindAllStringSubmatch(string(page), -1) {
		for _, folder := range quoted.FindAllStringSubmatch(row[2], -1) {
			found[folder[1]], _ = strconv.Atoi(row[1])
			if _, err := os.Stat(path.Join(root, folder[1])); err != nil {
				t.Errorf("the table lists a folder that is not there: %v", err)
			}
		}
	}
	return found
}

// entry returns the innermost folder of the table that holds a package, or "".
func (l layers) entry(pkg string) string {
	for ; pkg != "."; pkg = path.Dir(pkg) {
		if _, listed := l[pkg]; listed {
			return pkg
		}
	}
	return ""
}

// pure lists the packages that run the same on every host, and so use no system.
var (
	pure   = []string{"vm", "vm/isa", "cart", "asm", "inspect", "internal/runner", "internal/netplay"}
	system = []string{"C", "os", "os/exec", "os/signal", "net", "net/http", "syscall", "syscall/js", "math/rand", "math/rand/v2"}
)

func TestEveryPackageKeepsToItsLayer(t *testing.T) {
	table := readLayers(t)
	for name, file := range goFiles(t, token.NewFileSet()) {
		pkg := path.Dir(name)
		own := table.entry(pkg)
		if own == "" {
			t.Errorf("%s is in no layer of docs/architecture.md", name)
		}
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		for _, spec := range file.Imports {
			imported := strings.Trim(spec.Path.Value, `"`)
			inProject, isOurs := strings.CutPrefix(imported, "kocka/")
			switch other := table.entry(inProject); {
			case isOurs && other != own && table[other] >= table[own]:
				t.Errorf("%s, in layer %d, imports %s, in layer %d", name, table[own], inProject, table[other])
			case slices.Contains(pure, pkg) && slices.Contains(system, imported), pkg == "vm" && imported == "time":
				t.Errorf("%s must work on any host, but imports %s", name, imported)
			case strings.Contains(imported, "go-sdl2") && !strings.HasPrefix(pkg, "internal/frontend/desktop"):
				t.Errorf("%s imports SDL, which belongs in internal/frontend/desktop", name)
			}
		}
	}
}
