package savefile

import (
	"errors"
	"io/fs"
	"sync"
	"time"

	"kocka/internal/files"
)

// writeInterval spares the disk a cartridge that changes its save in every frame.
const writeInterval = 200 * time.Millisecond

// Keeper writes a save soon after it changes. The writing is done by its own
// goroutine, which Close ends, so that a slow disk drops no frame.
type Keeper struct {
	path string

	mu sync.Mutex
	// unwritten is guarded by mu. It is nil if the disk has the last update.
	unwritten *Save

	closing chan struct{}
	closed  chan error
}

// Keep starts to keep the save at path, for a game that starts with start.
// The keeper calls notify from its own goroutine.
func Keep(path string, start Save, notify func(message string)) *Keeper {
	k := &Keeper{path: path, closing: make(chan struct{}), closed: make(chan error)}
	go func() { k.closed <- k.writeChanges(NewWriter(onDisk(path), start, notify), notify) }()
	return k
}

// Update takes the present save.
func (k *Keeper) Update(save Save) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.unwritten = &save
}

// Backup writes a save to a new file beside this one, and returns that file's name.
func (k *Keeper) Backup(save Save) (string, error) {
	defer files.LockFolderOf(k.path)()
	return onDisk(k.path).WriteAside("", save.Encode())
}

// Close writes what is not yet written, and reports if that fails.
func (k *Keeper) Close() error {
	close(k.closing)
	return <-k.closed
}

func (k *Keeper) writeChanges(writer *Writer, notify func(message string)) (err error) {
	for open := true; open; {
		select {
		case _, open = <-k.closing:
		case <-time.After(writeInterval):
		}
		failing := err != nil
		err = k.write(writer)
		if err != nil && open && !failing {
			notify("the save cannot be written, and the last one stays: " + err.Error())
		}
	}
	return err
}

func (k *Keeper) write(writer *Writer) error {
	k.mu.Lock()
	save := k.unwritten
	k.mu.Unlock()
	if save == nil {
		return nil
	}
	defer files.LockFolderOf(k.path)()
	if err := writer.Write(*save); err != nil {
		return err
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.unwritten == save {
		k.unwritten = nil
	}
	return nil
}

// onDisk is the [Storage] at a path.
type onDisk string

func (path onDisk) Read() ([]byte, error) {
	file, err := files.Read(string(path), maxFileSize)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(file) == 0 {
		return nil, nil
	}
	return file, err
}

func (path onDisk) Write(file []byte) error { return files.Write(string(path), file) }

func (path onDisk) WriteAside(name string, file []byte) (string, error) {
	if name == "" {
		name = unusedName(string(path) + ".backup")
	}
	return name, files.Write(name, file)
}
