package web

import (
	"testing"

	"kocka/test/browser"
)

// tab is a browser's tab that shows the player.
type tab struct{ *browser.Tab }

type (
	point = browser.Point
	box   = browser.Box
)

// inBrowsers runs a test in a new tab of each browser.
func inBrowsers(t *testing.T, test func(b *tab)) {
	browser.Each(t, func(b *browser.Tab) { test(newTab(b)) })
}

func newChromiumTab(t *testing.T) *tab { return newTab(browser.Chromium(t)) }

func newTab(b *browser.Tab) *tab {
	b.Resize(680, 420) // a large window is slow to draw without a graphics card
	// A message goes away by itself, which a test on a busy machine must not miss.
	b.Prepare(`said = ""; element = (id) => document.getElementById(id);
		new MutationObserver(() => said.endsWith(element("message")?.textContent) || (said += element("message")?.textContent)).observe(document, {childList: true, subtree: true})`)
	return &tab{b}
}

func (b *tab) sibling() *tab { return newTab(b.Sibling()) }

// play opens an exported page, and waits for its console.
func (b *tab) play(path string) {
	b.Helper()
	b.Navigate("file://" + path)
	b.Await("kocka.frame() !== null")
}

func evaluate[T any](b *tab, format string, args ...any) T {
	b.Helper()
	return browser.Evaluate[T](b.Tab, format, args...)
}

func (b *tab) awaitText(text string) {
	b.Helper()
	b.Await("(document.body.innerText + said).includes(%q)", text)
}

// boxOf also measures an element that is hidden.
func (b *tab) boxOf(selector string) box {
	b.Helper()
	return evaluate[box](b, "document.querySelector(%q).getBoundingClientRect().toJSON()", selector)
}

func overlap(a, b box) bool {
	return min(a.Right, b.Right)-max(a.Left, b.Left) > 1 && min(a.Bottom, b.Bottom)-max(a.Top, b.Top) > 1
}
