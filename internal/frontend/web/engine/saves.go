//go:build js

package main

import (
	"errors"
	"syscall/js"

	"kocka/internal/runner/savefile"
)

// keeper is the page's [runner.Keeper]. The page's scripts choose when to write, and under which name.
type keeper struct {
	page    page
	storage browserStorage
	writer  *savefile.Writer
	latest  savefile.Save
	// write(storage) is what the page calls to store latest. It reports whether that worked.
	write js.Func
}

func newKeeper(p page, start savefile.Save) *keeper {
	k := &keeper{page: p}
	k.writer = savefile.NewWriter(&k.storage, start, func(message string) { k.storage.Call("say", message) })
	k.write = js.FuncOf(func(_ js.Value, args []js.Value) any {
		k.storage.Value = args[0]
		return k.writer.Write(k.latest) == nil
	})
	return k
}

func (k *keeper) Update(save savefile.Save) {
	k.latest = save
	k.page.Call("save", k.write)
}

// Backup is never needed, as a page has no rewind and no saved states.
func (*keeper) Backup(savefile.Save) (string, error) { return "", errors.ErrUnsupported }
func (*keeper) Close() error                         { return nil }

// browserStorage is a [savefile.Storage] in the page's scripts.
type browserStorage struct{ js.Value }

var errNotStored = errors.New("the browser has not stored the save")

func (s *browserStorage) Read() ([]byte, error) {
	if file := s.Call("read"); !file.IsNull() {
		return bytesFrom(file), nil
	}
	return nil, nil
}

func (s *browserStorage) Write(file []byte) error {
	if !s.Call("write", arrayFrom(file)).Bool() {
		return errNotStored
	}
	return nil
}

func (s *browserStorage) WriteAside(name string, file []byte) (string, error) {
	written := s.Call("writeAside", name, arrayFrom(file))
	if written.IsNull() {
		return "", errNotStored
	}
	return written.String(), nil
}
