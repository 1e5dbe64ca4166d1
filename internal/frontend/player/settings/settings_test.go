package settings

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"kocka/internal/frontend/player/controls"
)

func keys(names ...string) (keys []controls.Key) {
	for _, name := range names {
		keys = append(keys, controls.KeyNamed(name))
	}
	return keys
}

func TestTheFirstRunWritesTheDefaults(t *testing.T) {
	want := Default()
	want.Path = filepath.Join(t.TempDir(), "kocka", "settings.toml")
	for _, run := range []string{"first", "second"} {
		if got, err := Load(want.Path); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("the %s run has %+v (%v)", run, got, err)
		}
	}
}

func TestVersion1OpensHoweverItIsSaved(t *testing.T) {
	file, err := os.ReadFile("testdata/version1.toml")
	if err != nil {
		t.Fatal(err)
	}
	clean := string(file)
	for _, text := range []string{clean, "\uFEFF" + strings.ReplaceAll(strings.TrimSpace(clean), "\n", "\r\n")} {
		s, err := parse("f", text)
		if err != nil || s.Scale != 3 || s.Volume != 55 || !reflect.DeepEqual(s.Hotkeys[controls.Rewind], keys("Q", "Home")) {
			t.Errorf("got %+v (%v)", s, err)
		}
	}
}

func TestAKeyIsTakenFromItsDefaultJob(t *testing.T) {
	s, err := parse("f", "version = 1\nhotkeys.help = []\n[pad1]\nleft = ['a', 'R']\n[gamepad]\nb = 'south'")
	if err != nil {
		t.Fatal(err)
	}
	const left, a, y = 2, 4, 7
	if !reflect.DeepEqual(s.Keyboard[0][left], keys("A", "R")) ||
		len(s.Keyboard[0][y])+len(s.Hotkeys[controls.Rewind])+len(s.Hotkeys[controls.Help])+len(s.Gamepad[a]) != 0 {
		t.Errorf("got %+v", s.Bindings)
	}
}

func TestErrorsNameThePlaceAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                          "f: the settings do not give their version",
		"future = 1\nversion = 2":                   "f:2: the settings are from a newer version",
		"version = 'one'":                           "f:1: the version must be the number 1",
		"version = 1\n\nscale = 40":                 "f:3: scale: this must be a whole number from 2 to 16",
		"version = 1\nvsync = 'yes'":                "f:2: vsync: this must be true or false",
		"version = 1\nvolme = 3":                    "f:2: volme: there is no such setting; did you mean volume?",
		"version = 1\npad1 = 3":                     "f:2: pad1: this must be a [section]",
		"version = 1\n[pad3]\nup = 'W'":             "f:2: pad3: there is no such setting; did you mean pad1?",
		"version = 1\n[pad1]\nlefft = 'A'":          "f:3: pad1.lefft: there is no such setting; did you mean pad1.left?",
		"version = 1\n[pad1]\nup = 'Esc'":           `f:3: pad1.up: there is no key "Esc"; did you mean Escape?`,
		"version = 1\n[pad1]\nup = 'Spcae'":         `f:3: pad1.up: there is no key "Spcae"; did you mean Space?`,
		"version = 1\n[pad1]\nup = 8":               "f:3: pad1.up: this must be the name of a key in quotes",
		"version = 1\n[pad1]\nup = W":               "f:3: expected value",
		"version = 1\n[pad1]\nup = 'W'\ndown = 'w'": "f:4: pad1.down: the key W is already used for pad1.up",
		"version = 1\n[gamepad]\na = 'Cross'":       `f:3: gamepad.a: there is no gamepad button "Cross"`,
	} {
		if _, err := parse("f", text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}

func TestRememberKeepsWhatTheUserWrote(t *testing.T) {
	path := filepath.Join(t.TempDir(), "settings.toml")
	if err := os.WriteFile(path, []byte("# mine\nversion = 1\nvolume=10 # at night\n[pad1]\nup = 'W'\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	atStart, err := Load(path)
	if err != nil {
		t.Fatal(err)
	}
	changed := atStart
	changed.Volume, changed.FullScreen = 30, true
	err = changed.Remember(atStart)
	want := "# mine\nversion = 1\nfull_screen = true\nvolume=30 # at night\n[pad1]\nup = 'W'\n"
	if got, _ := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("the file is now %q (%v)", got, err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(Default().Text())
	f.Add("version = 1\npad1 = {up = ['W', 3]}\n[[hotkeys]]\nhelp.x.y = 1")
	f.Fuzz(func(t *testing.T, text string) {
		s, err := parse("f", text)
		if err != nil {
			return
		}
		s.Captures = "" // Go quotes some characters in ways that TOML lacks
		if again, err := parse("f", s.Text()); err != nil || again.Text() != s.Text() {
			t.Errorf("the settings do not read back: %v", err)
		}
	})
}

func TestKeysAndFoldersAsPeopleWriteThem(t *testing.T) {
	s, err := parse("f", "version = 1\n"+`captures = "C:\temp\new"`+"\nhotkeys.rewind = ['Shift', 'ctrl']")
	if want := keys("ShiftLeft", "ShiftRight", "ControlLeft", "ControlRight"); err != nil || s.Captures != `C:\temp\new` || !reflect.DeepEqual(s.Hotkeys[controls.Rewind], want) {
		t.Errorf("got %+v (%v)", s, err)
	}
	for _, folder := range []string{`C:\Users\me`, `D:\games`, `D:\`} {
		_, err := parse("f", "version = 1\r\ncaptures = \""+folder+"\"\r\n")
		if err == nil || !strings.HasPrefix(err.Error(), "f:2:") || !strings.HasSuffix(err.Error(), "captures = '"+folder+"'") {
			t.Errorf("%s gives %v", folder, err)
		}
	}
}
