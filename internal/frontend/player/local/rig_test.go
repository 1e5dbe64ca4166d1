package local

import (
	"context"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"kocka/asm"
	"kocka/cart"
	"kocka/internal/frontend/player"
	"kocka/internal/frontend/player/devicetest"
	"kocka/internal/frontend/player/settings"
	"kocka/internal/runner/savefile"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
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

func assemble(t *testing.T, source string) *cart.Cartridge {
	t.Helper()
	c, diagnostics := asm.Assemble(fstest.MapFS{"main.kasm": {Data: []byte(source)}}, "main.kasm", asm.Options{})
	if c == nil {
		t.Fatal(diagnostics)
	}
	return c
}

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

func newRig(t *testing.T, source string, prepare func(*Options)) *rig {
	t.Helper()
	r := &rig{Device: devicetest.New(), t: t, folder: filepath.Join(t.TempDir(), "it's $mine")}
	s := settings.Default()
	s.Captures, s.GIFSeconds = r.folder, 2
	window, err := player.Open(r.Open, player.Options{Settings: s, Notify: func(m string) { r.terminal.Write([]byte(m + "\n")) }})
	if err != nil {
		t.Fatal(err)
	}
	options := Options{
		FrameEnded: func(*vm.Machine) error { return nil }, Terminal: &r.terminal,
		States: filepath.Join(r.folder, "state"), Faults: r.folder,
	}
	if options.Timeline, err = timeline.New(assemble(t, source), vm.Boot{}); err != nil {
		t.Fatal(err)
	}
	if prepare != nil {
		prepare(&options)
	}
	r.game = newGame(context.Background(), window, options)
	t.Cleanup(r.writing.Wait)
	return r
}

// keepSave gives the game a save file, and returns the function that closes it and reads its record.
func keepSave(t *testing.T, options *Options) (path string, record func() uint16) {
	path = filepath.Join(t.TempDir(), "test.sav")
	options.Keeper = savefile.Keep(path, savefile.Data{}, func(m string) { t.Error(m) })
	keeper := options.Keeper
	return path, func() uint16 {
		if err := keeper.Close(); err != nil {
			t.Fatal(err)
		}
		return recordIn(t, path)
	}
}

func recordIn(t *testing.T, path string) uint16 {
	data, err := savefile.Read(path)
	if err != nil {
		t.Fatal(err)
	}
	return uint16(data[0]) | uint16(data[1])<<8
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
	if r.err != nil {
		r.t.Fatal(r.err)
	}
}

func (r *rig) hold(ticks int, key string) {
	r.Down(key)
	r.run(ticks)
	r.Up(key)
}

func (r *rig) expect(variable string, want uint16) {
	r.t.Helper()
	m := r.Timeline.Machine
	symbol, _ := m.Cartridge().Debug.Symbol(variable)
	if got := m.Word(isa.Addr(symbol.Value)); got != want {
		r.t.Errorf("%s is %d, want %d", variable, got, want)
	}
}

func (r *rig) expectPrinted(text string) {
	r.t.Helper()
	if got := r.terminal.String(); !strings.Contains(got, text) {
		r.t.Errorf("the terminal lacks %q:\n%s", text, got)
	}
}
