package web

import (
	"fmt"
	"strings"
	"testing"

	"kocka/test/nettest"
	"kocka/vm"
)

// size is a window's, with the least width that the picture must have in it.
type size struct{ width, height, picture int }

// expectLayout checks that the picture is large, and that nothing is small, faint, cut off or covered.
func (b *tab) expectLayout(s size, name string) {
	b.Helper()
	b.Await(`innerWidth === %d && (({width, right, bottom}) => width >= %d && right < innerWidth + 1 && bottom < element("stage").getBoundingClientRect().bottom + 1)(element("screen").getBoundingClientRect())`,
		s.width, s.picture)
	b.Photograph(fmt.Sprintf("%s-%dx%d", name, s.width, s.height))
	type part struct {
		box
		Name, Opacity string
	}
	parts := evaluate[[]part](b, `[...document.querySelectorAll("#screen, .cluster, .shoulder, #middle > *, #bar button")].filter((part) => part.checkVisibility({visibilityProperty: true}))
		.map((part) => ({name: part.id || part.innerText, opacity: getComputedStyle(part).opacity, ...part.getBoundingClientRect().toJSON()}))`)
	for i, p := range parts {
		if p.Opacity != "1" || p.Bottom-p.Top < 32 || p.Left < 0 || p.Top < 0 || p.Right > float64(s.width+1) || p.Bottom > float64(s.height+1) {
			b.Errorf("in %v, this is faint, small or cut off: %+v", s, p)
		}
		for _, other := range parts[:i] {
			if overlap(p.box, other.box) {
				b.Errorf("in %v, %s covers %s", s, p.Name, other.Name)
			}
		}
	}
}

func TestLayouts(t *testing.T) {
	t.Parallel()
	path := export(t, "tetris", "--arg", "marathon")
	inBrowsers(t, func(b *tab) {
		b.play(path)
		for _, s := range []size{{1280, 720, 960}, {1400, 800, 1280}, {500, 400, 320}} {
			b.Resize(s.width, s.height)
			b.Do(`element("message").textContent = "X is button A, Z is button B, Enter is button START, F1 lists the keys"`)
			b.expectLayout(s, "tetris")
			if overlap(b.boxOf("#message"), b.boxOf("#screen")) {
				b.Errorf("in %v, the greeting covers the picture", s)
			}
		}
	})
	p := newPhone(t)
	p.play(path)
	for _, s := range []size{{390, 664, 390}, {320, 520, 320}, {844, 340, 510}, {568, 300, 320}, {820, 1100, 820}} {
		p.Resize(s.width, s.height)
		p.expectLayout(s, "tetris")
	}
}

func TestAnEndingLeavesThePictureInSight(t *testing.T) {
	t.Parallel()
	script := []vm.Pads{{}, bothSelect}
	_, recording := nettest.Files(t, nettest.PlayAlone(duel, vm.Boot{}, script, nil))
	path := export(t, "--replay", recording)
	inBrowsers(t, func(b *tab) {
		b.Resize(1280, 720)
		b.play(path)
		b.awaitText("halted with status 7")
		b.expectLayout(size{1280, 720, 960}, "halt")
		if overlap(b.boxOf("#panel .card"), b.boxOf("#screen")) {
			b.Error("the panel covers the picture")
		}
		b.Click("#panel-close")
		if strings.Contains(b.Text(), "halted") {
			b.Error("the panel is still there")
		}
		b.Click("#restart")
		b.awaitText("halted with status 7")
	})
}
