//go:build !js

package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf8"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"kocka/test/harness"
)

// ChromiumOptions start a Chromium that is silent, and reaches nothing but this machine.
func ChromiumOptions() []chromedp.ExecAllocatorOption {
	return append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath("chromium"), chromedp.DisableGPU,
		chromedp.StartTimeout(time.Minute), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("mute-audio", true), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP "+PlainHost+" 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
}

var startChromium = sync.OnceValues(func() (context.Context, error) {
	allocator, release := chromedp.NewExecAllocator(context.Background(), ChromiumOptions()...)
	browser, _ := chromedp.NewContext(allocator)
	atExit = append(atExit, func() { chromedp.Cancel(browser) }, release)
	return browser, chromedp.Do(browser)
})

// chromiumTab is a [driver] that speaks the DevTools protocol.
type chromiumTab struct {
	t       testing.TB
	ctx     context.Context
	log     *log
	buttons Buttons
	// modifiers has the protocol's bit for each that is held.
	modifiers int64
}

// Chromium opens a tab with empty storage.
func Chromium(t testing.TB) *Tab {
	harness.Need(t, "chromium")
	browser, err := startChromium()
	if err != nil {
		t.Fatal(err)
	}
	b := Tab{TB: t, Browser: "chromium", log: newLog(t)}
	return b.with(openChromiumTab(t, b.log, browser, chromedp.WithNewBrowserContext()))
}

// DevTools returns the context in which package chromedp works a tab of Chromium.
func (b *Tab) DevTools() context.Context { return b.driver.(*chromiumTab).ctx }

func openChromiumTab(t testing.TB, l *log, parent context.Context, options ...chromedp.ContextOption) (driver, error) {
	ctx, cancel := chromedp.NewContext(parent, options...)
	var reading sync.WaitGroup
	t.Cleanup(func() {
		cancel()
		reading.Wait()
	})
	err := chromedp.Listen(ctx, func(event any) {
		switch event := event.(type) {
		case *network.EventRequestWillBeSent:
			if !strings.HasPrefix(event.Request.URL, "data:") {
				l.update(func() { l.requests = append(l.requests, event.Request.URL) })
			}
		case *page.EventJavascriptDialogOpening:
			l.update(func() { l.prompts++ })
			go chromedp.Call(ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true})
		}
	})
	messages := chromedp.Console(ctx)
	reading.Go(func() {
		for message, err := range messages {
			if err == nil && (message.IsException() || message.Type == chromedp.ConsoleError) {
				l.update(func() { l.errors = append(l.errors, fmt.Sprint(message)) })
			}
		}
	})
	return &chromiumTab{t: t, ctx: ctx, log: l}, err
}

func (c *chromiumTab) sibling() (driver, error)  { return openChromiumTab(c.t, c.log, c.ctx) }
func (c *chromiumTab) navigate(url string) error { return chromedp.Do(c.ctx, chromedp.Navigate(url)) }
func (c *chromiumTab) reload() error             { return chromedp.Do(c.ctx, chromedp.Reload()) }

func (c *chromiumTab) toFront() error {
	_, err := chromedp.Call(c.ctx, page.BringToFront, struct{}{})
	return err
}

func (c *chromiumTab) prepare(script string) error {
	_, err := chromedp.Call(c.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
	return err
}

func (c *chromiumTab) evaluate(script string) (json.RawMessage, error) {
	return chromedp.Run(c.ctx, chromedp.Evaluate[json.RawMessage](script, chromedp.EvalAwaitPromise))
}

func (c *chromiumTab) resize(width, height int) error {
	return chromedp.Do(c.ctx, chromedp.EmulateViewport(int64(width), int64(height)))
}

func (c *chromiumTab) screenshot() ([]byte, error) {
	return chromedp.Run(c.ctx, chromedp.CaptureScreenshot())
}

func (c *chromiumTab) close() error {
	_, err := chromedp.Call(c.ctx, page.Close, struct{}{})
	return err
}

const altBit, controlBit, shiftBit = 1, 2, 8

var modifierBits = map[string]int64{"Alt": altBit, "Control": controlBit, "Shift": shiftBit}

func (c *chromiumTab) keys(strokes ...stroke) error {
	for _, s := range strokes {
		event := input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyUp, Code: s.code, Key: s.name, WindowsVirtualKeyCode: s.number}
		if c.modifiers&shiftBit != 0 {
			event.Key = s.shifted
		}
		c.modifiers &^= modifierBits[s.name]
		if s.down {
			event.Type = input.DispatchKeyEventTypeKeyDown
			c.modifiers |= modifierBits[s.name]
			if text := strings.Replace(event.Key, "Enter", "\r", 1); utf8.RuneCountInString(text) == 1 && c.modifiers&^shiftBit == 0 {
				event.Text = text
			}
		}
		event.Modifiers = c.modifiers
		if _, err := chromedp.Call(c.ctx, input.DispatchKeyEvent, event); err != nil {
			return err
		}
	}
	return nil
}

func (c *chromiumTab) sendMouse(at Point, event input.DispatchMouseEventParams) error {
	event.X, event.Y, event.Buttons, event.Modifiers = at.X, at.Y, int64(c.buttons), c.modifiers
	_, err := chromedp.Call(c.ctx, input.DispatchMouseEvent, event)
	return err
}

func (c *chromiumTab) mouse(at Point, buttons Buttons) error { return c.press(at, buttons, 1) }

func (c *chromiumTab) doubleClick(at Point) error {
	return errors.Join(c.press(at, Left, 1), c.press(at, 0, 1), c.press(at, Left, 2), c.press(at, 0, 2))
}

func (c *chromiumTab) press(at Point, buttons Buttons, clicks int64) error {
	held := []input.MouseButton{"none", "left", "right", "left", "middle", "left", "right", "left"}[c.buttons]
	err := c.sendMouse(at, input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseMoved, Button: held})
	for bit, button := range []input.MouseButton{"left", "right", "middle"} {
		if (buttons^c.buttons)>>bit&1 == 0 {
			continue
		}
		c.buttons ^= 1 << bit
		kind := input.DispatchMouseEventTypeMouseReleased
		if buttons>>bit&1 != 0 {
			kind = input.DispatchMouseEventTypeMousePressed
		}
		err = cmp.Or(err, c.sendMouse(at, input.DispatchMouseEventParams{Type: kind, Button: button, ClickCount: clicks}))
	}
	return err
}

func (c *chromiumTab) wheel(at Point, right, down int) error {
	// The protocol wants both deltas, and package input leaves out a zero.
	const almostZero = 1e-9
	return c.sendMouse(at, input.DispatchMouseEventParams{
		Type: input.DispatchMouseEventTypeMouseWheel, DeltaX: cmp.Or(float64(right), almostZero), DeltaY: cmp.Or(float64(down), almostZero),
	})
}

func (c *chromiumTab) setFiles(element string, paths []string) error {
	found, err := chromedp.Call(c.ctx, runtime.Evaluate, runtime.EvaluateParams{Expression: element})
	if err == nil {
		_, err = chromedp.Call(c.ctx, dom.SetFileInputFiles, dom.SetFileInputFilesParams{Files: paths, ObjectID: found.Result.ObjectID})
	}
	return err
}

func (c *chromiumTab) downloadInto(folder string) error {
	_, err := chromedp.CallBrowser(c.ctx, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{
		Behavior: "allow", DownloadPath: folder, BrowserContextID: chromedp.FromContext(c.ctx).BrowserContextID,
	})
	return err
}
