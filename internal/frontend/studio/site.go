// Package studio serves the studio, which is one page in which a whole game is made, or writes it as a static site.
// The page is in page, and its WebAssembly in engine and service.
package studio

import (
	"embed"
	"errors"
	"io/fs"
	"strings"

	"kocka/internal/frontend/web"
)

//go:embed all:built
var built embed.FS

// ErrNotBuilt comes from a program that was built without the studio's page.
var ErrNotBuilt = errors.New("this kocka was built without the studio; " +
	"run `make` in its source folder to get one that has it, or `make studio` to build it and open it")

// Site holds the page's files, by their paths.
type Site map[string][]byte

const (
	indexFile = "index.html"
	// homeFile tells the page where its projects are kept.
	homeFile = "home.json"
	// playerFile is fetched by page/export, and not before.
	playerFile = "player.blank"
)

// Built returns the site that is in this program.
func Built() (Site, error) {
	site := Site{}
	err := fs.WalkDir(built, "built", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			site[strings.TrimPrefix(path, "built/")], err = built.ReadFile(path)
		}
		return err
	})
	if site[indexFile] == nil {
		return nil, ErrNotBuilt
	}
	if player, err := web.Blank(); err == nil { // without it, the page says so when it is needed
		site[playerFile] = player
	}
	return site, err
}
