package shell

import (
	"context"
	"errors"
	"math"
	"strings"

	"kocka/cart"
	"kocka/inspect"
	"kocka/internal/debug/debugger"
	"kocka/timeline"
	"kocka/vm/isa"
)

func moveBy(pace debugger.Pace, direction debugger.Direction) func(*Shell, request) error {
	return func(sh *Shell, r request) error {
		count, err := sh.number(r.args, "the count", 1, math.MaxInt32)
		if err != nil {
			return err
		}
		expected := debugger.Stepped
		if pace == debugger.Continue {
			expected = debugger.AtPoint
		}
		for ; count > 0; count-- {
			motion, err := sh.Plan(pace, direction)
			if err != nil {
				return err
			} else if sh.Move(r, motion).Reason != expected || r.Err() != nil {
				break
			}
		}
		sh.showReturned(sh.Stop().Returned)
		sh.announce(pace >= debugger.StepInstruction)
		return nil
	}
}

func (sh *Shell) showReturned(results []inspect.Value) {
	var texts []string
	for _, result := range results {
		if result.Name != "" {
			texts = append(texts, "with "+result.Name+" = "+result.Summary())
		} else {
			texts = append(texts, result.Brief()+" ("+result.TypeName()+")")
		}
	}
	if texts != nil {
		sh.say("Returned %s.", strings.Join(texts, ", "))
	}
}

func moveByFrames(direction debugger.Direction) func(*Shell, request) error {
	return func(sh *Shell, r request) error {
		count, err := sh.number(r.args, "the count", 1, math.MaxInt32)
		if err == nil {
			sh.Move(r, sh.PlanFrames(uint64(count), direction))
			sh.announce(false)
		}
		return err
	}
}

func moveUntil(direction debugger.Direction) func(*Shell, request) error {
	return func(sh *Shell, r request) error {
		location, err := sh.Locate(r.args)
		if err == nil {
			sh.Move(r, sh.PlanUntil(location, direction))
			sh.announce(false)
		}
		return err
	}
}

var destinations = []string{"frame", "start", "end", "write"}

func (sh *Shell) jump(r request) error {
	word, rest := cutWord(r.args)
	if isNumber(word) {
		word, rest = "frame", r.args
	}
	word, err := choose("destination", word, destinations)
	to := sh.Timeline.Start()
	switch {
	case err != nil:
	case (word == "frame") != (rest != ""):
		err = errors.New("usage: goto frame N|start|end|write")
	case word == "frame":
		var frame int64
		frame, err = sh.number(rest, "the frame", 0, math.MaxInt64)
		to = timeline.FrameStart(uint64(frame))
	case word == "end":
		to = sh.Timeline.End()
	case word == "write" && sh.lastWrite == nil:
		err = errors.New("there is no write to go to; who finds one")
	case word == "write":
		to = sh.lastWrite.At
	}
	if err == nil {
		sh.Goto(r, to)
		sh.announce(false)
	}
	return err
}

func (sh *Shell) restart(r request) error { return sh.jump(request{Context: r, args: "start"}) }

func (sh *Shell) rerun(r request) error {
	sh.Goto(r, sh.Timeline.Start())
	return moveBy(debugger.Continue, forward)(sh, r)
}

// Begin says where the session stands, after going to a position if that lies ahead.
func (sh *Shell) Begin(parent context.Context, at timeline.Position) {
	if sh.Timeline.Now().Before(at) {
		ctx, done := sh.Interruptible(parent)
		defer done()
		sh.Goto(ctx, at)
	}
	sh.announce(false)
}

// announce says why and where the session has stopped.
func (sh *Shell) announce(byInstruction bool) {
	if why := sh.Explain(sh.Stop()); why != "" {
		sh.say("%s", why)
	}
	sh.showPlace(byInstruction)
	if !sh.Panes {
		sh.showDisplays()
	}
}

// showPlace prints the line of the selected call, and its instruction if that says more.
func (sh *Shell) showPlace(byInstruction bool) {
	scope := sh.Scope()
	sh.Focus.Line, sh.listed = cart.Pos{}, cart.Pos{}
	sh.say("%s, frame %d", sh.Where(scope.PC), sh.Machine.Frame)
	if sh.Panes && !byInstruction {
		return
	}
	sh.showStatement(scope.PC)
	if sh.Debug != nil && byInstruction {
		sh.say("%s", sh.instructionLine(scope.PC))
	}
}

// showStatement prints the source of an instruction or, in a stripped cartridge, the instruction.
func (sh *Shell) showStatement(addr isa.CodeAddr) {
	line, found := sh.Debug.LineAt(addr)
	if !found {
		sh.say("%s", sh.instructionLine(addr))
		return
	}
	sh.say("%5d  %.200s", line.Line, sh.Debug.SourceLine(line.Pos))
	if line.Origin != line.Pos && !line.Starts {
		sh.say("       in a macro, at %s", sh.Debug.Where(line.Origin))
	}
}
