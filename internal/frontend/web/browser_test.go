package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"kocka/test/harness"
	"kocka/test/nettest"
)

// These tests drive a real kocka and a real Chromium, which they share.

var (
	scratch      string
	closeBrowser = func() {}
)

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "kocka-web-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(scratch)
	m.Run()
	closeBrowser()
}

// buildKocka builds what `make` does, but leaves the source folder as it is.
var buildKocka = sync.OnceValues(func() (string, error) {
	built, err := filepath.Abs("built")
	overlay, _ := json.Marshal(map[string]map[string]string{"Replace": {
		filepath.Join(built, "engine.wasm.gz"): filepath.Join(scratch, "engine.wasm.gz"),
		filepath.Join(built, "wasm_exec.js"):   filepath.Join(scratch, "wasm_exec.js"),
	}})
	overlayFile, program := filepath.Join(scratch, "overlay.json"), filepath.Join(scratch, "kocka")
	if err = errors.Join(err, os.WriteFile(overlayFile, overlay, 0o666)); err != nil {
		return "", err
	}
	for _, command := range []*exec.Cmd{
		exec.Command("../../../scripts/build-engine", scratch),
		exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-overlay", overlayFile, "-o", program, "kocka/cmd/kocka"),
	} {
		if output, err := command.CombinedOutput(); err != nil {
			return "", fmt.Errorf("%v: %w\n%s", command, err, output)
		}
	}
	return program, nil
})

func kocka(t *testing.T) string {
	harness.DependOnSources(t)
	program, err := buildKocka()
	if err != nil {
		t.Fatal(err)
	}
	return program
}

// export returns the path of the page that `kocka export` writes with these arguments.
func export(t *testing.T, args ...string) string {
	t.Helper()
	p := nettest.Start(t, kocka(t), append([]string{"export", "-o", "game.html"}, args...)...)
	p.Finish(0)
	return filepath.Join(p.Dir, "game.html")
}

// plainHost stands for loopback. Like a friend's address, and unlike 127.0.0.1, it is not a secure context.
const plainHost = "friend.test"

var startBrowser = sync.OnceValues(func() (context.Context, error) {
	path, err := exec.LookPath("chromium")
	if err != nil {
		return nil, err
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.StartTimeout(time.Minute), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("mute-audio", true), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP "+plainHost+" 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	browser, _ := chromedp.NewContext(allocator)
	closeBrowser = func() {
		chromedp.Cancel(browser)
		release()
	}
	return browser, chromedp.Do(browser)
})

// tab is a page with storage of its own. An error in its console fails the test.
type tab struct {
	*testing.T
	ctx      context.Context
	requests nettest.Text
}

func newTab(t *testing.T) *tab {
	harness.Need(t, "chromium")
	browser, err := startBrowser()
	if err != nil {
		t.Fatal(err)
	}
	b := &tab{T: t}
	ctx, cancel := chromedp.NewContext(browser, chromedp.WithNewBrowserContext())
	b.ctx = ctx
	b.check(chromedp.Listen(ctx, func(event any) {
		if sent, ok := event.(*network.EventRequestWillBeSent); ok && !strings.HasPrefix(sent.Request.URL, "data:") {
			fmt.Fprintln(&b.requests, sent.Request.URL)
		}
	}))
	var reading sync.WaitGroup
	messages := chromedp.Console(ctx)
	reading.Go(func() {
		for message, err := range messages {
			if err == nil && (message.IsException() || message.Type == chromedp.ConsoleError) {
				t.Errorf("the browser's console says: %v", message)
			}
		}
	})
	t.Cleanup(func() {
		cancel()
		reading.Wait()
	})
	// A message goes away by itself, which a test on a busy machine must not miss.
	b.prepare(`said = ""; new MutationObserver(() => said += document.getElementById("message")?.textContent).observe(document, {childList: true, subtree: true})`)
	return b
}

func (b *tab) check(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	b.check(chromedp.Do(b.ctx, actions...))
}

// prepare runs a script before each page's own.
func (b *tab) prepare(script string) {
	_, err := chromedp.Call(b.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
	b.check(err)
}

// play opens an exported page, and waits for its console.
func (b *tab) play(path string) {
	b.Helper()
	b.do(chromedp.Navigate("file://" + path))
	b.await("kocka.frame() !== null")
}

func evaluate[T any](b *tab, format string, args ...any) T {
	b.Helper()
	result, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](fmt.Sprintf(format, args...), chromedp.EvalAwaitPromise))
	b.check(err)
	return result
}

func (b *tab) run(format string, args ...any) {
	b.Helper()
	evaluate[chromedp.Void](b, format, args...)
}

// await waits until an expression is true.
func (b *tab) await(format string, args ...any) {
	b.Helper()
	for deadline := time.Now().Add(time.Minute); !evaluate[bool](b, "Boolean("+format+")", args...); time.Sleep(15 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.Fatalf("%s stays false; the page says %q", fmt.Sprintf(format, args...), evaluate[string](b, "document.body.innerText"))
		}
	}
}

func (b *tab) awaitText(text string) {
	b.Helper()
	b.await("(document.body.innerText + said).includes(%q)", text)
}

func (b *tab) key(kind input.DispatchKeyEventType, code string) {
	b.Helper()
	// Every key types "?", as only its position may count.
	_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Code: code, Key: "?"})
	b.check(err)
}

func (b *tab) down(code string) { b.key(input.DispatchKeyEventTypeKeyDown, code) }
func (b *tab) up(code string)   { b.key(input.DispatchKeyEventTypeKeyUp, code) }

func (b *tab) tap(codes ...string) {
	for _, code := range codes {
		b.down(code)
		b.up(code)
	}
}

// photograph writes a screenshot into the folder that SCREENSHOTS names, if it is set.
func (b *tab) photograph(name string) {
	if folder := os.Getenv("SCREENSHOTS"); folder != "" {
		picture, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
		b.check(errors.Join(err, os.WriteFile(filepath.Join(folder, name+".png"), picture, 0o666)))
	}
}
