package player

import (
	"slices"
	"strings"

	"kocka/cart"
	"kocka/internal/frontend/player/controls"
	"kocka/internal/frontend/player/overlay"
	"kocka/vm"
	"kocka/vm/isa"
)

// shared is the part of a window that any goroutine may change.
type shared struct {
	latches controls.Inputs
	picture vm.Picture
	prompts *vm.Prompts
	// rival is shown beside the picture while hasRival is set.
	rival    vm.Picture
	hasRival bool
	// cartridge is the one that the picture is from, and game what follows from it.
	cartridge *cart.Cartridge
	game      game
	menu      *overlay.Sheet
	// name is the cartridge's title, and title the window's.
	name, title string
	// greeting follows the title for a while. There it covers nothing that the game shows.
	greeting      string
	greetingTicks int
	content       overlay.Content
	// ticksLeft belongs to content.Messages, which is newest first.
	ticksLeft [overlay.MaxMessages]int
	// sounds waits for the end of the tick. A console on another goroutine may bring two at once.
	sounds struct {
		frames [3]vm.Samples
		count  int
	}
}

// game is what the window needs to know about what it shows.
type game struct {
	names                cart.ButtonNames
	readsPointer, isMenu bool
}

// Show makes the console's picture the one that the window shows.
func (w *Window) Show(m *vm.Machine) {
	w.mu.Lock()
	defer w.mu.Unlock()
	m.DrawWith(&w.shared.picture, w.shared.prompts)
	if c := m.Cartridge(); c != w.shared.cartridge {
		w.shared.cartridge, w.shared.game = c, game{names: c.Buttons, readsPointer: c.ReadsPointer()}
	}
}

// SetRival shows a second console's picture beside the first. Nil takes it and its caption away.
func (w *Window) SetRival(m *vm.Machine) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.shared.hasRival = m != nil
	if m == nil {
		w.shared.content.Caption = overlay.Caption{}
	} else {
		m.Draw(&w.shared.rival)
	}
}

// SetCaption shows text around the rival's picture until the next call.
func (w *Window) SetCaption(caption overlay.Caption) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.shared.content.Caption = caption
}

// SetBar shows a seek bar below the picture until the next call. Nil shows none.
func (w *Window) SetBar(bar *overlay.Bar) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.shared.content.Bar = bar
}

// SetMenu shows a sheet in place of any game until the next call. Nil shows none.
func (w *Window) SetMenu(sheet *overlay.Sheet) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.shared.menu, w.shared.picture = sheet, vm.Picture{}
	clear(w.shared.content.Messages[:])
	w.shared.cartridge, w.shared.game = nil, game{isMenu: sheet != nil}
}

// Play plays the sound of the frame that has just ended. When the calls stop, the sound fades out.
func (w *Window) Play(m *vm.Machine) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if sounds := &w.shared.sounds; sounds.count < len(sounds.frames) {
		m.Sound(&sounds.frames[sounds.count])
		sounds.count++
	}
}

// SetTitle takes the title of a new cartridge.
func (w *Window) SetTitle(title string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.shared.name, w.shared.title = title, windowTitle(title)
}

// SetStatus shows a line in a corner until the next call. "" shows none.
func (w *Window) SetStatus(status string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.shared.content.Status = status
}

// SetPanel shows a box of text over the picture until the next call. The zero Panel shows none.
func (w *Window) SetPanel(panel overlay.Panel) {
	// A tab is one column, as it is in the line that puts a caret under it.
	panel.Text = strings.ReplaceAll(panel.Text, "\t", " ")
	w.mu.Lock()
	defer w.mu.Unlock()
	w.shared.content.Panel = panel
}

// SetMeter shows the cycle meter until the next call. The zero Meter shows none.
func (w *Window) SetMeter(meter *overlay.Meter) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.shared.content.Meter = *meter
}

// Say shows a message for long enough to read it. It replaces one that starts
// with the same word, so that "Volume 70%" does not pile up on "Volume 80%".
func (w *Window) Say(message string) {
	const leastTicks, ticksPerLetter = 2 * isa.FramesPerSecond, 3
	w.mu.Lock()
	defer w.mu.Unlock()
	messages, ticksLeft := w.shared.content.Messages[:], w.shared.ticksLeft[:]
	word, _, _ := strings.Cut(message, " ")
	dropped := slices.IndexFunc(messages, func(shown string) bool { return strings.HasPrefix(shown, word+" ") })
	if dropped < 0 {
		dropped = len(messages) - 1
	}
	copy(messages[1:], messages[:dropped])
	copy(ticksLeft[1:], ticksLeft[:dropped])
	messages[0], ticksLeft[0] = message, leastTicks+ticksPerLetter*min(len(message), 120)
}

// Tell gives a message that matters to both the window and the terminal.
func (w *Window) Tell(message string) {
	w.Say(message)
	w.options.Notify(message)
}

func (s *shared) ageMessages() {
	s.greetingTicks = max(0, s.greetingTicks-1)
	if s.greetingTicks == 0 {
		s.greeting = ""
	}
	for i := range s.ticksLeft {
		s.ticksLeft[i] = max(0, s.ticksLeft[i]-1)
		if s.ticksLeft[i] == 0 {
			s.content.Messages[i] = ""
		}
	}
}
