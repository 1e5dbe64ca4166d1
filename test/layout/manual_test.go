// Package layout checks the project as a whole: its layers, its style and its manual.
package layout

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const root = "../.."

var (
	link     = regexp.MustCompile(`\]\(([^):]+)\)|src="([^"]+)"`)
	heading  = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInURL = regexp.MustCompile(`[^\pL\pN _-]`)
	code     = regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
)

func hasAnchor(page []byte, anchor string) bool {
	return slices.ContainsFunc(heading.FindAllSubmatch(page, -1), func(match [][]byte) bool {
		return strings.ReplaceAll(notInURL.ReplaceAllString(strings.ToLower(string(match[1])), ""), " ", "-") == anchor
	})
}

func TestEveryLinkLeadsSomewhereAndEveryPageIsLinked(t *testing.T) {
	pages, _ := filepath.Glob(root + "/docs/*.md")
	pictures, _ := filepath.Glob(root + "/docs/img/*")
	linked := map[string]bool{}
	for _, page := range append(pages, root+"/README.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(string(text), ""), -1) {
			name, anchor, _ := strings.Cut(match[1]+match[2], "#")
			target := page
			if name != "" {
				target = filepath.Join(filepath.Dir(page), name)
				linked[target] = true
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s, which is not there", page, name)
			} else if content, _ := os.ReadFile(target); anchor != "" && !hasAnchor(content, anchor) {
				t.Errorf("%s links to %s#%s, which has no such heading", page, name, anchor)
			}
		}
	}
	for _, file := range append(pages, pictures...) {
		if !linked[file] {
			t.Errorf("nothing links to %s", file)
		}
	}
}
