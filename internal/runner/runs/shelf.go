package runs

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"sync"

	"kocka/vm"
)

// What a shelf keeps of each standing, and in all.
const (
	BestKept   = 3
	LatestKept = 10
	maxKept    = 200
)

// Store holds the files of one cartridge's runs. A file never changes, so several programs can share a store.
type Store interface {
	Names() ([]string, error)
	Read(name string) ([]byte, error)
	Write(name string, file []byte) error
	// Remove succeeds if the file has already gone.
	Remove(name string) error
}

// Entry is a kept run.
type Entry struct {
	Summary
	Name string
	Size int
	// Place is 1 for the best of its category and standing, 2 for the next, and so on.
	Place int
}

// Shelf keeps the best runs of each category and the latest ones. Any goroutine may use it.
type Shelf struct {
	Store Store
	// Room is how many bytes the files may take. One run may take a quarter of it.
	Room int

	mu sync.Mutex
	// known saves reading a file twice. Nil stands for one that is damaged or newer, and is left alone.
	known map[string]*Entry
}

// List returns the kept runs, the latest first.
func (s *Shelf) List() ([]Entry, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	names, err := s.Store.Names()
	known := map[string]*Entry{}
	var entries []Entry
	for _, name := range names {
		entry, isKnown := s.known[name]
		if !isKnown {
			file, err := s.Store.Read(name)
			if err != nil {
				continue // another program has just removed it
			}
			if summary, _, err := decodeSummary(file); err == nil {
				entry = &Entry{Summary: summary, Name: name, Size: len(file)}
			}
		}
		known[name] = entry
		if entry != nil {
			entries = append(entries, *entry)
		}
	}
	s.known = known
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Or(cmp.Compare(b.When, a.When), cmp.Compare(b.Name, a.Name)) })
	for i := range entries {
		entries[i].Place = place(entries, i)
	}
	return entries, err
}

// place ranks an entry in a list that has the latest first. Of two equal results, the earlier is the better.
func place(entries []Entry, of int) int {
	e, place := &entries[of], 1
	for i := range entries {
		if other := &entries[i]; other.rivals(e) && (other.Beats(&e.Run) || other.Figure == e.Figure && i > of) {
			place++
		}
	}
	return place
}

func (e *Entry) rivals(other *Entry) bool {
	return e.Category == other.Category && e.Standing == other.Standing && kind(&e.Run) == kind(&other.Run)
}

func kind(run *vm.Run) [2]bool { return [2]bool{run.MoreIsBetter, run.InFrames} }

// Open reads a kept run.
func (s *Shelf) Open(name string) (*Run, error) {
	file, err := s.Store.Read(name)
	if err != nil {
		return nil, err
	}
	return Decode(file)
}

// Keep stores a run, and removes those that there is no longer a reason or room to keep. It returns the new entry.
func (s *Shelf) Keep(run *Run) (Entry, error) {
	file, err := run.Encode()
	if err != nil {
		return Entry{}, err
	}
	if len(file) > s.Room/4 {
		return Entry{}, fmt.Errorf("it takes %d KiB, and the limit is %d KiB", len(file)>>10, s.Room/4>>10)
	}
	name := fmt.Sprintf("%d-%08x%s", run.When, crc32.ChecksumIEEE(file[:len(file)-crc32.Size]), Extension)
	if err := s.Store.Write(name, file); err != nil {
		return Entry{}, err
	}
	entries, err := s.List()
	kept := worthKeeping(entries, s.Room)
	for _, entry := range entries {
		if !slices.Contains(kept, entry) {
			err = errors.Join(err, s.Store.Remove(entry.Name))
		}
	}
	if i := slices.IndexFunc(kept, func(e Entry) bool { return e.Name == name }); i >= 0 {
		return kept[i], err
	}
	return Entry{}, cmp.Or(err, errors.New("better and later runs fill the room"))
}

// worthKeeping fills the room with one standing after the other, so that no run pushes out one that counts for more.
func worthKeeping(entries []Entry, room int) (kept []Entry) {
	for standing := Unassisted; standing <= Assisted; standing++ {
		var bests, latest, runnersUp []Entry
		seen := 0
		for _, entry := range entries {
			if entry.Standing != standing {
				continue
			}
			seen++
			switch {
			case entry.Place == 1:
				bests = append(bests, entry)
			case seen <= LatestKept:
				latest = append(latest, entry)
			case entry.Place <= BestKept:
				runnersUp = append(runnersUp, entry)
			}
		}
		for _, entry := range slices.Concat(bests, latest, runnersUp) {
			if entry.Size <= room && len(kept) < maxKept {
				kept, room = append(kept, entry), room-entry.Size
			}
		}
	}
	return kept
}
