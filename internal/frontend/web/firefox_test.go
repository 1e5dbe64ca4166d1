package web

import (
	"bufio"
	"cmp"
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
	// errors holds what the tabs' consoles have complained of.
	errors []string
}

var startFirefox = sync.OnceValues(func() (*firefox, error) {
	proxy := httptest.NewServer(http.NotFoundHandler())
	atExit = append(atExit, proxy.Close)
	profile := filepath.Join(scratch, "firefox")
	settings := fmt.Appendf(nil, firefoxSettings, proxy.Listener.Addr().(*net.TCPAddr).Port, plainHost)
	command := exec.Command("firefox-esr", "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0")
	command.Env = append(command.Environ(), "HOME="+profile)
	log, err := command.StderrPipe()
	if err := errors.Join(err, os.Mkdir(profile, 0o777), os.WriteFile(filepath.Join(profile, "user.js"), settings, 0o666)); err != nil {
		return nil, err
	}
	if err := command.Start(); err != nil {
		return nil, err
	}
	atExit = append(atExit, func() {
		command.Process.Kill()
		command.Wait()
	})
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if _, address, ok := strings.Cut(lines.Text(), "WebDriver BiDi listening on "); ok {
			go io.Copy(io.Discard, log)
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
	f := &firefox{conn: conn}
	return f, errors.Join(
		f.call("session.new", object{"capabilities": object{}}, nil),
		f.call("session.subscribe", object{"events": []string{"log.entryAdded"}}, nil))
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
			Type, Message string
			Result        json.RawMessage
			Params        struct{ Level, Text string }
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
			f.errors = append(f.errors, reply.Params.Text)
		}
	}
}

// firefoxTab is a [driver].
type firefoxTab struct {
	*firefox
	// user names the storage, and context the tab.
	user, context string
	buttons       int
}

// firefoxInUse gives the session to one test at a time.
var firefoxInUse sync.Mutex

func newFirefoxTab(t *testing.T) *tab {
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
	t.Cleanup(func() {
		if err := f.call("browser.removeUserContext", object{"userContext": made.UserContext}, nil); err != nil || len(f.errors) > 0 {
			t.Errorf("the browser's console says %q (%v)", f.errors, err)
		}
		f.errors = nil
	})
	d, err := f.open(made.UserContext)
	return newTab(t, d, err)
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

func (f *firefoxTab) evaluate(script string) (json.RawMessage, error) {
	run := func(method string, params object) (object, error) {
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
	// A result comes in the protocol's own notation, so the page is asked to write it as JSON.
	value, err := run("script.evaluate", object{"expression": script, "resultOwnership": "root"})
	if err == nil && value["type"] != "boolean" {
		value, err = run("script.callFunction", object{"functionDeclaration": "(value) => JSON.stringify(value)", "arguments": []object{value}})
	}
	return fmt.Append(nil, value["value"]), err
}

func (f *firefoxTab) screenshot() ([]byte, error) {
	var picture struct{ Data []byte }
	err := f.call("browsingContext.captureScreenshot", object{"context": f.context}, &picture)
	return picture.Data, err
}

func (f *firefoxTab) perform(device string, actions ...object) error {
	return f.do("input.performActions", object{"actions": []object{{"type": device, "id": device, "actions": actions}}})
}

func (f *firefoxTab) key(code string, down bool) error {
	value := cmp.Or(specialKeys[code].webDriver, strings.ToLower(strings.TrimPrefix(code, "Key")))
	return f.perform("key", object{"type": map[bool]string{true: "keyDown", false: "keyUp"}[down], "value": value})
}

func (f *firefoxTab) mouse(at point, buttons int) error {
	actions := []object{{"type": "pointerMove", "x": int(at.X), "y": int(at.Y)}}
	for bit, button := range []int{0, 2, 1} {
		if (buttons^f.buttons)>>bit&1 != 0 {
			actions = append(actions, object{"type": []string{"pointerUp", "pointerDown"}[buttons>>bit&1], "button": button})
		}
	}
	f.buttons = buttons
	return f.perform("pointer", actions...)
}
