//go:build !js

package browser

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"kocka/test/harness"
)

// firefoxSettings send all but loopback to a proxy, which the tests provide and which refuses everything.
const firefoxSettings = `user_pref("network.proxy.type", 1);
user_pref("network.proxy.http", "127.0.0.1");
user_pref("network.proxy.http_port", %[1]d);
user_pref("network.proxy.ssl", "127.0.0.1");
user_pref("network.proxy.ssl_port", %[1]d);
user_pref("network.proxy.allow_bypass", false);
user_pref("network.proxy.failover_direct", false);
user_pref("network.proxy.no_proxies_on", %[2]q);
user_pref("network.dns.localDomains", %[2]q);
user_pref("network.trr.mode", 5);
user_pref("dom.security.https_first", false);
user_pref("dom.ipc.processPrelaunch.enabled", false);
user_pref("media.volume_scale", "0.0");
`

// firefox is a session of WebDriver BiDi, with one command under way at a time.
type firefox struct {
	conn   *websocket.Conn
	lastID int
	// log is that of the test that has the session.
	log *log
}

var startFirefox = sync.OnceValues(func() (*firefox, error) {
	proxy := httptest.NewServer(http.NotFoundHandler())
	atExit = append(atExit, proxy.Close)
	profile, err := os.MkdirTemp("", "kocka-firefox-")
	if err != nil {
		return nil, err
	}
	settings := fmt.Appendf(nil, firefoxSettings, proxy.Listener.Addr().(*net.TCPAddr).Port, PlainHost)
	command := exec.Command("firefox-esr", "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0")
	command.Env = append(command.Environ(), "HOME="+profile)
	output, err := command.StderrPipe()
	if err := errors.Join(err, os.WriteFile(filepath.Join(profile, "user.js"), settings, 0o666)); err != nil {
		return nil, err
	}
	if err := command.Start(); err != nil {
		return nil, err
	}
	atExit = append(atExit, func() {
		command.Process.Kill()
		command.Wait()
		os.RemoveAll(profile)
	})
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if _, address, ok := strings.Cut(lines.Text(), "WebDriver BiDi listening on "); ok {
			go io.Copy(io.Discard, output)
			return connectToFirefox(address)
		}
	}
	return nil, errors.New("firefox has ended without listening for WebDriver")
})

func connectToFirefox(address string) (*firefox, error) {
	conn, _, err := websocket.Dial(context.Background(), address+"/session", nil)
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(-1)
	f := &firefox{conn: conn, log: new(log)}
	return f, errors.Join(
		f.call("session.new", object{"capabilities": object{}}, nil),
		f.call("session.subscribe", object{"events": []string{"log.entryAdded", "browsingContext.userPromptOpened"}}, nil))
}

type object = map[string]any

// call sends a command, and decodes its result unless result is nil.
func (f *firefox) call(method string, params object, result any) error {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	defer cancel()
	f.lastID++
	if err := wsjson.Write(ctx, f.conn, object{"id": f.lastID, "method": method, "params": params}); err != nil {
		return err
	}
	for {
		var reply struct {
			Type, Method, Message string
			Result                json.RawMessage
			Params                struct{ Level, Text string }
		}
		switch err := wsjson.Read(ctx, f.conn, &reply); {
		case err != nil:
			return err
		case reply.Type == "error":
			return fmt.Errorf("%s: %s", method, reply.Message)
		case reply.Type == "success" && result == nil:
			return nil
		case reply.Type == "success":
			return json.Unmarshal(reply.Result, result)
		case reply.Params.Level == "error":
			f.log.update(func() { f.log.errors = append(f.log.errors, reply.Params.Text) })
		case reply.Method == "browsingContext.userPromptOpened": // which WebDriver answers by itself
			f.log.update(func() { f.log.prompts++ })
		}
	}
}

// firefoxTab is a [driver].
type firefoxTab struct {
	*firefox
	// user names the storage, and context the tab.
	user, context string
	buttons       Buttons
}

// firefoxInUse gives the session to one test at a time.
var firefoxInUse sync.Mutex

// Firefox opens a tab with empty storage. A test can have only one, with its siblings.
func Firefox(t testing.TB) *Tab {
	harness.Need(t, "firefox-esr")
	firefoxInUse.Lock()
	t.Cleanup(firefoxInUse.Unlock)
	f, err := startFirefox()
	var made struct{ UserContext string }
	if err == nil {
		err = f.call("browser.createUserContext", object{}, &made)
	}
	if err != nil {
		t.Fatal(err)
	}
	f.log = newLog(t)
	t.Cleanup(func() {
		if err := f.call("browser.removeUserContext", object{"userContext": made.UserContext}, nil); err != nil {
			t.Error(err)
		}
	})
	return Tab{TB: t, Browser: "firefox", log: f.log}.with(f.open(made.UserContext))
}

func (f *firefox) open(user string) (driver, error) {
	var made struct{ Context string }
	err := f.call("browsingContext.create", object{"type": "tab", "userContext": user}, &made)
	return &firefoxTab{firefox: f, user: user, context: made.Context}, err
}

func (f *firefoxTab) sibling() (driver, error) { return f.open(f.user) }

func (f *firefoxTab) do(method string, params object) error {
	params["context"] = f.context
	return f.call(method, params, nil)
}

func (f *firefoxTab) navigate(url string) error {
	return f.do("browsingContext.navigate", object{"url": url, "wait": "complete"})
}

func (f *firefoxTab) reload() error {
	return f.do("browsingContext.reload", object{"wait": "complete"})
}
func (f *firefoxTab) toFront() error { return f.do("browsingContext.activate", object{}) }

func (f *firefoxTab) resize(width, height int) error {
	return f.do("browsingContext.setViewport", object{"viewport": object{"width": width, "height": height}})
}

func (f *firefoxTab) prepare(script string) error {
	return f.call("script.addPreloadScript", object{"functionDeclaration": "() => {" + script + "}", "contexts": []string{f.context}}, nil)
}

// run returns a script's value in the protocol's own notation.
func (f *firefoxTab) run(method string, params object) (object, error) {
	var outcome struct {
		Result           object
		ExceptionDetails *struct{ Text string }
	}
	params["target"], params["awaitPromise"] = object{"context": f.context}, true
	err := f.call(method, params, &outcome)
	if outcome.ExceptionDetails != nil {
		err = errors.New(outcome.ExceptionDetails.Text)
	}
	return outcome.Result, err
}

func (f *firefoxTab) evaluate(script string) (json.RawMessage, error) {
	value, err := f.run("script.evaluate", object{"expression": script, "resultOwnership": "root"})
	if err == nil && value["type"] != "boolean" {
		value, err = f.run("script.callFunction", object{"functionDeclaration": "(value) => JSON.stringify(value)", "arguments": []object{value}})
	}
	return fmt.Append(nil, value["value"]), err
}

func (f *firefoxTab) setFiles(input string, paths []string) error {
	element, err := f.run("script.evaluate", object{"expression": input})
	if err != nil {
		return err
	}
	return f.do("input.setFiles", object{"element": object{"sharedId": element["sharedId"]}, "files": paths})
}

func (f *firefoxTab) downloadInto(folder string) error {
	behavior := object{"type": "allowed", "destinationFolder": folder}
	return f.call("browser.setDownloadBehavior", object{"downloadBehavior": behavior, "userContexts": []string{f.user}}, nil)
}

func (f *firefoxTab) close() error { return f.do("browsingContext.close", object{}) }

func (f *firefoxTab) screenshot() ([]byte, error) {
	var picture struct{ Data []byte }
	err := f.call("browsingContext.captureScreenshot", object{"context": f.context}, &picture)
	return picture.Data, err
}

func (f *firefoxTab) perform(device string, actions ...object) error {
	return f.do("input.performActions", object{"actions": []object{{"type": device, "id": device, "actions": actions}}})
}

func (f *firefoxTab) keys(strokes ...stroke) error {
	actions := []object{}
	for _, s := range strokes {
		actions = append(actions, object{"type": map[bool]string{true: "keyDown", false: "keyUp"}[s.down], "value": string(s.webDriver)})
	}
	return f.perform("key", actions...)
}

func (f *firefoxTab) doubleClick(at Point) error {
	down, up := object{"type": "pointerDown", "button": 0}, object{"type": "pointerUp", "button": 0}
	// Moving there from beside it keeps an earlier click from being counted.
	return f.perform("pointer", moveTo(Point{at.X + 1, at.Y}), moveTo(at), down, up, down, up)
}

func (f *firefoxTab) wheel(at Point, right, down int) error {
	return f.perform("wheel", object{"type": "scroll", "x": int(at.X), "y": int(at.Y), "deltaX": right, "deltaY": down})
}

func moveTo(at Point) object { return object{"type": "pointerMove", "x": int(at.X), "y": int(at.Y)} }

func (f *firefoxTab) mouse(at Point, buttons Buttons) error {
	actions := []object{moveTo(at)}
	for bit, button := range []int{0, 2, 1} {
		if (buttons^f.buttons)>>bit&1 != 0 {
			actions = append(actions, object{"type": []string{"pointerUp", "pointerDown"}[buttons>>bit&1], "button": button})
		}
	}
	f.buttons = buttons
	return f.perform("pointer", actions...)
}
