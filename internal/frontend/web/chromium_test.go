package web

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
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

var startChromium = sync.OnceValues(func() (context.Context, error) {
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
	atExit = append(atExit, func() { chromedp.Cancel(browser) }, release)
	return browser, chromedp.Do(browser)
})

// chromiumTab is a [driver] that speaks the DevTools protocol.
type chromiumTab struct {
	t        *testing.T
	ctx      context.Context
	requests nettest.Text
	buttons  int
}

func newChromiumTab(t *testing.T) *tab {
	harness.Need(t, "chromium")
	browser, err := startChromium()
	if err != nil {
		t.Fatal(err)
	}
	d, err := openChromiumTab(t, browser, chromedp.WithNewBrowserContext())
	return newTab(t, d, err)
}

func openChromiumTab(t *testing.T, parent context.Context, options ...chromedp.ContextOption) (driver, error) {
	ctx, cancel := chromedp.NewContext(parent, options...)
	c := &chromiumTab{t: t, ctx: ctx}
	var reading sync.WaitGroup
	t.Cleanup(func() {
		cancel()
		reading.Wait()
	})
	err := chromedp.Listen(ctx, func(event any) {
		if sent, ok := event.(*network.EventRequestWillBeSent); ok && !strings.HasPrefix(sent.Request.URL, "data:") {
			fmt.Fprintln(&c.requests, sent.Request.URL)
		}
	})
	messages := chromedp.Console(ctx)
	reading.Go(func() {
		for message, err := range messages {
			if err == nil && (message.IsException() || message.Type == chromedp.ConsoleError) {
				t.Errorf("the browser's console says: %v", message)
			}
		}
	})
	return c, err
}

func (c *chromiumTab) sibling() (driver, error)  { return openChromiumTab(c.t, c.ctx) }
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

func (c *chromiumTab) key(code string, down bool) error {
	special := specialKeys[code]
	event := input.DispatchKeyEventParams{
		Type: input.DispatchKeyEventTypeKeyUp, Code: code, WindowsVirtualKeyCode: special.number,
		Key: cmp.Or(special.key, strings.ToLower(strings.TrimPrefix(code, "Key"))),
	}
	if down {
		event.Type = input.DispatchKeyEventTypeKeyDown
	}
	_, err := chromedp.Call(c.ctx, input.DispatchKeyEvent, event)
	return err
}

func (c *chromiumTab) mouse(at point, buttons int) (err error) {
	send := func(kind input.DispatchMouseEventType, button input.MouseButton) {
		_, failure := chromedp.Call(c.ctx, input.DispatchMouseEvent, input.DispatchMouseEventParams{
			Type: kind, X: at.X, Y: at.Y, Button: button, Buttons: int64(c.buttons), ClickCount: 1,
		})
		err = cmp.Or(err, failure)
	}
	send(input.DispatchMouseEventTypeMouseMoved, []input.MouseButton{"none", "left", "right", "left"}[c.buttons&3])
	for bit, button := range []input.MouseButton{"left", "right", "middle"} {
		if (buttons^c.buttons)>>bit&1 == 0 {
			continue
		}
		c.buttons ^= 1 << bit
		if buttons>>bit&1 != 0 {
			send(input.DispatchMouseEventTypeMousePressed, button)
		} else {
			send(input.DispatchMouseEventTypeMouseReleased, button)
		}
	}
	return err
}

// phone is a tab of Chromium that emulates one.
type phone struct {
	*tab
	ctx context.Context
}

func newPhone(t *testing.T) phone {
	b := newChromiumTab(t)
	p := phone{b, b.driver.(*chromiumTab).ctx}
	p.resize(390, 664)
	return p
}

func (p phone) resize(width, height int) {
	p.check(chromedp.Do(p.ctx, chromedp.EmulateViewport(int64(width), int64(height), chromedp.EmulateScale(2), chromedp.EmulateMobile, chromedp.EmulateTouch)))
}

const (
	land  = input.DispatchTouchEventTypeTouchStart
	slide = input.DispatchTouchEventTypeTouchMove
	lift  = input.DispatchTouchEventTypeTouchEnd
)

// touchAt lands, slides or lifts a finger at each place. To lift none is to lift all.
func (p phone) touchAt(kind input.DispatchTouchEventType, places ...point) {
	p.Helper()
	points := []*input.TouchPoint{}
	for finger, at := range places {
		points = append(points, &input.TouchPoint{X: at.X, Y: at.Y, ID: new(float64(finger))})
	}
	_, err := chromedp.Call(p.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points})
	p.check(err)
}

func (p phone) placeOf(button string) point { return p.boxOf("[data-button=" + button + "]").centre() }

// touch is touchAt for buttons of the touch pad.
func (p phone) touch(kind input.DispatchTouchEventType, buttons ...string) {
	p.Helper()
	var places []point
	for _, button := range buttons {
		places = append(places, p.placeOf(button))
	}
	p.touchAt(kind, places...)
}

func (p phone) click(selector string) {
	p.await("document.querySelector(%q).checkVisibility()", selector)
	p.touchAt(land, p.boxOf(selector).centre())
	p.touchAt(lift)
}
