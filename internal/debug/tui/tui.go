// Package tui is the debugger's full-screen view in a terminal.
//
// The view's goroutine owns the shell, except during each command, which
// runs on a goroutine of its own. Meanwhile the panes draw only from copies.
package tui

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"kocka/internal/debug/debugger"
	"kocka/internal/debug/shell"
)

const (
	usualSideWidth = 42
	// wakeKey is a key that no keyboard has, by which other goroutines ask for a draw.
	wakeKey     = tcell.KeyF64
	redrawEvery = 100 * time.Millisecond
)

type view struct {
	*shell.Shell
	screen tcell.Screen
	app    *tview.Application
	ctx    context.Context
	quit   context.CancelFunc

	main, locals, registers, calls, watches, memory, answers *pane
	line                                                     commandLine
	log                                                      log
	shown                                                    shown

	// finished takes the result of the running command; it is nil while there is none.
	finished  chan error
	interrupt context.CancelFunc
	waiting   []string
}

// Open takes over the terminal.
func Open() (tcell.Screen, error) {
	screen, err := tcell.NewScreen()
	if err == nil {
		err = screen.Init()
	}
	return screen, err
}

// opened keeps tview from opening a screen a second time.
type opened struct{ tcell.Screen }

func (opened) Init() error { return nil }

// Run shows the session on an open screen, until the user quits or ctx ends, and closes the screen. It calls begin first.
func Run(ctx context.Context, screen tcell.Screen, session *debugger.Session, begin func(context.Context, *shell.Shell)) error {
	v := &view{screen: screen, app: tview.NewApplication()}
	v.ctx, v.quit = context.WithCancel(ctx)
	v.Shell = shell.New(session, &v.log)
	v.Panes = true
	screen.SetCursorStyle(tcell.CursorStyleDefault, normal.color)
	screen.EnableMouse(tcell.MouseButtonEvents)
	v.app.SetScreen(opened{screen}).SetRoot(v.layOut(), true).SetInputCapture(v.handleKey)
	v.log.add("help lists the commands, and Tab completes them.\n", faint)
	v.refresh()
	v.start(func(ctx context.Context) error {
		begin(ctx, v.Shell)
		return nil
	})
	stopWaking := context.AfterFunc(v.ctx, v.wake)
	err := v.app.Run()
	stopWaking()
	v.quit()
	if v.finished != nil {
		<-v.finished
	}
	return err
}

func (v *view) layOut() tview.Primitive {
	v.main, v.answers = newPane(""), newPane("Commands")
	v.locals, v.registers, v.calls = newPane("Locals"), newPane("Registers"), newPane("Backtrace")
	v.watches, v.memory = newPane("Watches"), newPane("Memory")
	v.main.run, v.main.clickWidth = v.submit, gutterWidth
	v.calls.run, v.calls.clickWidth = v.submit, usualSideWidth
	v.line.init(v.submit)
	left := tview.NewFlex().SetDirection(tview.FlexRow).
		AddItem(v.main, 0, 1, false).AddItem(v.answers, 0, 0, false).AddItem(v.line.field, 1, 0, true)
	side := tview.NewFlex().SetDirection(tview.FlexRow).
		AddItem(v.locals, 0, 5, false).AddItem(v.registers, registerRows+1, 0, false).
		AddItem(v.calls, 0, 3, false).AddItem(v.watches, 0, 3, false).AddItem(v.memory, 0, 3, false)
	columns := tview.NewFlex().AddItem(left, 0, 1, true).
		AddItem(tview.NewBox().SetBackgroundColor(backgroundColor), 1, 0, false).AddItem(side, 0, 0, false)
	v.app.SetBeforeDrawFunc(func(screen tcell.Screen) bool {
		width, height := screen.Size()
		sideWidth := max(min(usualSideWidth, width*9/20), width/3)
		columns.ResizeItem(side, sideWidth, 0)
		rows, answer, grown := v.log.rows(width - sideWidth - 1)
		v.answers.setRows(rows)
		if grown {
			v.answers.top = len(rows)
		}
		// A long answer takes room from the source, until the next command.
		left.ResizeItem(v.answers, max(height/4, min(answer+1, height*2/3)), 0)
		return false
	})
	return tview.NewFlex().SetDirection(tview.FlexRow).
		AddItem(strip(v.statusRow), 1, 0, false).AddItem(columns, 0, 1, true).AddItem(strip(keysRow), 1, 0, false)
}

// wake is safe for any goroutine. If the queue is full, the keys in it do as well.
func (v *view) wake() { _ = v.screen.PostEvent(tcell.NewEventKey(wakeKey, 0, tcell.ModNone)) }

// submit runs a command line, once those before it are done.
func (v *view) submit(line string) {
	v.waiting = append(v.waiting, line)
	v.startNext()
}

func (v *view) startNext() {
	if v.finished != nil || len(v.waiting) == 0 {
		return
	}
	line := strings.TrimSpace(v.waiting[0])
	v.waiting = v.waiting[1:]
	if line == "" {
		line = v.Again()
	}
	v.log.add(shell.Prompt+line+"\n", faint)
	v.start(func(ctx context.Context) error { return v.Execute(ctx, line) })
}

// start runs a command, and has the view drawn while it does.
func (v *view) start(command func(context.Context) error) {
	ctx, cancel := context.WithCancel(v.ctx)
	finished := make(chan error, 1)
	v.finished, v.interrupt, v.shown.started = finished, cancel, time.Now()
	go func() {
		finished <- command(ctx)
		v.wake()
	}()
	go func() {
		for ticks := time.Tick(redrawEvery); ctx.Err() == nil || len(finished) > 0; <-ticks {
			v.wake()
		}
	}()
}

// collect takes the shell back if the running command has finished.
func (v *view) collect() {
	select {
	case err := <-v.finished:
		v.interrupt()
		v.finished = nil
		if errors.Is(err, shell.ErrQuit) {
			v.quit()
			return
		} else if err != nil {
			v.log.add(err.Error()+"\n", alarm)
		}
		v.refresh()
		v.startNext()
	default:
	}
}

// moveKeys gives the command of each key. With Shift, it goes backwards.
var moveKeys = map[tcell.Key]string{tcell.KeyF5: "continue", tcell.KeyF10: "next", tcell.KeyF11: "step", tcell.KeyF12: "finish"}

// scrollKeys gives the columns and rows by which each key scrolls, with Alt.
var scrollKeys = map[tcell.Key][2]int{tcell.KeyLeft: {-8, 0}, tcell.KeyRight: {8, 0}, tcell.KeyUp: {0, -4}, tcell.KeyDown: {0, 4}}

func (v *view) handleKey(event *tcell.EventKey) *tcell.EventKey {
	v.collect()
	v.app.SetFocus(v.line.field) // a click on a bar takes it away
	key, shifted := event.Key(), event.Modifiers()&tcell.ModShift != 0
	if key >= tcell.KeyF13 && key <= tcell.KeyF24 { // how some terminals send Shift
		key, shifted = key-(tcell.KeyF13-tcell.KeyF1), true
	}
	idle, alt := v.finished == nil, event.Modifiers()&tcell.ModAlt != 0
	_, _, _, page := v.answers.GetRect()
	switch by, scrolls := scrollKeys[key]; {
	case v.ctx.Err() != nil, key == tcell.KeyCtrlD && v.line.field.GetText() == "":
		v.app.Stop()
	case key == wakeKey:
	case key == tcell.KeyCtrlC && idle:
		v.line.field.SetText("")
	case key == tcell.KeyCtrlC:
		v.waiting = nil
		v.interrupt()
	case moveKeys[key] != "" && shifted:
		v.press("reverse-" + moveKeys[key])
	case moveKeys[key] != "":
		v.press(moveKeys[key])
	case key == tcell.KeyF9:
		v.press(v.shown.toggle)
	case key == tcell.KeyF2:
		v.press(v.shown.nextView)
	case key == tcell.KeyF3 && idle:
		v.shown.actualSize = !v.shown.actualSize
	case scrolls && alt:
		v.main.scroll(by[0], by[1])
	case key == tcell.KeyPgUp:
		v.answers.scroll(0, -max(1, page-2))
	case key == tcell.KeyPgDn:
		v.answers.scroll(0, max(1, page-2))
	case key == tcell.KeyTab && idle:
		v.complete()
	case key == tcell.KeyUp:
		v.line.recall(-1)
	case key == tcell.KeyDown:
		v.line.recall(+1)
	default:
		return event
	}
	return nil
}

// press keeps a held key from queueing commands that would run long after it is let go.
func (v *view) press(command string) {
	if len(v.waiting) == 0 {
		v.submit(command)
	}
}

func (v *view) complete() {
	const maxListed = 40
	text := v.line.field.GetText()
	start, choices := v.Complete(text)
	if len(choices) == 0 {
		return
	}
	// The choices are sorted, so what the first and the last share, all do.
	shared := []rune(choices[0])
	for !strings.HasPrefix(choices[len(choices)-1], string(shared)) {
		shared = shared[:len(shared)-1]
	}
	completed := text[:start] + string(shared)
	if len(choices) == 1 && start == 0 {
		completed += " "
	}
	v.line.field.SetText(completed)
	if completed == text && len(choices) > 1 {
		if len(choices) > maxListed {
			choices = append(choices[:maxListed], fmt.Sprintf("and %d more", len(choices)-maxListed))
		}
		v.log.add(strings.Join(choices, "  ")+"\n", name)
	}
}
