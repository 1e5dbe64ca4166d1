package main

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
)

// readingOrder lists the library's files as a newcomer needs them.
var readingOrder = []string{
	"game.kasm", "sprite.kasm", "frame.kasm", "input.kasm", "text.kasm", "unicode.kasm", "wrap.kasm", "dialogue.kasm", "strings.kasm", "body.kasm", "map.kasm", "walls.kasm", "palette.kasm", "colour.kasm", "canvas.kasm",
	"sfx.kasm", "music.kasm", "track.kasm", "notes.kasm", "song.kasm", "voices.kasm",
	"save.kasm", "run.kasm", "random.kasm", "fixed.kasm", "long.kasm", "format.kasm", "string.kasm",
}

// libraryFile is what the page says of one file.
type libraryFile struct {
	// inRun is set among constants that share the comment above the first.
	inRun bool

	Name    string
	About   string // the opening comment, as Markdown
	Example string
	Structs []entry
	Entries []entry
}

// entry is a public name: how it is written, and its comment.
type entry struct {
	Code, Comment string
}

func (f libraryFile) Anchor() string { return strings.ReplaceAll(f.Name, ".", "") }

// Summary returns the first sentence of the opening comment.
func (f libraryFile) Summary() string {
	return firstSentence.FindStringSubmatch(strings.ReplaceAll(f.About, "\n", " ") + " . ")[1]
}

var (
	firstSentence = regexp.MustCompile(`^(.*?)[.:] `)
	// Names that start with an underscore are private, and do not match.
	publicDeclaration = regexp.MustCompile(`^(proc|func|macro|struct|const|var|enum) ([A-Za-z]\w*)`)
)

func libraryPage(library fs.FS) (string, error) {
	names, err := fs.Glob(library, "*.kasm")
	if err != nil {
		return "", err
	}
	for _, name := range names {
		if !slices.Contains(readingOrder, name) {
			return "", fmt.Errorf("%s has no place in docgen's readingOrder", name)
		}
	}
	var files []libraryFile
	for _, name := range readingOrder {
		file, err := readLibraryFile(library, name)
		if err != nil {
			return "", err
		}
		files = append(files, file)
	}
	return render("library.md", files)
}

// privateType matches the type of a parameter that only the library may name.
var privateType = regexp.MustCompile(`: _\w+`)

func readLibraryFile(library fs.FS, name string) (libraryFile, error) {
	source, err := fs.ReadFile(library, name)
	if err != nil {
		return libraryFile{}, err
	}
	example, err := fs.ReadFile(library, "examples/"+strings.TrimSuffix(name, ".kasm")+"-demo.kasm")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return libraryFile{}, err
	}
	file := libraryFile{Name: name, Example: string(example)}

	var comment []string
	lines := strings.Split(string(source), "\n")
	for i, line := range lines {
		if text, ok := strings.CutPrefix(line, ";"); ok {
			comment = append(comment, strings.TrimSpace(text))
			continue
		}
		if i == len(comment) {
			file.About = strings.Join(comment, "\n")
		} else if err := file.add(lines[i:], strings.Join(comment, " ")); err != nil {
			return file, fmt.Errorf("%s:%d: %w", name, i+1, err)
		}
		comment = nil
	}
	return file, nil
}

// add notes the declaration that lines begin with, if it is a public one.
func (f *libraryFile) add(lines []string, comment string) error {
	match := publicDeclaration.FindStringSubmatch(lines[0])
	if match == nil {
		f.inRun = false
		return nil
	}
	keyword, name := match[1], match[2]
	f.inRun = keyword == "const" && (f.inRun || comment != "")
	code, trailing, _ := strings.Cut(strings.TrimPrefix(lines[0], keyword+" "), ";")
	code = strings.TrimSpace(code)
	if comment == "" {
		comment = strings.TrimSpace(trailing)
	}
	if comment == "" && keyword == "const" && f.inRun {
		last := &f.Entries[len(f.Entries)-1]
		first, _, _ := strings.Cut(last.Code, " ")
		last.Code = first + " … " + name
		return nil
	}
	if comment == "" {
		return fmt.Errorf("%s %s has no comment", keyword, name)
	}
	switch keyword {
	case "struct":
		f.Structs = append(f.Structs, entry{strings.Join(lines[:slices.Index(lines, "end")+1], "\n"), comment})
		return nil
	case "proc", "func":
		code = privateType.ReplaceAllString(code, "")
	case "macro":
		code = strings.TrimSpace(strings.NewReplacer("(", " ", ")", "").Replace(code))
	case "const":
		if value := strings.TrimPrefix(code, name+" = "); strings.Trim(value, "0123456789") != "" {
			code = name
		}
	case "enum":
		last := slices.IndexFunc(lines, func(line string) bool { return !strings.HasSuffix(line, ",") })
		members := strings.Fields(lines[last])
		code = name + " … " + members[len(members)-1]
	}
	f.Entries = append(f.Entries, entry{code, comment})
	return nil
}
