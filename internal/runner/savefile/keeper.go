package savefile

import (
	"sync"
	"time"

	"kocka/internal/files"
)

// restAfterWrite spares the disk a cartridge that changes its save in every frame.
const restAfterWrite = 250 * time.Millisecond

// Keeper writes a save soon after it changes. The writing is done by its own
// goroutine, which Close ends, so that a slow disk drops no frame.
type Keeper struct {
	path   string
	notify func(message string)

	mu sync.Mutex
	// latest is written only by Update, under mu.
	latest Data

	changed, closing chan struct{}
	closed           chan error
}

// Keep starts to keep the save at path, which now holds onDisk. The keeper
// calls notify, from its own goroutine, when writing starts to fail.
func Keep(path string, onDisk Data, notify func(message string)) *Keeper {
	k := &Keeper{
		path: path, notify: notify, latest: onDisk,
		changed: make(chan struct{}, 1), closing: make(chan struct{}), closed: make(chan error),
	}
	go k.writeChanges(onDisk)
	return k
}

// Update takes the present contents of SAVE.
func (k *Keeper) Update(save []byte) {
	k.mu.Lock()
	copy(k.latest[:], save)
	k.mu.Unlock()
	select {
	case k.changed <- struct{}{}:
	default:
	}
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

func (k *Keeper) writeChanges(onDisk Data) {
	write := func() error {
		k.mu.Lock()
		data := k.latest
		k.mu.Unlock()
		if data == onDisk {
			return nil
		}
		err := files.Write(k.path, Encode(&data))
		if err == nil {
			onDisk = data
		}
		return err
	}
	var (
		failing bool
		changed = k.changed
		rested  <-chan time.Time
	)
	for {
		select {
		case <-k.closing:
			k.closed <- write()
			return
		case <-rested:
			if !failing {
				changed = k.changed
				continue
			}
		case <-changed:
		}
		err := write()
		if err != nil && !failing {
			k.notify("the save cannot be written, and the last one stays: " + err.Error())
		}
		failing, changed, rested = err != nil, nil, time.After(restAfterWrite)
	}
}
