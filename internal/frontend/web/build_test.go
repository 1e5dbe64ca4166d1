package web

import (
	"path/filepath"
	"testing"

	"kocka/test/browser"
	"kocka/test/fullbuild"
	"kocka/test/nettest"
)

// These tests drive a real kocka and real browsers, which they share.

func TestMain(m *testing.M) {
	m.Run()
	browser.CloseAll()
}

func kocka(t testing.TB) string { return fullbuild.WithPlayer(t) }

// export returns the path of the page that `kocka export` writes with these arguments.
func export(t testing.TB, args ...string) string {
	t.Helper()
	p := nettest.Start(t, kocka(t), append([]string{"export", "-o", "game.html"}, args...)...)
	p.Finish(0)
	return filepath.Join(p.Dir, "game.html")
}
