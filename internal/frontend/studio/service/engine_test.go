package service

import (
	"context"
	"io/fs"
	"strings"
	"testing"
)

func TestBytesTravelBesideTheJSON(t *testing.T) {
	type file struct {
		Names []string `json:"names"`
		Payload
	}
	e := New(nil)
	Handle(e, "double", func(_ context.Context, f file) (file, error) {
		return file{Payload: Payload{append(f.Bytes, f.Bytes...)}}, nil
	})
	got, err := e.Call(t.Context(), "double", Message{[]byte("{}"), []byte{0xFF}})
	if err != nil || string(got.JSON) != `{"names":[]}` || string(got.Bytes) != "\xFF\xFF" {
		t.Errorf("got %q and %q (%v)", got.JSON, got.Bytes, err)
	}
}

func TestBadCallsGiveErrors(t *testing.T) {
	e := New(nil)
	Handle(e, "index", func(_ context.Context, i int) (int, error) { return []int{7}[i], nil })
	for _, c := range []struct{ method, params, want string }{
		{"absent", "{}", `no method "absent"`},
		{"index", "{}", "index: json"},
		{"index", "1", "a bug in index"},
	} {
		if _, err := e.Call(t.Context(), c.method, Message{JSON: []byte(c.params)}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s(%s) gives %v, want %q", c.method, c.params, err, c.want)
		}
	}
}

func TestASnapshotOutlastsChanges(t *testing.T) {
	var files Files
	files.Put("art/a.txt", []byte("one"))
	before := files.Snapshot()
	files.Put("art/a.txt", []byte("two"))
	old, _ := fs.ReadFile(before, "art/a.txt")
	now, _ := fs.ReadFile(&files, "art/a.txt")
	if string(old) != "one" || string(now) != "two" {
		t.Errorf("the snapshot has %q, and the files %q", old, now)
	}
	files.Remove("art/a.txt")
	if _, err := files.Stat("art"); err == nil {
		t.Error("the folder outlasts its last file")
	}
}
