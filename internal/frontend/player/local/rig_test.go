package local

import (
	"io/fs"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"kocka/cart"
	"kocka/inspect"
	"kocka/internal/frontend/player"
	"kocka/internal/frontend/player/settings"
	"kocka/internal/runner"
	"kocka/internal/runner/launch"
	"kocka/internal/runner/savefile"
	"kocka/test/devicetest"
	"kocka/test/harness"
	"kocka/timeline"
)

// counter counts frames and presses of A, which it also saves. B makes it fault, and X halt.
const counter = `
title "It's a test"
id "test"
var frames: word
var presses: word
save record: word
proc main
    st   [MAP_FRONT], 'A'
    loop
        ld   r1, [frames]
        add  r1, 1
        st   [frames], r1
        st   [PALETTE], r1
        ld   r2, [PAD1_PRESSED]
        if r2 & BTN_A
            ld   r3, [presses]
            add  r3, 1
            st   [presses], r3
            st   [record], r1
        else if r2 & BTN_B
            div  r1, r0
        else if r2 & BTN_X
            halt 0
        end
        wait
    end
end
`

// terminal collects what several goroutines print.
type terminal struct {
	mu   sync.Mutex
	text strings.Builder
}

func (t *terminal) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.Write(data)
}

func (t *terminal) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.String()
}

// rig is a game on a fake computer.
type rig struct {
	*game
	*devicetest.Device
	t        *testing.T
	folder   string
	terminal terminal
	// ticksLeft is of the present run, and stopped is set once the game has ended one.
	ticksLeft int
	stopped   bool
}

// setup is what a test may change before the game starts.
type setup struct {
	Options
	run  *launch.Run
	game runner.Options
	from *timeline.Recording
}

func newRig(t *testing.T, source string, prepare func(*setup)) *rig {
	t.Helper()
	r := &rig{Device: devicetest.New(), t: t, folder: filepath.Join(t.TempDir(), "it's $mine")}
	s := settings.Default()
	s.Captures, s.GIFSeconds = r.folder, 2
	window, err := player.Open(r.Open, player.Options{Settings: s, Notify: func(m string) { r.terminal.Write([]byte(m + "\n")) }})
	if err != nil {
		t.Fatal(err)
	}
	o := setup{Options: Options{Terminal: &r.terminal, Faults: r.folder}, run: new(launch.Run)}
	o.from = &timeline.Recording{Cartridge: harness.Source(source).Cartridge(t)}
	o.run.Process.Context, o.game.Live, o.game.Slots = t.Context(), true, slots{}
	if prepare != nil {
		prepare(&o)
	}
	if o.run.Game, err = runner.PowerOn(o.from, o.game); err != nil {
		t.Fatal(err)
	}
	if o.run.Session != nil {
		o.run.Reloader = o.run.Session
		o.run.Session.Restarted(o.run.Timeline)
	}
	r.game = newGame(o.run, window, o.Options)
	t.Cleanup(r.writing.Wait)
	t.Cleanup(r.HandOver) // which stops the save's goroutine
	return r
}

// slots holds the files of saved states in memory.
type slots map[int][]byte

func (s slots) Describe(int) string { return "is in memory" }

func (s slots) Read(slot int) (*timeline.Recording, error) {
	if s[slot] == nil {
		return nil, fs.ErrNotExist
	}
	return timeline.Decode(s[slot])
}

func (s slots) Write(slot int, state *timeline.Recording) (err error) {
	s[slot], err = state.Encode()
	return err
}

// keepSave gives the game a save file, and returns its path.
func keepSave(t *testing.T, o *setup) (path string) {
	path = filepath.Join(t.TempDir(), "test.sav")
	o.game.OpenSave = func(c *cart.Cartridge, _ bool) (savefile.Save, runner.Keeper, error) {
		save := savefile.Save{}.For(c)
		return save, savefile.Keep(path, save, func(m string) { t.Error(m) }), nil
	}
	return path
}

// record ends the game, and returns the first word of a save file.
func (r *rig) record(path string) uint16 {
	if err := r.Run.Close(); err != nil {
		r.t.Fatal(err)
	}
	return recordIn(r.t, path)
}

func recordIn(t *testing.T, path string) uint16 {
	data, err := savefile.Read(path)
	if err != nil {
		t.Fatal(err)
	}
	return uint16(data.Data[0]) | uint16(data.Data[1])<<8
}

func (r *rig) Tick(in player.Input) bool {
	r.stopped = !r.game.Tick(in)
	r.ticksLeft--
	return r.ticksLeft > 0 && !r.stopped
}

// run taps the keys, and lets ticks pass.
func (r *rig) run(ticks int, keys ...string) {
	r.Tap(keys...)
	r.ticksLeft = ticks
	r.window.Run(r)
	if r.Over() && r.Frames == nil {
		r.t.Fatal(r.Run.Close())
	}
}

func (r *rig) hold(ticks int, key string) {
	r.Down(key)
	r.run(ticks)
	r.Up(key)
}

func (r *rig) expect(variable string, want int64) {
	r.t.Helper()
	value, err := inspect.Globals(r.Machine).Evaluate(variable)
	if err != nil {
		r.t.Fatal(err)
	}
	if got := value.Int(); got != want {
		r.t.Errorf("%s is %d, want %d", variable, got, want)
	}
}

func (r *rig) expectPrinted(text string) {
	r.t.Helper()
	if got := r.terminal.String(); !strings.Contains(got, text) {
		r.t.Errorf("the terminal lacks %q:\n%s", text, got)
	}
}
