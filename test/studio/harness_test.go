package studio

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"kocka/internal/toolchain/starter"
	"kocka/test/browser"
	"kocka/test/fullbuild"
	"kocka/test/harness"
	"kocka/test/nettest"
)

func TestMain(m *testing.M) {
	m.Run()
	browser.CloseAll()
}

// files holds a project's files, by their paths.
type files map[string]string

// starterFiles returns the game that `kocka new` makes.
func starterFiles() files {
	project := files{}
	for _, file := range starter.Files("game") {
		project[file.Name] = string(file.Data)
	}
	return project
}

// studio is a tab that shows the studio.
type studio struct {
	*browser.Tab
	// dir is the project's folder, and link opens it.
	dir, link string
	server    *nettest.Process
}

// inBrowsers runs a story in each browser if [harness.Proving]. The sample is one of the two, which the story's name decides.
func inBrowsers(t *testing.T, story func(*browser.Tab)) {
	switch {
	case harness.Proving():
		browser.Each(t, story)
	case crc32.ChecksumIEEE([]byte(t.Name()))%2 == 0:
		t.Run("chromium", func(t *testing.T) { story(browser.Chromium(t)) })
	default:
		t.Run("firefox", func(t *testing.T) { story(browser.Firefox(t)) })
	}
}

// inStudio runs a test with inBrowsers, on a folder of its own with these files. Nil gives the starter game.
// The test starts once the first build has run or failed.
func inStudio(t *testing.T, project files, test func(s *studio)) {
	inBrowsers(t, func(b *browser.Tab) { test(openStudio(b, project)) })
}

// openStudio is inStudio for one tab.
func openStudio(b *browser.Tab, project files) *studio {
	s := newStudio(b)
	for path, text := range project {
		s.writeFile(path, text)
	}
	s.startServer()
	s.open()
	return s
}

// openStaticStudio opens what `kocka studio --export` writes, below the top of a plain file server. It does not wait for the page.
// The folder is for the test's own files.
func openStaticStudio(b *browser.Tab) *studio {
	s, root := newStudio(b), b.TempDir()
	s.Check(os.Mkdir(s.dir, 0o777))
	s.kocka("studio", "--export", filepath.Join(root, "studio"))
	server := httptest.NewServer(http.FileServer(http.Dir(root)))
	s.Cleanup(server.Close)
	s.link = server.URL + "/studio/"
	s.Navigate(s.link)
	return s
}

func newStudio(b *browser.Tab) *studio {
	b.Resize(1366, 768)
	// A request that is refused, or that meets a stopped server, is an answer that the page handles.
	b.AllowErrors("Failed to load resource")
	return &studio{Tab: b, dir: filepath.Join(b.TempDir(), "game")}
}

// startServer starts `kocka studio`. After stopServer it takes the same port, and has a new link.
func (s *studio) startServer() {
	s.Helper()
	args := []string{"studio", s.dir, "--no-browser"}
	if earlier, err := url.Parse(s.link); err == nil && earlier.Host != "" {
		args = append(args, "--listen", earlier.Host)
	}
	s.server = nettest.Start(s.TB, fullbuild.WithStudio(s.TB), args...)
	s.link = s.server.Await(&s.server.Out, `^(\S+)\n`)[1]
}

// stopServer is Ctrl+C.
func (s *studio) stopServer() {
	s.Helper()
	s.Check(s.server.Process.Signal(os.Interrupt))
	s.server.Finish(0)
}

// open loads the link afresh, and waits for the game.
func (s *studio) open() {
	s.Helper()
	s.Navigate("about:blank") // or a link that differs only in its secret would load nothing
	s.Navigate(s.link)
	s.awaitStart()
}

// awaitStart waits until the first build has run or failed.
func (s *studio) awaitStart() {
	s.Helper()
	s.Await("kocka.game.builds() > 0 || kocka.game.failed()")
}

// secondTab opens the same project beside this tab.
func (s *studio) secondTab() *studio {
	second := *s
	second.Tab = s.Sibling()
	second.Resize(1366, 768)
	second.open()
	return &second
}

// showPane clicks "Code", "Sprites", "Maps", "Sound" or "Debugger".
func (s *studio) showPane(title string) {
	s.Helper()
	s.Click("label=Panes >> text=" + title)
	s.AwaitShown("main[data-pane=" + strings.ToLower(title) + "]")
}

// choose opens a menu, and clicks one of its items.
func (s *studio) choose(menu, item string) {
	s.Helper()
	s.Click("label=" + menu)
	s.Click(".menu >> label=" + item)
}

// answer types over a dialog's first field, and presses Enter.
func (s *studio) answer(text string) {
	s.Helper()
	s.Fill("dialog input", text)
	s.Press("Enter")
	s.AwaitGone("dialog")
}

// boardPoint returns where a point of a board's picture is in the window.
// It dismisses the notices, which would lie over the board for as long as their timers run.
func (s *studio) boardPoint(board string, x, y float64) browser.Point {
	s.Helper()
	s.Do(`document.querySelectorAll(".notice [aria-label=Dismiss]").forEach((button) => button.click())`)
	box := s.BoxOf(board)
	view := browser.Evaluate[[3]float64](s.Tab, `["zoom", "x", "y"].map((key) => Number(find(%q).dataset[key]))`, board)
	return browser.Point{X: box.Left + view[1] + x*view[0], Y: box.Top + view[2] + y*view[0]}
}

// pathOf returns where a file of the project lies.
func (s *studio) pathOf(path string) string { return filepath.Join(s.dir, path) }

// writeFile changes the disk, as another editor would.
func (s *studio) writeFile(path, text string) {
	s.Helper()
	s.Check(os.MkdirAll(filepath.Dir(s.pathOf(path)), 0o777))
	s.Check(os.WriteFile(s.pathOf(path), []byte(text), 0o666))
}

func (s *studio) readFile(path string) []byte {
	s.Helper()
	data, err := os.ReadFile(s.pathOf(path))
	s.Check(err)
	return data
}

// awaitFile waits until the disk has a file that passes a check, and returns it.
func (s *studio) awaitFile(path string, holds func(data []byte) bool) (data []byte) {
	s.Helper()
	s.Until(func() (err error) {
		if data, err = os.ReadFile(s.pathOf(path)); err == nil && !holds(data) {
			err = fmt.Errorf("%s does not become what it should, but holds %.4000q", path, data)
		}
		return err
	})
	return data
}

// awaitFileText waits until a file on the disk contains a text.
func (s *studio) awaitFileText(path, text string) string {
	s.Helper()
	return string(s.awaitFile(path, func(data []byte) bool { return bytes.Contains(data, []byte(text)) }))
}

func (s *studio) awaitExactFile(path, want string) {
	s.Helper()
	s.awaitFile(path, func(data []byte) bool { return string(data) == want })
}

func (s *studio) awaitNoFile(path string) {
	s.Helper()
	s.Until(func() error {
		if _, err := os.Lstat(s.pathOf(path)); err == nil {
			return fmt.Errorf("%s is still there", path)
		}
		return nil
	})
}

// kocka runs a command in the project's folder, and returns what it prints. It must succeed.
func (s *studio) kocka(args ...string) string {
	s.Helper()
	command := exec.Command(fullbuild.WithStudio(s.TB), args...)
	command.Dir, command.Env = s.dir, append(os.Environ(), "XDG_CONFIG_HOME="+s.TempDir())
	output, err := command.CombinedOutput()
	if err != nil {
		s.Fatalf("kocka %s: %v\n%s", strings.Join(args, " "), err, output)
	}
	return string(output)
}

// build runs `kocka build` on the files that are on the disk, and returns the cartridge's file.
func (s *studio) build() []byte {
	s.Helper()
	path := filepath.Join(s.TempDir(), "game.k16")
	s.kocka("build", ".", "-o", path)
	data, err := os.ReadFile(path)
	s.Check(err)
	return data
}

const gameScreen = ".game-screen canvas"

// awaitReload does something that changes the project, and waits until the game shows the result.
func (s *studio) awaitReload(change func()) {
	s.Helper()
	before := browser.Evaluate[int](s.Tab, "kocka.game.builds()")
	change()
	s.Await("kocka.game.builds() > %d && kocka.game.settled() && !kocka.game.failed()", before)
}

// number returns the value of an expression in the running game, such as "score" or "hero.x".
func (s *studio) number(expression string) int {
	s.Helper()
	return browser.Evaluate[int](s.Tab, "kocka.game.number(%q)", expression)
}

func (s *studio) awaitNumber(expression string, want int) {
	s.Helper()
	s.Await("await kocka.game.number(%q) === %d", expression, want)
}

// pixel returns a colour of the game's picture, as "#rrggbb".
func (s *studio) pixel(x, y int) string {
	s.Helper()
	return browser.Evaluate[string](s.Tab, "kocka.game.pixel(%d, %d)", x, y)
}

func (s *studio) awaitPixel(x, y int, colour string) {
	s.Helper()
	s.Await("kocka.game.pixel(%d, %d) === %q", x, y, colour)
}

// gamePoint returns where a pixel of the game is in the window.
func (s *studio) gamePoint(x, y int) browser.Point {
	s.Helper()
	return s.BoxOf(gameScreen).At((float64(x)+0.5)/320, (float64(y)+0.5)/180)
}
