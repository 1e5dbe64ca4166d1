package launch

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"sync/atomic"

	"golang.org/x/term"

	"kocka/inspect"
	"kocka/internal/files"
	"kocka/internal/runner"
	"kocka/internal/runner/capture"
	"kocka/internal/runner/reload"
	"kocka/internal/runner/runs"
	"kocka/internal/text/plain"
	"kocka/timeline"
	"kocka/vm"
)

// Run is a game on this computer. Its files are written by Finish; defer Discard for when the game never begins.
type Run struct {
	*runner.Game
	Config  Config
	Process Process
	Guard   Guard
	// Printed takes the cartridge's text to standard output. It is flushed after each frame.
	Printed *bufio.Writer
	// Test is nil without Config.Test.
	Test *Test
	// Builds and Session are nil without Config.Watch.
	Builds  <-chan reload.Build
	Session *reload.Session
	// Shelf is nil if no runs are kept, and Race is nil without Config.Race.
	Shelf *runs.Shelf
	Race  *runs.Race

	onSaveNews atomic.Pointer[func(message string)]
}

// Start powers on the game that config describes.
func Start(config Config) (*Run, error) { return start(config, (*Run).powerOn) }

// StartGuest prepares the files of a game whose console comes from elsewhere. Set Timeline once it has come.
func StartGuest(config Config) (*Run, error) {
	return start(config, func(r *Run) error {
		r.Game = runner.Follow(nil, r.options())
		return r.claimFiles()
	})
}

func start(config Config, makeGame func(*Run) error) (*Run, error) {
	r := &Run{Config: config}
	r.Process.listen()
	if err := makeGame(r); err != nil {
		r.Process.StopListening()
		return nil, err
	}
	return r, r.startOutputs()
}

func (r *Run) powerOn() (err error) {
	var rival *runs.Run
	if r.Config.Race != "" {
		if rival, err = r.Config.readRace(); err != nil {
			return err
		}
		r.Guard.Protect("the run to race comes from this file", r.Config.Race)
	}
	open := r.Config.Open
	if r.Config.Watch {
		open = r.awaitFirstBuild
	}
	origin, err := open()
	if err != nil {
		return err
	}
	r.Guard.Protect(FromCartridge, origin.Files...)
	if err := r.claimFiles(); err != nil {
		return err
	}
	options := r.options()
	if rival != nil {
		if r.Race, err = runs.NewRace(rival, origin.Recording.Cartridge); err != nil {
			return fmt.Errorf("%s: %w", r.Config.Race, err)
		}
		options.FirstCourse = rival.Course()
	}
	r.Test, r.Shelf = origin.Test, r.Config.shelf(origin)
	if r.Test == nil {
		options.Store = r.Config.store(origin, r.tellAboutSave)
	}
	r.Game, err = runner.PowerOn(origin.Recording, options)
	if err == nil && r.Session != nil {
		r.Reloader = r.Session
		r.Session.Restarted(r.Timeline)
	}
	return err
}

// OnSaveNews sends messages about the save file to tell, which is called on another goroutine, and not to [Notify].
func (r *Run) OnSaveNews(tell func(message string)) { r.onSaveNews.Store(&tell) }

func (r *Run) tellAboutSave(message string) {
	if tell := r.onSaveNews.Load(); tell != nil {
		(*tell)(message)
	} else {
		Notify(message)
	}
}

func (r *Run) claimFiles() error {
	c := &r.Config
	r.Guard.Protect("the buttons come from this file", c.Pads)
	outputs := []guarded{{c.Save, "--save"}, {c.Record, "--record"}, {c.Screenshot, "--screenshot"}, {c.WAV, "--wav"}, {c.GIF, "--gif"}, {c.Profile, "--output"}}
	if c.ReadOnlySave || c.Replay != "" || c.Boot.Defects != nil {
		r.Guard.outputs, outputs = outputs[:1:1], outputs[1:] // the save need not be writable
	}
	for _, output := range outputs {
		if err := r.Guard.Claim(output.label, output.path); err != nil {
			return err
		}
	}
	return nil
}

func (r *Run) options() runner.Options {
	c := &r.Config
	options := runner.Options{Replay: c.Replay != "", Frames: c.Frames, Live: !c.Headless || c.Watch, Recorded: c.Record != "", FirstCourse: c.Course, Tell: Notify}
	if !c.Headless && !c.SeedGiven && c.Test == "" {
		options.NewSeed = func() uint64 { return uint64(rand.Uint32()) }
	}
	return options
}

func (r *Run) startOutputs() error {
	c := &r.Config
	var stdout io.Writer = &r.Process
	if term.IsTerminal(int(os.Stdout.Fd())) {
		stdout = &plain.Writer{To: stdout}
	}
	r.Printed = bufio.NewWriter(stdout)
	r.Outputs = []runner.Output{flusher{r.Printed}}
	if c.Record != "" {
		r.Outputs = append(r.Outputs, atEnd(func() error { return r.Recording().WriteFile(c.Record) }))
	}
	if c.Screenshot != "" {
		r.Outputs = append(r.Outputs, atEnd(func() error { return capture.Screenshot(r.Machine, c.Screenshot) }))
	}
	err := errors.Join(r.addRecorder(capture.WAV, c.WAV), r.addRecorder(capture.GIF, c.GIF))
	if err != nil {
		r.Discard()
	}
	return err
}

func (r *Run) addRecorder(start func(path string) (runner.Output, error), path string) error {
	if path == "" {
		return nil
	}
	recorder, err := start(path)
	if err == nil {
		r.Outputs = append(r.Outputs, recorder)
	}
	return err
}

// atEnd is an output that is written when the game is over.
type atEnd func() error

func (atEnd) Add(*vm.Machine) error { return nil }
func (write atEnd) Close() error    { return write() }
func (atEnd) Discard()              {}

// flusher is the output of what the cartridge prints.
type flusher struct{ text *bufio.Writer }

func (f flusher) Add(*vm.Machine) error { return f.Close() }
func (flusher) Discard()                {}

func (f flusher) Close() error {
	if err := f.text.Flush(); err != nil {
		return fmt.Errorf("standard output: %w", err)
	}
	return nil
}

// PlayHeadless plays at full speed, with no buttons pressed, until the game or its replay ends.
func (r *Run) PlayHeadless() {
	r.Keep = timeline.KeepNone
	for r.Process.Context.Err() == nil && !r.Over() && !r.Paused && !r.Machine.Ended() {
		r.Advance(func() vm.Pads { return vm.Pads{} }, nil)
	}
}

// Finish writes the game's files. It returns err, which is the front end's, with whatever else went wrong.
func (r *Run) Finish(err error) error {
	if failed := r.Close(); failed != nil {
		err = errors.Join(err, failed)
	}
	if lost := r.Process.lost.Load(); lost != nil && !errors.Is(err, *lost) {
		err = errors.Join(err, files.Named("standard output", *lost))
	}
	return err
}

// Discard drops the outputs that are not yet written, and stops saving.
func (r *Run) Discard() {
	for _, output := range r.Outputs {
		output.Discard()
	}
	r.HandOver()
}

// Outcome returns how the console ends the command: nil unless it has faulted, or halted with a status.
func (r *Run) Outcome() error {
	m := r.Machine
	if fault := m.Fault(); fault != nil {
		return Exit{StatusFault, inspect.FaultReport(m.Cartridge(), fault)}
	}
	if m.Phase == vm.HasHalted && m.Status != 0 {
		return Exit{Status: min(int(m.Status), StatusMostHalt)}
	}
	return nil
}
