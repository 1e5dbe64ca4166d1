// Package templates gives the studio the files that a project starts from: the
// starter, an empty game, a built-in cartridge's source, or a zip.
package templates

import (
	"context"
	_ "embed"
	"fmt"
	"hash/crc32"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"kocka/internal/frontend/studio/service"
	"kocka/internal/toolchain/project"
	"kocka/internal/toolchain/starter"
	"kocka/roms"
)

// Register adds templates.list, templates.files, templates.picture and templates.unzip.
func Register(e *service.Engine) {
	service.Handle(e, "templates.list", func(context.Context, service.None) (catalogue, error) {
		return list(), nil
	})
	service.Handle(e, "templates.files", func(_ context.Context, p filesParams) (bundle, error) {
		return filesOf(p.ID, p.Name)
	})
	service.Handle(e, "templates.picture", func(_ context.Context, game bundle) (picture, error) {
		return pictureOf(game.files())
	})
	service.Handle(e, "templates.unzip", func(_ context.Context, p unzipParams) (unzipped, error) {
		return unzip(p.Bytes, p.Whole)
	})
}

type template struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	About string `json:"about"`
	// Revision differs when the files do, so that the page can keep a picture.
	Revision string `json:"revision"`
	size     int
}

type catalogue struct {
	New     []template `json:"new"`
	BuiltIn []template `json:"builtIn"`
}

type filesParams struct {
	ID string `json:"id"`
	// Name becomes the title of a new game. A built-in cartridge keeps its own.
	Name string `json:"name"`
}

const starterID, emptyID = "new/starter", "new/empty"

//go:embed empty.kasm
var emptySource string

// A built-in cartridge opens with a comment such as "; Paint: draw with a mouse."
var opening = regexp.MustCompile(`^; (\w+): (\w)([^.]*\.)`)

// list puts the largest cartridges first, as they show best what the console can do.
func list() catalogue {
	all := catalogue{New: []template{
		describe(starterID, "New game", "A small game that already runs, with pictures, sounds and a test."),
		describe(emptyID, "Empty project", "One file with a frame loop, and the rest is up to you."),
	}}
	for _, name := range roms.Names() {
		folder, _ := roms.Source(name)
		main, _ := fs.ReadFile(folder, project.MainFile) // it is what makes the folder a cartridge
		title, about := name, ""
		if match := opening.FindStringSubmatch(string(main)); match != nil {
			title = match[1]
			about = strings.ToUpper(match[2]) + strings.ReplaceAll(match[3], "\n;", "")
		}
		all.BuiltIn = append(all.BuiltIn, describe(name, title, about))
	}
	slices.SortStableFunc(all.BuiltIn, func(a, b template) int { return b.size - a.size })
	return all
}

func describe(id, title, about string) template {
	files, _ := filesOf(id, "") // they are embedded
	return template{id, title, about, fmt.Sprint(crc32.ChecksumIEEE(files.Bytes)), len(files.Bytes)}
}

func filesOf(id, name string) (files bundle, err error) {
	switch id {
	case starterID:
		for _, file := range starter.Files(name) {
			files.add(file.Name, file.Data)
		}
		return files, nil
	case emptyID:
		files.add(project.MainFile, starter.Named(emptySource, name))
		return files, nil
	}
	folder, found := roms.Source(id)
	if !found {
		return files, fmt.Errorf("there is no built-in cartridge called %q", id)
	}
	err = fs.WalkDir(folder, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(folder, path)
		files.add(path, data)
		return err
	})
	return files, err
}
