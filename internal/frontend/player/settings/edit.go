package settings

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"strings"

	"kocka/internal/files"
	"kocka/internal/frontend/player/controls"
)

// Remember puts the volume and the choice of full screen into the file, where
// they differ from what it held at the start.
func (s Settings) Remember(atStart Settings) error {
	if s.Volume == atStart.Volume && s.FullScreen == atStart.FullScreen {
		return nil
	}
	return s.edit(func(text string) (string, error) {
		if s.Volume != atStart.Volume {
			text = assign(text, "volume", fmt.Sprint(s.Volume))
		}
		if s.FullScreen != atStart.FullScreen {
			text = assign(text, "full_screen", fmt.Sprint(s.FullScreen))
		}
		return text, nil
	})
}

// Rebind makes a change to these bindings, and to those in the file, which may have been edited since it was read.
func (s *Settings) Rebind(change func(*controls.Bindings)) error {
	change(&s.Bindings)
	return s.edit(func(text string) (string, error) {
		stored, err := parse(s.Path, text)
		wanted := stored.Bindings
		change(&wanted)
		// A job that the file leaves out gets its default key back once that is free, so it needs a second round.
		for round := 0; err == nil; round++ {
			edited := text
			for _, job := range controls.Jobs {
				if value := valueOf(&wanted, job); value != valueOf(&stored.Bindings, job) {
					edited = assignBinding(edited, job, value)
				}
			}
			if edited == text {
				return text, nil
			} else if round == 2 {
				return "", fmt.Errorf("%s: the bindings are written in a form that Kocka cannot change", s.Path)
			}
			text = edited
			stored, err = parse(s.Path, text)
		}
		return "", err
	})
}

// edit changes the file's text, unless the result is not valid. The rest stays as the user wrote it.
func (s Settings) edit(change func(text string) (string, error)) error {
	if s.Path == "" {
		return nil
	}
	file, err := files.Read(s.Path, maxFileSize)
	if errors.Is(err, fs.ErrNotExist) {
		file = []byte(Default().Text())
	} else if err != nil {
		return err
	}
	text, err := change(strings.ReplaceAll(string(file), "\r\n", "\n"))
	if err != nil {
		return err
	}
	if strings.Contains(string(file), "\r\n") {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if _, err := parse(s.Path, text); err != nil {
		return err
	}
	return files.Write(s.Path, []byte(text))
}

// The TOML library cannot write a file back with its comments, so these find the places to change.
const (
	lineStart = `(?m)^\x{FEFF}?[ \t]*`
	equals    = `[ \t]*=[ \t]*`
	// bindingValue relies on the names of keys having only letters and digits.
	bindingValue = `("\w*"|'\w*'|\[(?:[^\]#]|#.*\n)*\])`
)

var (
	versionLine = regexp.MustCompile(lineStart + `version` + equals + `.*`)
	comment     = regexp.MustCompile(`#.*`)
)

// assign changes a number or a truth value, or adds it after the version.
func assign(text, name, value string) string {
	line := regexp.MustCompile(`(` + lineStart + name + equals + `)\w+`)
	if line.MatchString(text) {
		return line.ReplaceAllString(text, "${1}"+value)
	}
	return versionLine.ReplaceAllString(text, "${0}\n"+name+" = "+value)
}

// assignBinding changes or adds a binding, in whichever of TOML's three forms the file has its section.
func assignBinding(text string, job controls.Job, value string) string {
	section, name := sections[job.Table], nameOf(job)
	quotable := func(word string) string { return `["']?` + word + `["']?` }
	header := lineStart + `\[[ \t]*` + quotable(section) + `[ \t]*\].*`
	dotted := lineStart + quotable(section) + `[ \t]*\.[ \t]*`
	inline := lineStart + quotable(section) + equals + `\{`
	// Before the name come the section's earlier lines, or the inline table's earlier items.
	before := header + `(?:\n[ \t]*(?:[^\[\s].*)?)*?\n[ \t]*|` + dotted + `|` + inline + `(?:[^}]*?,)??\s*`
	if at := regexp.MustCompile(`(?:` + before + `)` + quotable(name) + equals + bindingValue).FindStringSubmatchIndex(text); at != nil {
		if comments := comment.FindAllString(text[at[2]:at[3]], -1); comments != nil {
			value = "[ " + strings.Join(comments, "\n    ") + "\n    " + strings.Trim(value, "[]") + "\n]"
		}
		return text[:at[2]] + value + text[at[3]:]
	}
	line := name + " = " + value
	for _, form := range []struct{ place, addition string }{
		{header, "${0}\n" + line},
		{dotted, section + "." + line + "\n${0}"},
		{inline + `[ \t]*\}`, section + " = { " + line + " }"},
		{inline, "${0} " + line + ","},
	} {
		place := regexp.MustCompile(form.place)
		if at := place.FindStringSubmatchIndex(text); at != nil {
			return text[:at[0]] + string(place.ExpandString(nil, form.addition, text, at)) + text[at[1]:]
		}
	}
	return strings.TrimRight(text, "\n") + "\n\n[" + section + "]\n" + line + "\n"
}
