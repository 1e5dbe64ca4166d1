package web

import (
	"encoding/base64"
	"slices"
	"testing"

	"kocka/internal/runner/savefile"
	"kocka/vm/isa"
)

const storedSave = `localStorage["kocka/saves/duel"]`

// pressA waits until duel.kasm has counted so many presses in its save.
func (b *tab) pressA(presses int) {
	b.Helper()
	b.Press("KeyX")
	b.Await("kocka.word(%d) === %d", isa.Save, presses)
}

func TestSaves(t *testing.T) {
	t.Parallel()
	b, path := newChromiumTab(t), export(t, fileOf(t, duel))
	b.play(path)
	b.pressA(1)
	b.pressA(2)
	b.play(path)
	b.pressA(3)

	// Another cartridge has its own.
	other := *duel
	other.ID = "other"
	b.play(export(t, fileOf(t, &other)))
	b.pressA(1)

	// It is the file that the native console keeps.
	file, err := base64.StdEncoding.DecodeString(evaluate[string](b, storedSave))
	if data, damage := savefile.Decode(file); err != nil || damage != nil || data.Data[0] != 3 {
		t.Errorf("the stored save has %d presses: %v, %v", data.Data[0], err, damage)
	}

	b.Do("%s = %[1]s.slice(0, 100)", storedSave)
	b.play(path)
	b.awaitText("the save is cut short")
	b.Await(`Object.entries(localStorage).some(([name, text]) => name.includes("duel.damaged") && text.length === 100)`)
	b.pressA(1)

	file[4]++ // the version
	newer := base64.StdEncoding.EncodeToString(file)
	b.Await(storedSave)
	b.Do("%s = %q", storedSave, newer)
	b.play(path)
	b.awaitText("from a newer version")
	b.pressA(1)
	b.Await("%s === %q", storedSave, newer)

	b.Do(`localStorage.clear()`)
	b.Prepare(`Storage.prototype.setItem = () => { throw new DOMException("full", "QuotaExceededError"); }`)
	b.play(path)
	b.pressA(1)
	b.awaitText("does not let this page save")
	b.pressA(2)
}

func TestNoRecordVanishesBetweenTwoTabs(t *testing.T) {
	path := export(t, fileOf(t, duel))
	inBrowsers(t, func(first *tab) {
		first.play(path)
		first.Press("Escape")
		second := first.sibling()
		second.play(path)
		for presses := range 3 {
			second.pressA(presses + 1)
		}
		second.Reload()
		second.Await("kocka.word(%d) === 3", isa.Save)
		record := evaluate[string](second, storedSave)

		first.ToFront()
		first.Await("%s === %q", storedSave, record)
		first.Click("#panel-button")
		first.pressA(1)
		first.awaitText("kocka/saves/duel.backup")
		first.Photograph("two-tabs")
		var kept []byte
		for _, file := range evaluate[[][]byte](first, `Object.keys(localStorage).filter((name) => name.includes("duel")).map((name) => localStorage[name])`) {
			save, err := savefile.Decode(file)
			first.Check(err)
			kept = append(kept, save.Data[0])
		}
		if !slices.Contains(kept, 3) {
			first.Errorf("the other tab's 3 presses are not among the stored %v", kept)
		}
	})
}
