package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// plainHost stands for loopback. Like a friend's address, and unlike 127.0.0.1, it is not a secure context.
const plainHost = "friend.test"

// driver works one tab of a browser, and fails its test at an error in the tab's console.
type driver interface {
	// navigate and reload return when the page has loaded.
	navigate(url string) error
	reload() error
	// prepare runs a script before each page's own.
	prepare(script string) error
	// evaluate returns a script's result as JSON, and waits for it if it is a promise.
	evaluate(script string) (json.RawMessage, error)
	resize(width, height int) error
	key(code string, down bool) error
	// mouse moves the mouse, and then holds just these buttons, which are bits as in MouseEvent.buttons.
	mouse(at point, buttons int) error
	screenshot() (png []byte, err error)
	// sibling opens another tab that shares this one's storage.
	sibling() (driver, error)
	toFront() error
}

// point is in CSS pixels from the window's corner.
type point struct{ X, Y float64 }

// tab is a page with storage of its own.
type tab struct {
	*testing.T
	driver driver
}

// inBrowsers runs a test in a new tab of each browser.
func inBrowsers(t *testing.T, test func(b *tab)) {
	t.Run("chromium", func(t *testing.T) { test(newChromiumTab(t)) })
	t.Run("firefox", func(t *testing.T) { test(newFirefoxTab(t)) })
}

func newTab(t *testing.T, d driver, err error) *tab {
	b := &tab{t, d}
	b.check(err)
	b.resize(680, 420) // a large window is slow to draw without a graphics card
	// A message goes away by itself, which a test on a busy machine must not miss.
	b.prepare(`said = ""; element = (id) => document.getElementById(id);
		new MutationObserver(() => said.endsWith(element("message")?.textContent) || (said += element("message")?.textContent)).observe(document, {childList: true, subtree: true})`)
	return b
}

func (b *tab) sibling() *tab {
	d, err := b.driver.sibling()
	return newTab(b.T, d, err)
}

func (b *tab) check(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b *tab) prepare(script string)    { b.check(b.driver.prepare(script)) }
func (b *tab) navigate(url string)      { b.check(b.driver.navigate(url)) }
func (b *tab) resize(width, height int) { b.check(b.driver.resize(width, height)) }

// play opens an exported page, and waits for its console.
func (b *tab) play(path string) {
	b.Helper()
	b.navigate("file://" + path)
	b.await("kocka.frame() !== null")
}

func evaluate[T any](b *tab, format string, args ...any) (result T) {
	b.Helper()
	text, err := b.driver.evaluate(fmt.Sprintf(format, args...))
	b.check(err)
	b.check(json.Unmarshal(text, &result))
	return result
}

func (b *tab) run(format string, args ...any) {
	b.Helper()
	evaluate[bool](b, format+"; true", args...)
}

// await waits until an expression is true. It may fail meanwhile, as it does while a page loads.
func (b *tab) await(format string, args ...any) {
	b.Helper()
	expression := fmt.Sprintf(format, args...)
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
		result, err := b.driver.evaluate("Boolean(" + expression + ")")
		if string(result) == "true" {
			return
		}
		if time.Now().After(deadline) {
			b.Fatalf("%s stays false (%v); the page says %q", expression, err, b.text())
		}
	}
}

// text returns all the words that the page shows.
func (b *tab) text() string { return evaluate[string](b, "document.body.innerText") }

func (b *tab) awaitText(text string) {
	b.Helper()
	b.await("(document.body.innerText + said).includes(%q)", text)
}

func (b *tab) down(code string) { b.check(b.driver.key(code, true)) }
func (b *tab) up(code string)   { b.check(b.driver.key(code, false)) }

func (b *tab) tap(codes ...string) {
	for _, code := range codes {
		b.down(code)
		b.up(code)
	}
}

// box is where an element lies, in CSS pixels.
type box struct{ Left, Top, Right, Bottom float64 }

func (b *tab) boxOf(selector string) box {
	b.Helper()
	return evaluate[box](b, "document.querySelector(%q).getBoundingClientRect().toJSON()", selector)
}

func (b box) centre() point { return point{(b.Left + b.Right) / 2, (b.Top + b.Bottom) / 2} }

func (b box) overlaps(other box) bool {
	return min(b.Right, other.Right)-max(b.Left, other.Left) > 1 && min(b.Bottom, other.Bottom)-max(b.Top, other.Top) > 1
}

func (b *tab) click(selector string) {
	b.Helper()
	b.await("document.querySelector(%q).checkVisibility()", selector)
	b.run(`document.querySelector(%q).scrollIntoView({block: "nearest"})`, selector)
	at := b.boxOf(selector).centre()
	b.check(errors.Join(b.driver.mouse(at, 1), b.driver.mouse(at, 0)))
}

// photograph writes a screenshot into the folder that SCREENSHOTS names, if it is set.
func (b *tab) photograph(name string) {
	if folder := os.Getenv("SCREENSHOTS"); folder != "" {
		if _, ok := b.driver.(*firefoxTab); ok {
			name += "-firefox"
		}
		picture, err := b.driver.screenshot()
		b.check(errors.Join(err, os.WriteFile(filepath.Join(folder, name+".png"), picture, 0o666)))
	}
}

// specialKeys has, for the keys that are no letters, KeyboardEvent.key, the key's number on Windows, and WebDriver's character.
var specialKeys = map[string]struct {
	key       string
	number    int64
	webDriver string
}{
	"Enter": {"Enter", 13, "\ue006"}, "Escape": {"Escape", 27, "\ue00c"}, "Space": {" ", 32, " "}, "Backspace": {"Backspace", 8, "\ue003"},
	"ArrowLeft": {"ArrowLeft", 37, "\ue012"}, "ArrowUp": {"ArrowUp", 38, "\ue013"},
	"ArrowRight": {"ArrowRight", 39, "\ue014"}, "ArrowDown": {"ArrowDown", 40, "\ue015"},
	"F1": {"F1", 112, "\ue031"}, "F4": {"F4", 115, "\ue034"},
}
