package player

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"kocka/internal/runner/capture"
)

// Capture writes a new file in the folder for captures, on a goroutine of its
// own so that no frame is dropped, and tells the user how that went.
func (w *Window) Capture(extension string, write func(path string) error) {
	w.mu.Lock()
	name := w.shared.name
	w.mu.Unlock()
	w.CaptureAs(name, extension, write, w.Say)
}

// CaptureAs is like Capture, with the start of the file's name. Its message goes to the terminal, and to say.
func (w *Window) CaptureAs(name, extension string, write func(path string) error, say func(message string)) {
	w.jobs.Go(func() {
		folder := w.options.Settings.Captures
		if rest, ok := strings.CutPrefix(folder, "~/"); ok {
			if home, err := os.UserHomeDir(); err == nil {
				folder = filepath.Join(home, rest)
			}
		}
		path, err := capture.WriteNew(folder, name, extension, write)
		message := "saved " + path
		if err != nil {
			message = fmt.Sprintf("nothing was saved: %v", err)
		}
		say(message)
		w.options.Notify(message)
	})
}

// GIFSeconds returns how much of the past the GIF key saves.
func (w *Window) GIFSeconds() int { return w.settings.GIFSeconds }

func (w *Window) screenshot() {
	w.mu.Lock()
	picture := w.shared.picture
	w.mu.Unlock()
	w.Capture(".png", func(path string) error { return capture.PNG(&picture, path) })
}
