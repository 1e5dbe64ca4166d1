package shell

import (
	"bytes"
	"fmt"
	"image/png"
	"slices"
	"strings"

	"kocka/cart"
	"kocka/internal/debug/graphics"
	"kocka/vm/isa"
)

func viewNames() []string {
	names := []string{"source", "code"}
	for _, kind := range graphics.Kinds {
		names = append(names, string(kind))
	}
	return names
}

// NextView returns the command that shows the view after the present one.
func (f Focus) NextView() string {
	names, present := viewNames(), string(f.Picture.Kind)
	if present == "" {
		present = map[bool]string{false: "source", true: "code"}[f.Code]
	}
	return "view " + names[(slices.Index(names, present)+1)%len(names)]
}

func (sh *Shell) view(r request) error {
	word, rest := cutWord(r.args)
	name, err := choose("view", word, viewNames())
	if err != nil {
		return err
	} else if name == "source" || name == "code" {
		return sh.viewText(name == "code")
	}
	view := graphics.View{Kind: graphics.Kind(name)}
	if word, after := cutWord(rest); isNumber(word) {
		palette, err := sh.number(word, "the palette", 0, isa.NumPalettes-1)
		if err != nil {
			return err
		}
		view.Palette, rest = int(palette), after
	}
	switch {
	case rest != "":
		return sh.writePicture(view, rest)
	case sh.Panes:
		sh.Focus.Picture = view
	default:
		sh.say("%s", strings.Join(view.Text(sh.Machine), "\n"))
	}
	return nil
}

func (sh *Shell) viewText(code bool) error {
	sh.Focus.Picture, sh.Focus.Code, sh.Focus.Line, sh.listed = graphics.View{}, code, cart.Pos{}, cart.Pos{}
	switch {
	case sh.Panes:
		return nil
	case code:
		return sh.disassemble(request{})
	}
	return sh.list(request{})
}

func (sh *Shell) writePicture(view graphics.View, path string) error {
	if !strings.HasSuffix(strings.ToLower(path), ".png") {
		return fmt.Errorf("a picture's file ends in .png, and %.200s does not", path)
	}
	var file bytes.Buffer
	if err := png.Encode(&file, view.Image(sh.Machine, graphics.FileWidth)); err != nil {
		return err
	} else if err := sh.WriteFile(path, file.Bytes()); err != nil {
		return err
	}
	sh.say("Wrote %s: %s.", path, view.Legend())
	return nil
}
