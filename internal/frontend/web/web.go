// Package web makes the web player: one page that holds the console as
// WebAssembly (see engine), its script (see page), and perhaps a cartridge.
package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/ascii85"
	"encoding/base64"
	"errors"
	"fmt"
	"html/template"
	"image/png"
	"io/fs"
	"strings"

	"kocka/internal/frontend/player"
	"kocka/internal/frontend/player/controls"
	"kocka/internal/frontend/web/blank"
)

//go:embed all:built
var built embed.FS

//go:embed page/*.html page/*.css
var sources embed.FS

// ErrNotBuilt comes from a program that was built without `make web`.
var ErrNotBuilt = errors.New("this kocka was built without the web player; " +
	"run `make` in its source folder (or `make web` before `go build`) to get one that has it")

// config is what the page's scripts are told. Package blank replaces its last field.
type config struct {
	Engine   string                   `json:"engine"`
	Controls controls.BrowserBindings `json:"controls"`
	Game     string                   `json:"game"`
}

// Blank returns the player's page, for [blank.Game.Fill].
func Blank() ([]byte, error) { return render(built, false) }

// render makes a blank page. Only one that joins an online game may use the network.
func render(engine fs.FS, joins bool) ([]byte, error) {
	glue, noGlue := fs.ReadFile(engine, "built/wasm_exec.js")
	bundle, noBundle := fs.ReadFile(engine, "built/page.js")
	wasm, noWasm := fs.ReadFile(engine, "built/engine.wasm.gz")
	if errors.Join(noGlue, noBundle, noWasm) != nil {
		return nil, ErrNotBuilt
	}
	c := config{base85(wasm), controls.ForBrowser(), blank.GameMark}
	script := string(glue) + "\n" + string(bundle)
	style := source("page.css") + source("touch.css") + source("runs.css")
	policy := fmt.Sprintf("default-src 'none'; script-src %s 'wasm-unsafe-eval'; style-src %s; img-src data:; base-uri 'none'; form-action 'none'", hash(script), hash(style))
	if joins {
		policy += "; connect-src 'self'"
	}
	var page bytes.Buffer
	err := template.Must(template.ParseFS(sources, "page/page.html")).Execute(&page, struct {
		Title, Policy string
		Icon          template.URL
		Style         template.CSS
		Script        template.JS
		Config        config
	}{blank.TitleMark, policy, icon(), template.CSS(style), template.JS(script), c})
	return page.Bytes(), err
}

// safeDigits replaces what JSON in a page would escape with characters that Ascii85 does not use.
var safeDigits = strings.NewReplacer(`"`, "v", "&", "w", "<", "x", ">", "y", `\`, "{", "z", "!!!!!")

// base85 takes 6% less room than base64, and the engine is most of the page. page/base85.ts reads it.
func base85(data []byte) string {
	text := make([]byte, ascii85.MaxEncodedLen(len(data)))
	return safeDigits.Replace(string(text[:ascii85.Encode(text, data)]))
}

func source(name string) string {
	text, _ := sources.ReadFile("page/" + name) // the browser tests would miss one
	// A browser hashes the text after it has dropped the CRs that a checkout on Windows may add.
	return string(bytes.ReplaceAll(text, []byte("\r"), nil))
}

// hash returns the form in which a content security policy allows an inline text.
func hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// icon is inline, or a browser would ask for one.
func icon() template.URL {
	var file bytes.Buffer
	_ = png.Encode(&file, player.Icon(32)) // writing to memory cannot fail
	return template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(file.Bytes()))
}
