package settings

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"kocka/internal/frontend/player/controls"
)

func TestRebindingKeepsWhatTheUserWrote(t *testing.T) {
	for before, after := range map[string]string{
		"":                                     "\n[pad1]\nup = \"W\"\n",
		"[pad1] # mine\ndown = 'S'\n":          "[pad1] # mine\nup = \"W\"\ndown = 'S'\n",
		"[pad1]\n\n# up = 'E'\n up='Q' # hm\n": "[pad1]\n\n# up = 'E'\n up=\"W\" # hm\n",
		"[pad1]\n[pad2]\nup = 'Q'\n":           "[pad1]\nup = \"W\"\n[pad2]\nup = 'Q'\n",
		"['pad1']\n\"up\" = ['Q', 'E']\n":      "['pad1']\n\"up\" = \"W\"\n",
		"[pad1]\nup = [\n'Q', # a]\n'E']\n":    "[pad1]\nup = [ # a]\n    \"W\"\n]\n",
		"pad1.up = 'Q'\n":                      "pad1.up = \"W\"\n",
		"pad1.down = 'S'\n":                    "pad1.up = \"W\"\npad1.down = 'S'\n",
		"pad1 = {down = ['S'], up = 'Q'}\n":    "pad1 = {down = ['S'], up = \"W\"}\n",
		"pad1 = { down = 'S' }\n":              "pad1 = { up = \"W\", down = 'S' }\n",
		"pad1 = {}\n":                          "pad1 = { up = \"W\" }\n",
		"[pad1]\nb = ['W', 'E']\n":             "[pad1]\nup = \"W\"\nb = \"E\"\n",
		// Rewind would get its R back.
		"[pad1]\nup = 'R'\n": "[pad1]\nup = \"W\"\n\n[hotkeys]\nrewind = []\n",
	} {
		for _, form := range []*strings.Replacer{strings.NewReplacer(), strings.NewReplacer("\n", "\r\n", "version", "\uFEFFversion")} {
			path := filepath.Join(t.TempDir(), "settings.toml")
			if err := os.WriteFile(path, []byte(form.Replace("version = 1\n"+before)), 0o666); err != nil {
				t.Fatal(err)
			}
			s := Settings{Path: path, Bindings: controls.Default()}
			err := s.Rebind(func(b *controls.Bindings) { b.BindKey(controls.Job{}, controls.KeyNamed("W")) })
			if got, _ := os.ReadFile(path); err != nil || string(got) != form.Replace("version = 1\n"+after) {
				t.Errorf("%q becomes %q (%v), want %q", before, got, err, after)
			}
		}
	}
}
