package folder

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"kocka/internal/frontend/studio/limits"
)

// isHidden reports whether a file or a folder belongs to another tool, such as git.
func isHidden(base string) bool {
	return strings.HasPrefix(base, ".") || strings.EqualFold(base, "node_modules")
}

func checkName(name string) error {
	parts := strings.Split(name, "/")
	_, notLocal := filepath.Localize(name)
	switch {
	case notLocal != nil || name == "." || strings.ContainsRune(name, '\\') || strings.ContainsFunc(name, unicode.IsControl):
		return refuse(ErrBadName, "a project's file cannot have this name")
	case len(parts) > limits.PathParts:
		return refuse(ErrBadName, "folders are nested more than %d deep", limits.PathParts-1)
	case slices.ContainsFunc(parts, isHidden):
		return refuse(ErrForbidden, "the studio leaves hidden files and node_modules alone")
	}
	return nil
}

// resolve returns where a name leads, through any links, as a path inside the folder. No file need be there.
// It is os.Root that keeps a job inside the folder; this keeps a link from leading to a hidden file.
func (f *Folder) resolve(name string) (string, error) {
	if err := checkName(name); err != nil {
		return "", err
	}
	existing, rest := filepath.Join(f.path, name), ""
	for existing != f.path {
		if _, err := os.Lstat(existing); !isAbsent(err) {
			break
		}
		existing, rest = filepath.Dir(existing), filepath.Join(filepath.Base(existing), rest)
	}
	end, err := filepath.EvalSymlinks(existing)
	if _, isOfTheSystem := err.(*fs.PathError); isOfTheSystem && !isAbsent(err) {
		return "", err
	}
	// A link that leads nowhere gets the same answer, or it would tell what exists outside.
	target, outside := filepath.Rel(f.path, filepath.Join(end, rest))
	if err != nil || outside != nil || checkName(filepath.ToSlash(target)) != nil {
		return "", refuse(ErrForbidden, "this is a link that does not lead to one of the project's files")
	}
	return target, nil
}

// checkNewName refuses a name that could not stand beside the other files, on this or another kind of disk.
func checkNewName(name string, others []File) error {
	parts := strings.Split(name, "/")
	for _, other := range others {
		otherParts := strings.Split(other.Path, "/")
		for i := range min(len(parts), len(otherParts)) {
			if !strings.EqualFold(parts[i], otherParts[i]) {
				break
			}
			if parts[i] != otherParts[i] {
				return refuse(ErrInTheWay, "the name differs from %s only by case, which some disks cannot tell apart", path.Join(otherParts[:i+1]...))
			}
			if isLast := i == len(parts)-1; isLast != (i == len(otherParts)-1) {
				return refuse(ErrInTheWay, "%s cannot be both a file and a folder", path.Join(parts[:i+1]...))
			}
		}
	}
	return nil
}
