package savefile

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// sample is what testdata/v1.sav holds.
var sample = Save{Data: Data{0: 1, 1: 2, len(Data{}) - 1: 3}}

func TestVersion1Opens(t *testing.T) {
	if data, err := Read("testdata/v1.sav"); err != nil || data.Data != sample.Data {
		t.Errorf("got %v, %v", data.Data[:4], err)
	}
}

func TestADamagedSaveIsSetAside(t *testing.T) {
	path, flipped := filepath.Join(t.TempDir(), "x.sav"), sample.Encode()
	flipped[100] ^= 1
	for _, test := range []struct {
		file        []byte
		want, aside string
	}{
		{sample.Encode()[:1000], "cut short", ".damaged"},
		{flipped, "checksum", ".damaged-2"},
		{[]byte("some text"), "not a save", ".damaged-3"},
	} {
		if err := os.WriteFile(path, test.file, 0o666); err != nil {
			t.Fatal(err)
		}
		var told string
		data, err := Recover(path, func(message string) { told = message })
		kept, _ := os.ReadFile(path + test.aside)
		if err != nil || data.Data != (Data{}) || !strings.Contains(told, test.want) || !bytes.Equal(kept, test.file) {
			t.Errorf("%s: told %q, %v; kept %d bytes", test.want, told, err, len(kept))
		}
	}
}

func TestAnEmptyFileIsASaveThatHasNotBegun(t *testing.T) {
	path := filepath.Join(t.TempDir(), "x.sav")
	if err := os.WriteFile(path, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	fail := func(message string) { t.Error(message) }
	start, err := Recover(path, fail)
	if err != nil {
		t.Fatal(err)
	}
	keeper := Keep(path, start, fail)
	keeper.Update(sample)
	if err := keeper.Close(); err != nil {
		t.Fatal(err)
	}
	if got, err := Read(path); err != nil || got.Data != sample.Data {
		t.Errorf("got %v, %v", got.Data[:4], err)
	}
}

func TestANewerSaveIsLeftAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "x.sav")
	if err := os.WriteFile(path, []byte(format.Magic+"\x03\x00later"), 0o666); err != nil {
		t.Fatal(err)
	}
	_, err := Recover(path, func(message string) { t.Error(message) })
	if _, missing := os.Stat(path); err == nil || !strings.Contains(err.Error(), "newer version") || missing != nil {
		t.Errorf("got %v; the file: %v", err, missing)
	}
}

func awaitSave(t *testing.T, path string, want Data) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if data, err := Read(path); err != nil {
			t.Fatalf("a reader saw half a save: %v", err)
		} else if data.Data == want {
			return
		}
	}
	t.Fatal("the save was never written")
}

func TestAChangeIsWrittenSoonAndTheLastAtClose(t *testing.T) {
	path := filepath.Join(t.TempDir(), "x.sav")
	keeper, save := Keep(path, Save{}, func(message string) { t.Error(message) }), Data{}
	for save[0] = 1; save[0] < 3; save[0]++ {
		keeper.Update(Save{Data: save})
		awaitSave(t, path, save)
	}
	keeper.Update(Save{Data: save})
	err := keeper.Close()
	if data, _ := Read(path); err != nil || data.Data != save {
		t.Errorf("the save begins with %d, %v", data.Data[0], err)
	}
}

func TestAFailedWriteIsToldOnceAndTriedAgain(t *testing.T) {
	path, told := filepath.Join(t.TempDir(), "later", "x.sav"), make(chan string, 10)
	keeper := Keep(path, Save{}, func(message string) { told <- message })
	keeper.Update(sample)
	if message := <-told; !strings.Contains(message, path) {
		t.Errorf("told %q", message)
	}
	if err := os.Mkdir(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	awaitSave(t, path, sample.Data)
	if err := keeper.Close(); err != nil || len(told) > 0 {
		t.Errorf("%v, and %d more messages", err, len(told))
	}
}

func TestNoIDReachesABuiltInSave(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	builtin, _ := DefaultPath("tetris", true)
	own, _ := DefaultPath("tetris", false)
	if filepath.Dir(builtin) == filepath.Dir(own) {
		t.Errorf("%s lies beside %s", builtin, own)
	}
}
