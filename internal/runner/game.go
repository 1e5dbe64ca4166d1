// Package runner is one running game: its power-on, its save, its outputs, the
// check at a replay's end, and the player's moves in time.
//
// It has no files, signals or clock. It is handed a store and outputs, and
// works within a [Budget], so that it also runs on a browser's one thread.
// Package launch provides these on a computer.
package runner

import (
	"cmp"
	"errors"
	"slices"

	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

// Options describe a game. With the zero value, it keeps nothing and never ends by itself.
type Options struct {
	// Replay makes the game follow its recording, and check the state at the end.
	Replay bool
	// Frames, unless it is nil, ends the game after that many frames.
	Frames *uint64
	// Live is set if the game runs in real time, and a person can end it.
	Live bool
	// NewSeed, unless it is nil, gives each power-on a seed of its own.
	NewSeed func() uint64
	// Recorded is set if the game's recording will be written.
	Recorded bool
	// FirstCourse, unless it is nil, is set before the first power-on. See [Game.SetCourse].
	FirstCourse *Course
	Outputs     []Output
	// RunEnded, unless it is nil, takes each run that is played to its end, but none of a replay.
	// The recording ends with the run's last frame. It starts at or before its first, which
	// [timeline.Recording.From] can cut it to on any goroutine.
	RunEnded func(run vm.Run, recording *timeline.Recording)
	// Tell takes messages for the user. It may be nil.
	Tell func(message string)
	Store
}

// Output keeps a part of a game, such as its sound or its recording.
type Output interface {
	// Add takes the frame that has just ended.
	Add(m *vm.Machine) error
	// Close completes the output.
	Close() error
	// Discard drops it instead. After Close it does nothing.
	Discard()
}

// Budget reports whether the caller's time has run out. A nil Budget never does.
type Budget func() (spent bool)

func (spent Budget) isSpent() bool { return spent != nil && spent() }

// SliceCycles is how far the console runs between two looks at a budget.
const SliceCycles = 250_000

// Game is a console that is being played.
type Game struct {
	// Timeline is replaced by a restart, a loaded state and a reload.
	*timeline.Timeline
	Options
	// Reloader is nil unless the game is rebuilt as it runs.
	Reloader Reloader
	Paused   bool
	// FrameCycles is the cost of the last frame that was played.
	FrameCycles uint64

	// origin is what a restart powers on.
	origin timeline.Recording
	saves  saves
	course course
	// driven is nil unless a program plays the game.
	driven *Driven
	// replaying is set until the recording has run out.
	replaying bool
	played    uint64
	// frameStart is the cycle count at which the frame under way started.
	frameStart uint64
	stepping   bool
	// assisted is set until a frame has told the cartridge so.
	assisted bool
	rewinder
	// err ends the game. The errors of outputs, in lost, need not.
	err, lost error
}

// PowerOn starts a game from a recording, which may hold only a cartridge and boot settings.
func PowerOn(from *timeline.Recording, options Options) (*Game, error) {
	g := Follow(nil, options)
	g.origin = *from
	g.SetCourse(options.FirstCourse)
	if err := g.openSave(); err != nil {
		return nil, err
	}
	t, err := g.open(g.origin.Boot.Save)
	if err != nil {
		return nil, errors.Join(err, g.saves.close())
	}
	g.Timeline, g.replaying, g.frameStart = t, g.Replay, t.Machine.Cycles
	g.assisted = from.Start != nil
	return g, nil
}

// Follow returns the game of a console that was powered on elsewhere, as an online guest's is. It has no save.
func Follow(t *timeline.Timeline, options Options) *Game {
	if options.Tell == nil {
		options.Tell = func(string) {}
	}
	return &Game{Timeline: t, Options: options}
}

func (g *Game) open(save []byte) (*timeline.Timeline, error) {
	from := g.origin
	if !g.Replay {
		from.Boot.Save = save
		if g.NewSeed != nil {
			from.Boot.Seed = g.NewSeed()
		}
		if asked := g.course.asked; asked != nil {
			from.Boot.Seed, from.Boot.Arg, g.course.started = asked.Seed, asked.Arg, false
		}
	}
	return timeline.Open(&from)
}

// Replaying reports whether the pads still come from the recording.
func (g *Game) Replaying() bool { return g.replaying }

// Over reports whether the game has had its frames, or has failed. Close says how.
func (g *Game) Over() bool { return g.err != nil || g.Frames != nil && g.played >= *g.Frames }

// Advance plays to the end of a frame, and reports whether it came there. If the
// budget runs out first, the next call goes on with that frame. It calls pads as
// a frame starts. At the end of a replay the game pauses, unless Frames is set.
func (g *Game) Advance(pads func() vm.Pads, budget Budget) bool {
	return g.AdvanceWith(func() vm.Input { return vm.Input{Pads: pads()} }, budget)
}

// Assist tells the cartridge, in the next frame, that the player has had help. The game does so for
// its own moves in time. A host calls it before each frame that it plays at a changed speed.
func (g *Game) Assist() { g.assisted = true }

// AdvanceWith is like Advance, with every kind of input.
func (g *Game) AdvanceWith(input func() vm.Input, budget Budget) bool {
	g.checkReplay()
	if g.Over() || g.Machine.Ended() || g.Paused && !g.stepping {
		return false
	}
	if g.InPast() && !g.replaying {
		g.Branch()
		g.jumped()
		g.Assist()
	}
	for g.runSlice(input) == vm.Stepped {
		if g.checkReplay() || budget.isSpent() {
			return false
		}
	}
	g.played++
	g.FrameCycles = g.Machine.Cycles - g.frameStart
	g.frameStart, g.stepping = g.Machine.Cycles, false
	if g.Reloader != nil {
		g.Reloader.Follow(g.Timeline)
	}
	g.Publish()
	if run, ended := g.Machine.EndedRun(); ended && g.RunEnded != nil && !g.replaying {
		g.RunEnded(run, g.recordingOf(&run))
	}
	g.checkReplay()
	g.holdCourse()
	return true
}

// MaxLeadIn is the last frame in which a run can start and still come with all the inputs before it.
// So keeping a run costs no more in a long sitting.
const MaxLeadIn = 10 * 60 * isa.FramesPerSecond

func (g *Game) recordingOf(run *vm.Run) *timeline.Recording {
	clip := g.Clip(timeline.FrameStart(run.FirstFrame))
	if run.FirstFrame <= MaxLeadIn {
		clip.Inputs = slices.Clone(g.Log().Inputs)
	}
	return clip
}

func (g *Game) runSlice(input func() vm.Input) vm.Stop {
	m := g.Machine
	if m.Phase == vm.BetweenFrames {
		live := input()
		live.Pads = g.course.ignored.Filter(live.Pads)
		live.Assisted, g.assisted = live.Assisted || g.assisted || g.stepping, false
		g.StartFrameWith(live)
	}
	limit := timeline.Position{Frame: m.Frame, Cycles: m.Cycles + SliceCycles, Phase: vm.InFrame}
	if g.replaying && g.origin.End.Before(limit) {
		limit = g.origin.End
	}
	return g.RunUntil(vm.Pads{}, limit)
}

// checkReplay reports whether a replay has come to the end of its recording, and if so checks and ends it.
func (g *Game) checkReplay() bool {
	if !g.replaying || g.Now().Before(g.origin.End) {
		return false
	}
	g.err = cmp.Or(g.err, g.origin.Verify(g.Machine))
	if !g.Machine.Ended() { // after a halt or a fault, a rewind leads back into the replay
		g.replaying, g.stepping, g.Paused = false, false, g.Frames == nil
		g.Assist()
	}
	return true
}

// Publish gives the console's state to the save and the outputs. Advance does so
// after each frame; whoever runs the console in another way calls it.
//
// An output that fails is dropped, and the others go on. It ends only a game that nothing else would end.
func (g *Game) Publish() {
	g.updateSave()
	g.Outputs = slices.DeleteFunc(g.Outputs, func(output Output) bool {
		err := output.Add(g.Machine)
		switch {
		case err == nil:
			return false
		case g.Live:
			g.Tell(err.Error() + "; the game goes on without this output")
			fallthrough
		case g.Frames != nil || g.replaying:
			g.lost = errors.Join(g.lost, err)
		default:
			g.err = errors.Join(g.err, err)
		}
		output.Discard()
		return true
	})
}

// HandOver gives the console to a debugger. Its changes do not reach the save, and a replay is no longer checked.
func (g *Game) HandOver() {
	g.replaying = false
	g.closeSave()
}

// Recording returns the run from its start up to the present state.
func (g *Game) Recording() *timeline.Recording {
	r := g.Timeline.Recording()
	if g.driven != nil {
		r.Log = g.driven.log()
	}
	return r
}

// Close completes every output and the save, even if some fail, and returns all that went wrong in the game.
func (g *Game) Close() error {
	if g.Now() == g.origin.End { // a profiler runs the console itself, and may go past
		g.checkReplay()
	}
	errs := []error{g.err, g.lost}
	for _, output := range g.Outputs {
		errs = append(errs, output.Close())
	}
	return errors.Join(append(errs, g.saves.close())...)
}
