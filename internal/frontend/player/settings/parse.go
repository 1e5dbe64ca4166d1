package settings

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"kocka/internal/frontend/player/controls"
	"kocka/internal/frontend/player/device"
	"kocka/internal/text/spelling"
)

// setter checks one value of the file and stores it. The library adds the line to its error.
type setter func(value any) error

func (set setter) UnmarshalTOML(value any) error { return set(value) }

type table = map[string]toml.Primitive

func parse(path, text string) (Settings, error) {
	s := Default()
	s.Path = path
	err := s.decode(text)
	if placed, ok := errors.AsType[toml.ParseError](err); ok {
		// For an error at a CRLF line end, the library's line is one too low.
		before := text[:min(max(placed.Position.Start, 0), len(text))]
		line := max(placed.Position.Line, 1+strings.Count(before, "\n"))
		return Settings{}, fmt.Errorf("%s:%d: %s%s", path, line, placed.Message, backslashHint(text, line))
	} else if err != nil {
		return Settings{}, fmt.Errorf("%s: %w", path, err)
	}
	s.Captures = unescaped.Replace(s.Captures)
	return s, nil
}

// unescaped puts back what TOML makes of a folder such as "C:\temp\new". Nobody means a tab or a line end there.
var unescaped = strings.NewReplacer("\b", `\b`, "\t", `\t`, "\n", `\n`, "\f", `\f`, "\r", `\r`, "\x1b", `\e`)

var quotedWithBackslash = regexp.MustCompile(`^\s*([\w.]+)\s*=\s*"([^"']*\\[^"']*)"`)

// backslashHint shows how to write a line that has a backslash between double quotes.
func backslashHint(text string, line int) string {
	lines := strings.Split(text, "\n")
	match := quotedWithBackslash.FindStringSubmatch(lines[min(max(line, 1), len(lines))-1])
	if match == nil {
		return ""
	}
	return fmt.Sprintf("; to use a backslash, put the text in single quotes: %.60s = '%.200s'", match[1], match[2])
}

func (s *Settings) decode(text string) error {
	var top table
	meta, err := toml.Decode(text, &top)
	if err != nil {
		return err
	}
	if _, ok := top["version"]; !ok {
		return fmt.Errorf("the settings do not give their version; start them with the line `version = %d`", version)
	}
	if err := meta.PrimitiveDecode(top["version"], new(setter(checkVersion))); err != nil {
		return err
	}
	setters := s.setters()
	for _, key := range meta.Keys() {
		value := top[key[0]]
		if len(key) > 1 {
			var section table
			if err := meta.PrimitiveDecode(value, &section); err != nil {
				return err
			}
			value = section[key[1]]
		}
		set, known := setters[key.String()]
		if !known {
			set = func(any) error {
				return fmt.Errorf("there is no such setting%s", spelling.Hint(key.String(), slices.Sorted(maps.Keys(setters))))
			}
		}
		named := setter(func(value any) error {
			if err := set(value); err != nil {
				return fmt.Errorf("%.60s: %w", key, err)
			}
			return nil
		})
		if err := meta.PrimitiveDecode(value, &named); err != nil {
			return err
		}
	}
	return nil
}

func checkVersion(value any) error {
	if found, _ := value.(int64); found > version {
		return fmt.Errorf("the settings are from a newer version of Kocka-16: their format is version %d, and this program reads up to %d", found, version)
	} else if found < 1 {
		return fmt.Errorf("the version must be the number %d", version)
	}
	return nil
}

// setters returns every setting by its full name.
func (s *Settings) setters() map[string]setter {
	section := func(value any) error { return store(new(map[string]any), "a [section]")(value) }
	setters := map[string]setter{
		"version":       checkVersion,
		"scale":         number(&s.Scale, device.MinScale, 16),
		"fit":           store(&s.Fit, "true or false"),
		"full_screen":   store(&s.FullScreen, "true or false"),
		"vsync":         store(&s.VSync, "true or false"),
		"volume":        number(&s.Volume, 0, MaxVolume),
		"captures":      store(&s.Captures, "a folder in quotes"),
		"gif_seconds":   number(&s.GIFSeconds, 1, 120),
		"first_gamepad": number(&s.FirstGamepad, 1, controls.NumPlayers),
		"pad1":          section, "pad2": section, "hotkeys": section, "gamepad": section,
	}
	keys := &binder[controls.Key]{kind: "key", names: controls.KeyNames(), setters: setters}
	inputs := &binder[controls.PadInput]{kind: "gamepad button", names: controls.PadInputNames[:], setters: setters}
	for button := range controls.NumButtons {
		for player := range s.Keyboard {
			keys.add(fmt.Sprintf("pad%d.%s", player+1, buttonName(button)), &s.Keyboard[player][button])
		}
		inputs.add("gamepad."+buttonName(button), &s.Gamepad[button])
	}
	for action := range controls.NumActions {
		keys.add("hotkeys."+action.String(), &s.Hotkeys[action])
	}
	return setters
}

func store[T any](target *T, wanted string) setter {
	return func(value any) error {
		typed, ok := value.(T)
		if !ok {
			return errors.New("this must be " + wanted)
		}
		*target = typed
		return nil
	}
}

func number(target *int, least, greatest int) setter {
	return func(value any) error {
		n, ok := value.(int64)
		if !ok || n < int64(least) || n > int64(greatest) {
			return fmt.Errorf("this must be a whole number from %d to %d", least, greatest)
		}
		*target = int(n)
		return nil
	}
}

// binder reads bindings, and gives each key or gamepad input one job.
type binder[T ~uint8] struct {
	kind    string
	names   []string
	setters map[string]setter
	lists   []*[]T
	// jobs holds the setting to which the file has given each input.
	jobs [controls.NumKeys]string
}

func (b *binder[T]) add(setting string, list *[]T) {
	b.lists = append(b.lists, list)
	b.setters[setting] = func(value any) error {
		values, isList := value.([]any)
		if !isList {
			values = []any{value}
		}
		*list = nil
		for _, value := range b.bothSides(values) {
			input, err := b.claim(setting, value)
			if err != nil {
				return err
			}
			*list = append(*list, input)
		}
		return nil
	}
}

// modifiers maps what keyboards print on the keys that come in pairs to the start of their names.
var modifiers = map[string]string{
	"shift": "Shift", "control": "Control", "ctrl": "Control", "alt": "Alt", "option": "Alt",
	"meta": "Meta", "command": "Meta", "cmd": "Meta", "super": "Meta", "win": "Meta",
}

// keyLabels maps what keyboards print on some keys to their names, for a hint.
var keyLabels = map[string]string{"esc": "escape", "return": "enter", "del": "delete", "ins": "insert", "pgup": "pageup", "pgdn": "pagedown", "spacebar": "space", " ": "space"}

// bothSides replaces a name such as "Shift" with those of the left and the right key.
func (b *binder[T]) bothSides(values []any) (expanded []any) {
	for _, value := range values {
		name, _ := value.(string)
		if pair := modifiers[strings.ToLower(name)]; pair != "" && slices.Contains(b.names, pair+"Left") {
			expanded = append(expanded, pair+"Left", pair+"Right")
		} else {
			expanded = append(expanded, value)
		}
	}
	return expanded
}

// claim takes the named input away from the job that it has by default.
func (b *binder[T]) claim(setting string, value any) (T, error) {
	name, _ := value.(string)
	if name == "" {
		return 0, fmt.Errorf("this must be the name of a %s in quotes, or a list of them", b.kind)
	}
	input := slices.IndexFunc(b.names, func(known string) bool { return strings.EqualFold(known, name) })
	if input < 0 {
		names := slices.DeleteFunc(slices.Clone(b.names), func(known string) bool { return len(known) < 2 })
		meant := cmp.Or(keyLabels[strings.ToLower(name)], name)
		return 0, fmt.Errorf("there is no %s %.40q%s", b.kind, name, spelling.Hint(meant, names))
	}
	if job := b.jobs[input]; job != "" {
		return 0, fmt.Errorf("the %s %s is already used for %s", b.kind, b.names[input], job)
	}
	b.jobs[input] = setting
	for _, list := range b.lists {
		*list = slices.DeleteFunc(*list, func(bound T) bool { return bound == T(input) })
	}
	return T(input), nil
}
