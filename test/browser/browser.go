//go:build !js

// Package browser works tabs of Chromium and Firefox with real keys and a real mouse, for tests and benchmarks.
// The browsers reach nothing but this machine. An error in a tab's console fails its test.
//
// A selector is CSS, or one of these, and finds only what is visible:
//
//	text=Save        the innermost element whose text is just that
//	text*=Saved at   the innermost element whose text contains that
//	label=Pencil     the element with that aria-label or title, or the control with that <label>
//	dialog >> text=OK   the second inside the first
//
// Scripts in the page can use find(selector) and findAll(selector).
package browser

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// PlainHost stands for loopback. Like a friend's address, and unlike 127.0.0.1, it is not a secure context.
const PlainHost = "friend.test"

// driver works one tab of a browser.
type driver interface {
	// navigate and reload return when the page has loaded.
	navigate(url string) error
	reload() error
	// prepare runs a script before each page's own.
	prepare(script string) error
	// evaluate returns a script's result as JSON, and waits for it if it is a promise.
	evaluate(script string) (json.RawMessage, error)
	resize(width, height int) error
	keys(strokes ...stroke) error
	mouse(at Point, buttons Buttons) error
	doubleClick(at Point) error
	wheel(at Point, right, down int) error
	// setFiles gives files to the input that an expression names.
	setFiles(input string, paths []string) error
	downloadInto(folder string) error
	screenshot() (png []byte, err error)
	// sibling opens another tab that shares this one's storage.
	sibling() (driver, error)
	toFront() error
	close() error
}

// Tab is a page with storage of its own. Its methods fail the test if they cannot do their job.
type Tab struct {
	testing.TB
	// Browser is "chromium" or "firefox".
	Browser string
	driver  driver
	log     *log
}

// log holds what a tab and its siblings have reported.
type log struct {
	sync.Mutex
	errors, requests []string
	allowed          []*regexp.Regexp
	prompts          int
}

func (l *log) update(change func()) {
	l.Lock()
	defer l.Unlock()
	change()
}

// newLog fails the test, at its end, if there are errors.
func newLog(t testing.TB) *log {
	// Chromium complains of a page that would ask before it is left, if nobody has touched the page.
	l := &log{allowed: []*regexp.Regexp{regexp.MustCompile("Blocked attempt to show a .beforeunload")}}
	t.Cleanup(func() {
		l.Lock()
		defer l.Unlock()
		for _, text := range l.errors {
			if !slices.ContainsFunc(l.allowed, func(pattern *regexp.Regexp) bool { return pattern.MatchString(text) }) {
				t.Errorf("the browser's console says: %s", text)
			}
		}
	})
	return l
}

// atExit closes the browsers, which all tabs share.
var atExit []func()

// CloseAll ends the browsers. TestMain calls it after the tests.
func CloseAll() {
	for _, finish := range atExit {
		finish()
	}
}

// Each runs a test in a new tab of each browser.
func Each(t *testing.T, test func(*Tab)) {
	t.Run("chromium", func(t *testing.T) { test(Chromium(t)) })
	t.Run("firefox", func(t *testing.T) { test(Firefox(t)) })
}

//go:embed find.js
var findScript string

func (b Tab) with(d driver, err error) *Tab {
	b.Check(err)
	b.driver = d
	b.Prepare(findScript)
	return &b
}

// Sibling opens another tab that shares this one's storage.
func (b *Tab) Sibling() *Tab { return b.with(b.driver.sibling()) }

// Check fails the test at an error.
func (b *Tab) Check(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

// Prepare runs a script before each later page's own.
func (b *Tab) Prepare(script string) { b.Check(b.driver.prepare(script)) }

// Navigate returns when the page has loaded. It answers "Leave" if the page asks.
func (b *Tab) Navigate(url string) { b.Check(b.driver.navigate(url)) }

// Reload is Navigate for the same page.
func (b *Tab) Reload() { b.Check(b.driver.reload()) }

// Resize sets the size of the page, in CSS pixels.
func (b *Tab) Resize(width, height int) { b.Check(b.driver.resize(width, height)) }

// ToFront makes this the tab that is seen.
func (b *Tab) ToFront() { b.Check(b.driver.toFront()) }

// Close closes a tab without asking its page. Its siblings and its storage stay.
func (b *Tab) Close() { b.Check(b.driver.close()) }

// AllowErrors lets the console have errors that match a regular expression.
func (b *Tab) AllowErrors(pattern string) {
	b.log.update(func() { b.log.allowed = append(b.log.allowed, regexp.MustCompile(pattern)) })
}

// Prompts returns how often a page has asked before it was left.
func (b *Tab) Prompts() (count int) {
	b.log.update(func() { count = b.log.prompts })
	return count
}

// Requests returns the addresses that Chromium's page has fetched.
func (b *Tab) Requests() (urls []string) {
	b.log.update(func() { urls = slices.Clone(b.log.requests) })
	return urls
}

// Evaluate returns the value of a script, which is formatted as by fmt.Sprintf. It waits for a promise.
func Evaluate[T any](b *Tab, format string, args ...any) (result T) {
	b.Helper()
	text, err := b.driver.evaluate(fmt.Sprintf(format, args...))
	b.Check(err)
	b.Check(json.Unmarshal(text, &result))
	return result
}

// Do runs a script for its effect.
func (b *Tab) Do(format string, args ...any) {
	b.Helper()
	Evaluate[bool](b, format+"; true", args...)
}

// Until waits until a check returns no error, and fails the test with the last one if that takes a minute.
func (b *Tab) Until(check func() error) {
	b.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
		err := check()
		if err == nil {
			return
		}
		if time.Now().After(deadline) {
			b.Photograph("failed")
			b.Fatalf("%v; the page says %q", err, b.Text())
		}
	}
}

// Await waits until an expression, which may use await, is true. It may fail meanwhile, as it does while a page loads.
func (b *Tab) Await(format string, args ...any) {
	b.Helper()
	expression := fmt.Sprintf(format, args...)
	b.Until(func() error {
		if result, err := b.driver.evaluate("(async () => Boolean(" + expression + "))()"); string(result) != "true" {
			return fmt.Errorf("%s stays false (%v)", expression, err)
		}
		return nil
	})
}

// Text returns all the words that the page shows.
func (b *Tab) Text() string { return Evaluate[string](b, "document.body.innerText") }

// AwaitText waits until the page shows these words.
func (b *Tab) AwaitText(text string) {
	b.Helper()
	b.Await("document.body.innerText.includes(%q)", text)
}

// AwaitShown waits until a selector finds something.
func (b *Tab) AwaitShown(selector string) {
	b.Helper()
	b.Await("find(%q)", selector)
}

// AwaitGone waits until a selector finds nothing.
func (b *Tab) AwaitGone(selector string) {
	b.Helper()
	b.Await("!find(%q)", selector)
}

// TextOf waits for an element, and returns its text, or a field's value.
func (b *Tab) TextOf(selector string) string {
	b.Helper()
	b.AwaitShown(selector)
	return Evaluate[string](b, `(e => e.matches("input, textarea, select") ? e.value : e.innerText)(find(%q))`, selector)
}

// Screenshot returns the page as a PNG file.
func (b *Tab) Screenshot() []byte {
	picture, err := b.driver.screenshot()
	b.Check(err)
	return picture
}

// Photograph writes a screenshot into the folder that SCREENSHOTS names, if it is set.
func (b *Tab) Photograph(name string) {
	if folder := os.Getenv("SCREENSHOTS"); folder != "" {
		name += strings.TrimSuffix("-"+b.Browser, "-chromium")
		b.Check(errors.Join(os.MkdirAll(folder, 0o777), os.WriteFile(filepath.Join(folder, name+".png"), b.Screenshot(), 0o666)))
	}
}
