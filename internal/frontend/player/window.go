// Package player is the console's window: it keeps time, reads keys and
// gamepads, plays sound and draws overlays. What it shows is up to a [Scene].
package player

import (
	"context"
	"fmt"
	"sync"
	"time"

	"kocka/internal/frontend/player/controls"
	"kocka/internal/frontend/player/device"
	"kocka/internal/frontend/player/help"
	"kocka/internal/frontend/player/overlay"
	"kocka/internal/frontend/player/settings"
	"kocka/internal/text/plain"
	"kocka/vm"
	"kocka/vm/isa"
)

// WorkTime is how much of a tick a scene's consoles may take. Work that needs
// more goes on in the next tick, so that the window stays alive.
const WorkTime = FrameTime * 3 / 4

// Scene is what a window shows.
type Scene interface {
	// Actions returns the hotkeys that the scene uses, for the help to list.
	Actions() controls.Actions
	// Tick is called 60 times a second, and returns whether to go on.
	Tick(Input) bool
}

// Input is what has happened since the last tick. For the console's own input, see [Window.Input].
type Input struct {
	Pressed, Held controls.Actions
	// Away is set while the window has lost the focus, or shows the help.
	Away bool
	// Relabelled is set if the prompts have changed, so that a still picture should be shown again.
	Relabelled bool
	// Leave is set if the user has asked in the help for the menu of cartridges.
	Leave bool
	// Pointed is set if the mouse has come to a Cell of the menu or the bar, and Clicked if it has chosen it.
	Pointed, Clicked bool
	Cell             int
	// Dragging is set if the mouse holds the seek bar, at the place Sought.
	Dragging bool
	Sought   int
}

// Options describe a window.
type Options struct {
	// Title is the cartridge's. Screenshots are named after it.
	Title    string
	Settings settings.Settings
	// Notify tells the terminal. It is called from any goroutine.
	Notify func(message string)
}

// Window is an open window. Open, Run, Close, KeyName, Labels and IgnoreHeld belong to the main
// goroutine; its other methods may be called from any.
type Window struct {
	device   device.Device
	options  Options
	settings settings.Settings
	// open ends when the user closes the window.
	open     context.Context
	quit     context.CancelFunc
	released bool // by Close, which may be called twice
	// jobs are the goroutines that write files. Close waits for them.
	jobs sync.WaitGroup

	inputs  inputs
	input   Input
	scene   Scene
	help    *help.Screen
	game    game
	labels  vm.Labels
	speaker speaker
	screen  screen
	// awakeTicks is how much longer the screen saver is held off.
	awakeTicks            int
	cursorHidden, greeted bool

	mu     sync.Mutex
	shared shared // guarded by mu
}

// Open opens a window on the device that open returns.
func Open(open func(device.Config) (device.Device, error), options Options) (*Window, error) {
	s, title := options.Settings, windowTitle(options.Title)
	d, err := open(device.Config{Scale: s.Scale, FullScreen: s.FullScreen, VSync: s.VSync, Icon: Icon(64), Title: title})
	if err != nil {
		return nil, err
	}
	w := &Window{device: d, options: options, settings: s}
	w.open, w.quit = context.WithCancel(context.Background())
	w.inputs = inputs{bindings: &w.settings.Bindings, firstSeat: s.FirstGamepad - 1}
	w.inputs.used[1].keys = 1
	w.relabel()
	w.input = Input{}
	w.screen.fills = s.Fit
	w.screen.init(d, title)
	w.SetTitle(options.Title)
	w.speaker = speaker{device: d, volume: s.Volume, report: w.Tell}
	w.speaker.open()
	return w, nil
}

func windowTitle(cartridge string) string {
	if cartridge == "" {
		return "Kocka-16"
	}
	return plain.Line(cartridge) + " - Kocka-16"
}

// Close closes the window, once the files that it is writing are whole.
func (w *Window) Close() {
	if w.released {
		return
	}
	w.released = true
	w.device.Close()
	w.jobs.Wait()
	if err := w.settings.Remember(w.options.Settings); err != nil {
		w.options.Notify(fmt.Sprintf("the volume and the screen mode are not kept: %v", err))
	}
}

// Done returns a channel that is closed once the user has closed the window.
func (w *Window) Done() <-chan struct{} { return w.open.Done() }

// Closed reports whether the user has closed the window.
func (w *Window) Closed() bool { return w.open.Err() != nil }

// Now returns the time on the window's clock, by which a scene can keep a tick short.
func (w *Window) Now() time.Duration { return w.device.Now() }

// Run shows a scene until it ends or the user closes the window.
func (w *Window) Run(scene Scene) {
	w.scene = scene
	w.followGame()
	w.present() // the first takes long, and would make the sound run dry
	for pace := (pacer{start: w.Now()}); ; w.present() {
		w.device.Sleep(pace.wait(w.Now()))
		// Ticks that are overdue run back to back, but not for so long that the picture freezes.
		for began := w.Now(); w.Now()-began < FrameTime && pace.take(w.Now()); {
			if !w.tick() {
				return
			}
		}
	}
}

// followGame notices that another cartridge is shown.
func (w *Window) followGame() {
	w.mu.Lock()
	before := w.game
	w.game = w.shared.game
	w.mu.Unlock()
	if w.game != before || !w.greeted {
		w.greeted = true
		w.greet()
		w.latch()
	}
}

func (w *Window) tick() bool {
	w.followGame()
	for event, ok := w.device.Poll(); ok; event, ok = w.device.Poll() {
		w.handle(event)
	}
	if w.Closed() {
		return false
	}
	if w.help != nil {
		w.help.Tick()
	}
	w.showCursor()
	input := w.input
	input.Away = input.Away || w.help != nil
	w.input = Input{Held: w.input.Held, Away: w.input.Away, Dragging: w.inputs.mouse.dragging, Sought: w.input.Sought}
	goOn := w.scene.Tick(input)

	w.mu.Lock()
	w.shared.ageMessages()
	sounds := w.shared.sounds
	w.shared.sounds.count = 0
	w.mu.Unlock()
	w.speaker.tick(sounds.frames[:sounds.count])
	w.keepAwake(sounds.count > 0)
	return goOn
}

// keepAwake holds off the screen saver while frames are played, as a gamepad does not count as activity.
func (w *Window) keepAwake(playing bool) {
	wasAwake := w.awakeTicks > 0
	w.awakeTicks = max(0, w.awakeTicks-1)
	if playing {
		w.awakeTicks = isa.FramesPerSecond
	}
	if awake := w.awakeTicks > 0; awake != wasAwake {
		w.device.KeepAwake(awake)
	}
}

func (w *Window) present() {
	var sheet *overlay.Sheet
	if w.help != nil {
		sheet = w.help.Sheet()
	}
	w.mu.Lock()
	w.screen.take(&w.shared, sheet)
	w.mu.Unlock()
	if err := w.screen.present(); err != nil {
		w.options.Notify(fmt.Sprintf("the picture cannot be shown: %v", err))
	}
}

// Input returns the input for a frame that is about to start. Call it once a
// frame: a press or a click that was shorter than a frame shows in one call.
func (w *Window) Input() vm.Input {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.shared.latches.Take()
}

// InputAsOne is like Input, with both pads taken for one.
func (w *Window) InputAsOne() vm.PlayerInput {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.shared.latches.TakeAsOne()
}

// TapStart presses START on pad 1, for a cartridge that has its own pause.
func (w *Window) TapStart() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.shared.latches.Pads[0].TapStart()
}

// DropPresses forgets the taps that Input has yet to show, such as those made during a pause.
func (w *Window) DropPresses() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.shared.latches.Drop()
}

// IgnoreHeld keeps what is down now from reaching the next scene.
func (w *Window) IgnoreHeld() {
	w.inputs.ignoreHeld()
	w.latch()
}
