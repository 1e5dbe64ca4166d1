package templates

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"kocka/internal/frontend/studio/limits"
	"kocka/internal/frontend/studio/service"
	"kocka/internal/toolchain/project"
)

type unzipParams struct {
	// Whole says that the zip is to be a project, rather than files to add to one.
	Whole bool `json:"whole"`
	service.Payload
}

type unzipped struct {
	bundle
	Skipped []skipped `json:"skipped"`
}

type skipped struct {
	Path string `json:"path"`
	Why  string `json:"why"`
}

type entry struct {
	path string
	*zip.File
}

var errDamaged = errors.New("it is not a zip, or it is damaged")

// unzip returns a zip's files, with paths from the folder of its main file.
func unzip(data []byte, whole bool) (result unzipped, err error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return result, errDamaged
	}
	var entries []entry
	for _, file := range archive.File {
		name := strings.ReplaceAll(nameOf(file), `\`, "/")
		// A Mac writes a letter and its accent apart, unlike the source that names the file.
		cleaned := strings.TrimPrefix(path.Clean(norm.NFC.String(name)), "/")
		if strings.HasSuffix(name, "/") || file.Mode().IsDir() || isClutter(cleaned) {
			continue
		}
		if why := refuse(cleaned, file); why != "" {
			result.Skipped = append(result.Skipped, skipped{strings.TrimPrefix(name, "./"), why})
		} else {
			entries = append(entries, entry{cleaned, file})
		}
	}
	root, err := projectFolder(entries)
	if err != nil && whole {
		return result, err
	}
	entries = result.within(root, entries)
	if err := checkSizes(entries, len(data)); err != nil {
		return result, err
	}
	for _, entry := range result.withoutClashes(entries) {
		content, err := entry.read()
		if err != nil {
			return result, err
		}
		result.add(entry.path, content)
	}
	return result, nil
}

// oldLetters is the upper half of code page 437, in which a zip's names are written unless they are UTF-8.
var oldLetters = []rune("ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐" +
	"└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0")

// nameOf goes by the bytes, as many programs write UTF-8 without saying so.
func nameOf(file *zip.File) string {
	if utf8.ValidString(file.Name) {
		return file.Name
	}
	var name strings.Builder
	for _, letter := range []byte(file.Name) {
		if letter < utf8.RuneSelf {
			name.WriteByte(letter)
		} else {
			name.WriteRune(oldLetters[letter-utf8.RuneSelf])
		}
	}
	return name.String()
}

// isClutter reports whether a file is one that a system or a tool adds, and that nobody misses.
func isClutter(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
		hidden := strings.HasPrefix(part, ".") && part != ".."
		return hidden || slices.Contains([]string{"__MACOSX", "node_modules", "Thumbs.db", "desktop.ini"}, part)
	})
}

// refuse returns why a project cannot have a file, or "".
func refuse(name string, file *zip.File) string {
	parts := strings.Split(name, "/")
	switch {
	case !fs.ValidPath(name):
		return "Its path leads out of the project."
	case len(parts) > limits.PathParts:
		return fmt.Sprintf("Its folders are nested more than %d deep.", limits.PathParts-1)
	case slices.ContainsFunc(parts, func(part string) bool { return len(part) > limits.NameSize }):
		return "Its name is too long."
	case strings.ContainsAny(name, `:*?"<>|`) || strings.ContainsFunc(name, unicode.IsControl):
		return "Its name has a character that some systems do not allow."
	case !file.Mode().IsRegular():
		return "It is a link, or not an ordinary file."
	}
	return ""
}

// projectFolder returns the folder of the outermost main file, with its last slash.
func projectFolder(entries []entry) (string, error) {
	var outermost []string
	for _, entry := range entries {
		folder, name := path.Split(entry.path)
		switch {
		case name != project.MainFile || slices.Contains(outermost, folder):
		case len(outermost) == 0 || strings.Count(folder, "/") < strings.Count(outermost[0], "/"):
			outermost = []string{folder}
		case len(outermost) == 1 && strings.Count(folder, "/") == strings.Count(outermost[0], "/"):
			outermost = append(outermost, folder)
		}
	}
	switch len(outermost) {
	case 0:
		return "", fmt.Errorf("it has no %s, where a game starts. To add its files to a project, drop it on the open project", project.MainFile)
	case 1:
		return outermost[0], nil
	}
	return "", fmt.Errorf("it has more than one project, such as %s and %s. Zip one of them alone", outermost[0], outermost[1])
}

// within makes paths relative to a folder, and skips what is outside it.
func (u *unzipped) within(folder string, entries []entry) (inside []entry) {
	for _, e := range entries {
		if relative, found := strings.CutPrefix(e.path, folder); found {
			inside = append(inside, entry{relative, e.File})
		} else {
			u.Skipped = append(u.Skipped, skipped{e.path, "It is outside the folder of " + project.MainFile + "."})
		}
	}
	return inside
}

// withoutClashes skips each file that some disk could not hold beside an earlier one.
func (u *unzipped) withoutClashes(entries []entry) (kept []entry) {
	// By each path in lower case, this has its spelling, with a last slash for a folder.
	taken := map[string]string{}
	keyOf := func(spelling string) string { return strings.ToLower(strings.TrimSuffix(spelling, "/")) }
	for _, e := range entries {
		spellings := []string{e.path}
		for parent := path.Dir(e.path); parent != "."; parent = path.Dir(parent) {
			spellings = append(spellings, parent+"/")
		}
		clashes := func(spelling string) bool {
			other, isTaken := taken[keyOf(spelling)]
			return isTaken && (other != spelling || spelling == e.path)
		}
		if slices.ContainsFunc(spellings, clashes) {
			u.Skipped = append(u.Skipped, skipped{e.path, "Another file or folder in the zip has its name."})
			continue
		}
		for _, spelling := range spellings {
			taken[keyOf(spelling)] = spelling
		}
		kept = append(kept, e)
	}
	return kept
}

// checkSizes goes by what the zip declares, before anything is unpacked. Reading a file fails as soon as it outgrows that.
func checkSizes(entries []entry, zipSize int) error {
	if len(entries) > limits.Files {
		return fmt.Errorf("it has %d files, and a project has at most %d", len(entries), limits.Files)
	}
	var total uint64
	unread := uint64(zipSize)
	for _, e := range entries {
		if e.UncompressedSize64 > limits.FileSize {
			return fmt.Errorf("%s is larger than %d MiB", e.path, limits.FileSize>>20)
		}
		// Files that share their bytes would cost more time than the zip's size warrants.
		if e.CompressedSize64 > unread {
			return errDamaged
		}
		total += e.UncompressedSize64
		unread -= e.CompressedSize64
	}
	if total > limits.ProjectSize {
		return fmt.Errorf("its files are larger than %d MiB together", limits.ProjectSize>>20)
	}
	return nil
}

func (e entry) read() ([]byte, error) {
	const encrypted = 1
	if e.Flags&encrypted != 0 {
		return nil, fmt.Errorf("%s needs a password. Zip the project without one", e.path)
	}
	file, err := e.Open()
	if errors.Is(err, zip.ErrAlgorithm) {
		return nil, fmt.Errorf("%s is compressed in an unusual way. Zip the project with Deflate, the usual one", e.path)
	} else if err != nil {
		return nil, fmt.Errorf("%s is damaged", e.path)
	}
	defer file.Close()
	content, err := io.ReadAll(file)
	if err != nil {
		return nil, fmt.Errorf("%s is damaged", e.path)
	}
	return content, nil
}
