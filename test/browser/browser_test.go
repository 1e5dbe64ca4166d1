//go:build !js

package browser

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
)

func TestMain(m *testing.M) {
	m.Run()
	CloseAll()
}

const testPage = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<script>
seen = [];
onkeydown = (e) => { e.ctrlKey && e.shiftKey && e.code === "KeyZ" && seen.push("redo") };
onbeforeunload = (e) => e.preventDefault();
function pick() {
  const input = Object.assign(document.createElement("input"), {type: "file"});
  input.onchange = async () => seen.push(await input.files[0].text());
  input.click();
}
function save() {
  Object.assign(document.createElement("a"), {href: URL.createObjectURL(new Blob(["saved"])), download: "a.k16"}).click();
}
</script>
<label>Name <textarea>old</textarea></label>
<select aria-label="Size" onchange="seen.push(value)"><option>Small<option>Large</select>
<p hidden>Save</p><button onclick="save()"><b>Save</b></button><button title="Open" onclick="pick()">...</button>
<div id="pad" style="height: 100px" ondblclick="seen.push('double')" onwheel="seen.push('wheel' + Math.sign(event.deltaY))"
  onpointermove="event.buttons && event.shiftKey && !seen.includes('drag') && seen.push('drag')"></div>`

func TestBothBrowsersDoWhatAUserDoes(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { io.WriteString(w, testPage) }))
	defer server.Close()
	Each(t, func(b *Tab) {
		b.Navigate(server.URL)
		const text = "Hi, \"ž\" {x_1}!\n2"
		b.Fill("label=Name", text)
		b.Insert("(\n")
		if got := b.TextOf("label=Name"); got != text+"(\n" {
			b.Errorf("it typed %q", got)
		}
		saved := b.Download(func() { b.Click("button >> text=Save") })
		if data, _ := os.ReadFile(saved); string(data) != "saved" || filepath.Base(saved) != "a.k16" {
			b.Errorf("%s holds %q", saved, data)
		}
		b.Upload(func() { b.Click("label=Open") }, saved)
		b.Await("seen.length === 1")
		b.Press("Ctrl+Shift+Z")
		b.Choose("label=Size", "Large")
		b.DoubleClick("#pad")
		pad := b.BoxOf("#pad")
		b.Down("Shift")
		b.Drag(Left, pad.At(0.1, 0.1), pad.At(0.2, 0.5))
		b.Up("Shift")
		b.Wheel(pad.Centre(), 0, -120)
		b.Await(`seen.join() === "saved,redo,Large,double,drag,wheel-1"`)
		b.Reload()
		if b.Prompts() != 1 {
			b.Errorf("it was asked %d times before leaving", b.Prompts())
		}
		second := b.Sibling()
		b.Close()
		second.Navigate(server.URL)
		second.AwaitShown("text*=Sav")
	})
}
