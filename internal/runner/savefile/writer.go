package savefile

import "fmt"

// Storage is the place of one save: a file, or an entry in a browser's storage.
type Storage interface {
	// Read returns the stored file, or nil if there is none.
	Read() ([]byte, error)
	Write(file []byte) error
	// WriteAside writes a file beside the save, and returns its name. Given "", it picks a name that is not in use.
	WriteAside(name string, file []byte) (string, error)
}

// Writer writes one game's save to a place that other windows or tabs may write too, and loses no change of theirs.
//
// Changes to different variables are merged. The first time that both have changed
// one variable, the other's save is copied aside. The second time, the other is
// still playing, so this game saves to a copy from then on, and the copies stay few.
type Writer struct {
	storage Storage
	tell    func(message string)
	// base is the game's save at its last write, or at its start.
	base Save
	// clashed is set after the first clash, and aside names the copy after the second.
	clashed bool
	aside   string
}

// NewWriter returns the writer of a game that starts with this save.
func NewWriter(storage Storage, start Save, tell func(message string)) *Writer {
	return &Writer{storage: storage, tell: tell, base: start}
}

// Write stores the game's save. After an error it can be tried again.
func (w *Writer) Write(ours Save) error {
	if w.aside != "" {
		_, err := w.storage.WriteAside(w.aside, ours.Encode())
		return err
	}
	file, err := w.storage.Read()
	if err != nil {
		return err
	}
	merged, ok := w.mergeInto(file, ours)
	if !ok {
		_, unreadable := Decode(file)
		if w.clashed || unreadable != nil {
			return w.turnAside(ours)
		}
		name, err := w.storage.WriteAside("", file)
		if err != nil {
			return err
		}
		w.tell("another game has changed this save since this one started; its save is kept as " + name)
		w.clashed, merged = true, ours
	}
	if err := w.storage.Write(merged.Encode()); err != nil {
		return err
	}
	w.base = ours
	return nil
}

func (w *Writer) mergeInto(file []byte, ours Save) (merged Save, ok bool) {
	if file == nil {
		return ours, true
	}
	theirs, err := Decode(file)
	if err != nil {
		return Save{}, false
	}
	// A file without a layout was read by position, into the layout of base.
	return merge(w.base.in(ours.layout), ours, theirs.in(w.base.layout).in(ours.layout))
}

func (w *Writer) turnAside(ours Save) error {
	name, err := w.storage.WriteAside("", ours.Encode())
	if err == nil {
		w.aside = name
		w.tell(fmt.Sprintf("something else is changing this save, so this game saves to %s from now on", name))
	}
	return err
}
