package savefile

import (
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
	// latest is written only by Update, under mu.
	latest Data

	closing chan struct{}
	closed  chan error
}

// Keep starts to keep the save at path, which now holds onDisk. The keeper
// calls notify, from its own goroutine, when writing starts to fail.
func Keep(path string, onDisk Data, notify func(message string)) *Keeper {
	k := &Keeper{path: path, latest: onDisk, closing: make(chan struct{}), closed: make(chan error)}
	go func() { k.closed <- k.writeChanges(onDisk, notify) }()
	return k
}

// Update takes the present contents of SAVE.
func (k *Keeper) Update(save []byte) {
	k.mu.Lock()
	defer k.mu.Unlock()
	copy(k.latest[:], save)
}

// Backup copies the save to a new file beside it, and returns that file's name.
// It is for when a loaded state is about to take records away.
func (k *Keeper) Backup() (string, error) {
	name := unusedName(k.path + ".backup")
	return name, files.Write(name, Encode(&k.latest))
}

// Close writes what is not yet written, and reports if that fails.
func (k *Keeper) Close() error {
	close(k.closing)
	return <-k.closed
}

func (k *Keeper) writeChanges(onDisk Data, notify func(message string)) (err error) {
	for open := true; open; {
		select {
		case _, open = <-k.closing:
		case <-time.After(writeInterval):
		}
		k.mu.Lock()
		data := k.latest
		k.mu.Unlock()
		failing := err != nil
		err = nil
		if data != onDisk {
			err = files.Write(k.path, Encode(&data))
		}
		if err == nil {
			onDisk = data
		} else if open && !failing {
			notify("the save cannot be written, and the last one stays: " + err.Error())
		}
	}
	return err
}
