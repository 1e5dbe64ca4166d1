package web

import (
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// phone is a tab of Chromium that emulates one.
type phone struct{ *tab }

func newPhone(t *testing.T) phone {
	p := phone{newChromiumTab(t)}
	p.Resize(390, 664)
	return p
}

func (p phone) Resize(width, height int) {
	p.Check(chromedp.Do(p.DevTools(), chromedp.EmulateViewport(int64(width), int64(height), chromedp.EmulateScale(2), chromedp.EmulateMobile, chromedp.EmulateTouch)))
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
	_, err := chromedp.Call(p.DevTools(), input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points})
	p.Check(err)
}

func (p phone) placeOf(button string) point { return p.boxOf("[data-button=" + button + "]").Centre() }

// touch is touchAt for buttons of the touch pad.
func (p phone) touch(kind input.DispatchTouchEventType, buttons ...string) {
	p.Helper()
	var places []point
	for _, button := range buttons {
		places = append(places, p.placeOf(button))
	}
	p.touchAt(kind, places...)
}

func (p phone) Click(selector string) {
	p.Await("document.querySelector(%q).checkVisibility()", selector)
	p.touchAt(land, p.boxOf(selector).Centre())
	p.touchAt(lift)
}
