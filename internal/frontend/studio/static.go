package studio

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"kocka/internal/files"
	"kocka/internal/frontend/studio/folder"
	"kocka/internal/frontend/studio/limits"
)

// manifestFile lists what an export wrote, so that the next one knows which files it may replace.
const manifestFile = "studio-files.json"

type manifest struct {
	Version int                       `json:"version"`
	Files   map[string]folder.Version `json:"files"`
}

// Export writes the site into a folder, for any web server. It replaces an earlier export and leaves other files alone.
// If one of those is in the way, it writes nothing.
func (s Site) Export(path string) error {
	site := maps.Clone(s)
	site[homeFile] = []byte(`{"home":"browser"}`)
	if err := os.MkdirAll(path, 0o777); err != nil {
		return files.Named(path, err)
	}
	root, err := os.OpenRoot(path)
	if err != nil {
		return files.Named(path, err)
	}
	defer root.Close()
	inTheWay := func(name string) error {
		return fmt.Errorf("%s: this is not from an earlier export, or has been changed since, so nothing was written; move it, or choose another folder",
			filepath.Join(path, name))
	}
	earlier, now := manifest{}, manifest{1, map[string]folder.Version{}}
	text, err := files.Read(filepath.Join(path, manifestFile), 1<<20)
	if !errors.Is(err, fs.ErrNotExist) && (json.Unmarshal(text, &earlier) != nil || earlier.Version != now.Version) {
		return inTheWay(manifestFile)
	}
	names := slices.Sorted(maps.Keys(site))
	for _, name := range names {
		now.Files[name] = folder.VersionOf(site[name])
		found, err := versionIn(root, name)
		if err != nil || !slices.Contains([]folder.Version{folder.Absent, earlier.Files[name], now.Files[name]}, found) {
			return inTheWay(name)
		}
	}
	site[manifestFile], _ = json.MarshalIndent(now, "", "  ")
	for _, name := range append(names, manifestFile) {
		file := filepath.Join(path, name)
		if err := root.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			return files.Named(file, err)
		}
		if err := files.Write(file, site[name]); err != nil {
			return err
		}
	}
	for name, version := range earlier.Files {
		if found, err := versionIn(root, name); err == nil && site[name] == nil && found == version {
			root.Remove(name) // one that stays does no harm
		}
	}
	return nil
}

// versionIn fails for anything but a regular file that an export could have written.
func versionIn(root *os.Root, name string) (folder.Version, error) {
	info, err := root.Lstat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return folder.Absent, nil
	case err != nil || !info.Mode().IsRegular() || info.Size() > limits.FileSize:
		return folder.Absent, fs.ErrInvalid
	}
	data, err := root.ReadFile(name)
	return folder.VersionOf(data), err
}
