package studio

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"kocka/test/browser"
)

// storeGame ends in a comment, to which the tests add words.
const storeGame = "title \"Kept\"\nconst LIVES = 3\nvar lives: word\nfunc main\n    loop\n        lives = LIVES\n        wait\n    end\nend\n;"

// storeType types at the end of the file on show.
func (s *studio) storeType(text string) {
	s.Helper()
	s.ToFront()
	s.Click(".cm-content")
	s.Press("Ctrl+End")
	s.Type(text)
}

func (s *studio) storeAwaitEditor(text string) {
	s.Helper()
	s.ToFront()
	s.Await("find('.cm-content').textContent.includes(%q)", text)
}

func (s *studio) storeAwaitState(state string) {
	s.Helper()
	s.AwaitShown(".store-status[data-state=" + state + "]")
}

// storeNetwork puts a script between the page and its server. It sees a request as send and options.
func (s *studio) storeNetwork(script string) {
	s.Helper()
	s.Do(`window.realFetch ??= fetch;
		window.fetch = async (url, options) => { const send = () => realFetch.call(window, url, options); %s }`, script)
}

const (
	storeOnline      = "return send()"
	storeNoWrites    = "if (options?.method) throw new TypeError(); return send()"
	storeLostAnswers = "if (options?.method) await send(); throw new TypeError()"
)

func (s *studio) storeChoose(button string) {
	s.Helper()
	s.Click("dialog >> text=" + button)
	s.AwaitGone("dialog")
}

// storeZip writes a zip of names and texts, in that order.
func (s *studio) storeZip(name string, contents ...string) string {
	s.Helper()
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for i := 0; i < len(contents); i += 2 {
		file, err := archive.Create(contents[i])
		s.Check(err)
		fmt.Fprint(file, contents[i+1])
	}
	s.Check(archive.Close())
	path := filepath.Join(s.TempDir(), name)
	s.Check(os.WriteFile(path, data.Bytes(), 0o666))
	return path
}

// storeDownload opens the zip that the page offers, and checks how one of its files ends.
func (s *studio) storeDownload(offer func(), path, ending string) fs.FS {
	s.Helper()
	archive, err := zip.OpenReader(s.Download(offer))
	s.Check(err)
	s.Cleanup(func() { archive.Close() })
	if text, err := fs.ReadFile(archive, path); !bytes.HasSuffix(text, []byte(ending)) {
		s.Fatalf("%s in the zip does not end in %q: %q, %v", path, ending, text, err)
	}
	return archive
}

func (s *studio) storeExpectFile(path, want string) {
	s.Helper()
	if got := string(s.readFile(path)); got != want {
		s.Fatalf("%s holds %q, not %q", path, got, want)
	}
}

func TestStoreLosesNothingInAFolder(t *testing.T) {
	inStudio(t, files{"main.kasm": storeGame}, func(s *studio) {
		s.Await("location.hash === ''")
		s.storeType(" saved")
		s.awaitFileText("main.kasm", "; saved")
		s.storeAwaitState("saved")

		s.Log("the disk is followed")
		game := strings.Replace(storeGame, "= 3", "= 5", 1)
		s.writeFile("main.kasm", game)
		s.awaitNumber("lives", 5)

		s.Log("a lost answer, and a reload straight after a key")
		s.storeNetwork(storeLostAnswers)
		s.storeType(" a")
		s.Press("Ctrl+S")
		s.awaitFileText("main.kasm", "; a")
		s.storeAwaitState("failed")
		s.storeNetwork(storeNoWrites)
		s.Type("b")
		s.Reload()
		s.awaitFileText("main.kasm", "; ab")
		s.awaitNumber("lives", 5)
		s.storeAwaitState("saved")

		s.Log("a stopped server, and a change on disk meanwhile")
		s.stopServer()
		s.storeType(" mine")
		s.Click(".store-status[data-state=failed]")
		s.AwaitShown("dialog >> text*=The server does not answer")
		s.storeDownload(func() { s.Click("dialog >> text=Download as a zip") }, "game/main.kasm", "; ab mine")
		s.storeChoose("OK")
		s.exportAs("Cartridge (.k16)") // which starts a worker
		s.choose("Export", "Web page (.html)")
		s.AwaitText("The page's player cannot be fetched")
		s.Choose("label=Page of the manual", "Canvas")
		s.AwaitShown(".manual >> text=The studio's server does not answer.")
		s.writeFile("main.kasm", game+" theirs")
		s.startServer()
		s.AwaitText("has a new secret")
		second := s.secondTab()
		second.storeAwaitEditor("; theirs")
		s.ToFront()
		s.AwaitShown(".conflict-line.theirs >> text=; theirs")
		s.AwaitShown(".conflict-line.mine >> text=; ab mine")
		s.Press("Space", "Enter") // of someone who is still typing
		s.storeExpectFile("main.kasm", game+" theirs")
		s.storeChoose("Keep both")
		s.awaitFileText("main-mine.kasm", "; ab mine")
		s.storeAwaitEditor("; theirs")

		s.Log("a tab is closed with a draft, and its file is renamed")
		second.storeNetwork(storeNoWrites)
		second.storeType(" closed")
		second.Await("Object.values(localStorage).some((draft) => draft.endsWith(' closed'))")
		second.Close()
		s.Check(os.Rename(s.pathOf("main.kasm"), s.pathOf("moved.kasm")))
		s.ToFront()
		s.Reload()
		s.AwaitText("was renamed to moved.kasm on disk")
		s.storeChoose("Keep mine")
		s.awaitFileText("main.kasm", "; theirs closed")
		s.build()

		s.Log("files are added")
		archive := s.storeZip("more.zip", "moved.kasm", "; new", "notes/todo.txt", "more levels")
		s.Upload(func() { s.choose("Project", "Add files…") }, archive)
		s.storeChoose("Keep both")
		s.awaitFileText("notes/todo.txt", "more levels")
		s.awaitFileText("moved-new.kasm", "; new")
		s.storeExpectFile("moved.kasm", game+" theirs")
		s.Do(`const dataTransfer = new DataTransfer();
			dataTransfer.items.add(new File(["; dropped"], "moved.kasm"));
			find(".cm-content").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }))`)
		s.storeChoose("Replace")
		s.awaitFileText("moved.kasm", "; dropped")

		s.Log("a file appears while a dialog offers its name")
		s.Click("label=New file")
		s.writeFile("untitled.kasm", "; theirs")
		s.AwaitShown("dialog >> text=The project already has untitled.kasm.")
		s.storeChoose("Cancel")

		s.Check(os.Symlink(archive, s.pathOf("outside.zip")))
		s.AwaitText("The studio leaves out outside.zip.")
		if s.Prompts() > 0 {
			s.Error("the page asked before it was left, with nothing at risk")
		}

		s.Log("a new tab needs the secret")
		stranger := s.Sibling()
		stranger.AllowErrors("Failed to load resource")
		stranger.Navigate(s.link[:strings.Index(s.link, "#")])
		stranger.AwaitText("Open the studio's link")
	})
}

// storeRefuseWrites is what IndexedDB does when it is full. Only Chromium lets a test make it so.
const storeRefuseWrites = `IDBObjectStore.prototype.put = function () {
	this.transaction.abort();
	throw new DOMException("", "QuotaExceededError");
}`

func TestStoreLosesNothingInTheBrowser(t *testing.T) {
	inBrowsers(t, func(b *browser.Tab) {
		s := openStaticStudio(b)
		s.AwaitShown("label=New game >> img")
		s.Click("label=New game")
		s.Fill("dialog input", "Snake")
		s.Press("Enter")
		s.storeAwaitEditor(`title "Snake"`)
		s.Do("history.back()")
		s.AwaitShown("label=Open Snake")

		s.Log("zips are imported")
		s.Upload(func() { s.Click("label=Import a zip") }, s.storeZip("art.zip", "art.png", ""))
		s.AwaitText("art.zip cannot be imported: it has no main.kasm")
		archive := s.storeZip("Kept.zip", `kept\main.kasm`, storeGame, "__MACOSX/kept/._main.kasm", "", "../up.txt", "")
		s.Upload(func() { s.Click("label=Import a zip") }, archive)
		s.AwaitShown("dialog >> text=../up.txt")
		s.Click("dialog >> text=OK")
		s.awaitStart()
		s.awaitNumber("lives", 3)

		s.Log("a second tab follows, and does not overwrite")
		s.link = browser.Evaluate[string](b, "location.href")
		second := s.secondTab()
		s.storeType(" one")
		second.storeAwaitEditor("; one")
		second.Do(storeRefuseWrites)
		second.storeType(" two")
		second.AwaitText("The browser's storage is full")
		s.storeType(" three")
		s.storeAwaitState("saved")
		second.ToFront()
		second.AwaitShown(".conflict-line.theirs >> text=; one three")
		second.storeChoose("Decide later")
		second.storeAwaitState("conflict")
		second.Type("!")
		second.Reload()
		second.AwaitShown(".conflict-line.mine >> text=; one two!")
		second.storeChoose("Keep mine")
		s.storeAwaitEditor("; one two!")

		s.Log("projects are copied, renamed and deleted")
		s.choose("Project", "All projects")
		s.choose("More for Kept", "Duplicate")
		s.choose("More for Kept copy", "Rename…")
		s.Fill("dialog input", "<b>Next</b>")
		s.Press("Enter")
		s.choose("More for Kept", "Delete…")
		s.storeChoose("Delete")
		s.AwaitGone("label=Open Kept")
		s.storeDownload(func() { s.choose("More for <b>Next</b>", "Download as a zip") }, "-b-Next-b-/main.kasm", "; one two!")
		second.ToFront()
		second.AwaitText("This project is not in this browser's storage")
		second.storeAwaitEditor("; one two!")
		second.Close()

		s.Log("a built-in cartridge opens as a copy, and leaves as a zip that builds")
		s.ToFront()
		s.Click("label=Scrap")
		s.awaitStart()
		exported := s.storeDownload(func() { s.choose("Project", "Download as a zip") }, "Scrap/main.kasm", "end\n")
		s.Check(os.CopyFS(s.dir, exported))
		s.kocka("build", "Scrap", "-o", "scrap.k16")
	})
}

// storeLoadSample replaces the browser's storage with a sample. In that, {"$bytes": BASE64} is a Uint8Array.
const storeLoadSample = `(async (text) => {
	const sample = JSON.parse(text, (_, value) => value?.$bytes ? Uint8Array.from(atob(value.$bytes), (c) => c.charCodeAt(0)) : value);
	const done = (request) => new Promise((resolve, reject) => Object.assign(request, { onsuccess: resolve, onerror: reject }));
	await done(indexedDB.deleteDatabase(sample.name));
	const opening = indexedDB.open(sample.name, sample.version);
	opening.onupgradeneeded = () => {
		for (const { name, keyPath, records } of sample.stores) {
			const store = opening.result.createObjectStore(name, { keyPath });
			for (const { key, value } of records) store.add(value, keyPath ? undefined : key);
		}
	};
	await done(opening);
	opening.result.close();
	Object.assign(localStorage, sample.localStorage);
	return true;
})(%q)`

func TestStoreOpensVersion1(t *testing.T) {
	sample, err := os.ReadFile("testdata/browser-storage-1.json")
	if err != nil {
		t.Fatal(err)
	}
	inBrowsers(t, func(b *browser.Tab) {
		s := openStaticStudio(b)
		s.Navigate(s.link + "..")
		browser.Evaluate[bool](b, storeLoadSample, sample)
		s.Navigate(s.link)
		s.Click("label=Open Žába")
		s.awaitStart()
		s.awaitNumber("lives", 7) // the draft's, where the saved file has 3
		s.awaitNumber("best", 42)
		s.AwaitShown("main[data-pane=debugger]") // at the breakpoint
		s.AwaitShown(".debug-values >> text=107")
		s.Await(`find("label=Width of the game").ariaValueNow === "640"`)
		s.storeAwaitState("saved")
		exported := s.storeDownload(func() { s.choose("Project", "Download as a zip") }, "Žába/main.kasm", "; žába")
		if data, err := fs.ReadFile(exported, "Žába/data/all.bin"); string(data) != "\x00\n\x80\xff" {
			s.Errorf("the binary file holds %q, %v", data, err)
		}
		if _, err := fs.Stat(exported, "Žába/deleted.txt"); err == nil {
			s.Error("a file that a draft deletes is still there")
		}

		s.Log("each value is damaged")
		s.Do(`const project = "kocka/studio/1/project/" + new URLSearchParams(location.search).get("project");
			Object.assign(localStorage, {
				"kocka/studio/1/preference/game/width": "-1e9",
				"kocka/studio/1/preference/code/side": "{",
				[project + "/breakpoints"]: "[null]",
				[project + "/watches"]: "{}",
				[project + "/save"]: "AAAA",
				[project + "/draft/no-path"]: "",
				[project + "/draft/gone/main.kasm"]: '{"ba\n; rescued',
			})`)
		s.Reload()
		s.AwaitShown(".conflict-line.mine >> text=; rescued")
		s.storeChoose("Take theirs")
		s.awaitStart()
		s.awaitNumber("lives", 7)
		s.awaitNumber("best", 0)
		s.Await(`find("label=Width of the game").ariaValueNow === "480"`)
	})
}
