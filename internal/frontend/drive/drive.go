// Package drive lets another program play a console, through lines of JSON.
package drive

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"kocka/inspect"
	"kocka/internal/runner"
	"kocka/internal/runner/capture"
	"kocka/internal/runner/launch"
	"kocka/internal/text/plain"
	"kocka/vm"
)

const (
	maxLine   = 1 << 20
	maxFrames = 1_000_000
	maxStates = 4096
	maxOutput = 4 << 20
)

// Driver serves requests for one console.
type Driver struct {
	game  *runner.Driven
	guard *launch.Guard
	// stopped ends a long request early.
	stopped context.Context

	machine *vm.Machine
	input   vm.Input
	states  map[int64]*state
	output  limitedBuffer
	// unfinished is the start of a character that the cartridge is printing.
	unfinished string
	// places holds the names that requests have used.
	places map[string]place
}

// state is what "save" keeps and "load" brings back.
type state struct {
	runner.Mark
	input      vm.Input
	unfinished string
}

type answer struct {
	Frame         uint64                     `json:"frame"`
	Values        map[string]json.RawMessage `json:"values,omitzero"`
	Output        string                     `json:"output,omitzero"`
	OutputDropped int64                      `json:"output_dropped,omitzero"`
	Halted        *uint16                    `json:"halted,omitzero"`
	Fault         string                     `json:"fault,omitzero"`
	Error         string                     `json:"error,omitzero"`
}

// Run serves standard input, until it ends or a signal comes.
func Run(run *launch.Run) error {
	d := New(run.Game)
	d.guard, d.stopped = &run.Guard, run.Process.Context
	var requests io.Reader = os.Stdin
	if run.Recorded || run.Config.Save != "" {
		requests = run.Process.Stdin()
	} else {
		run.Process.StopListening() // no file can be lost, and reading directly answers twice as fast
	}
	return cmp.Or(run.Finish(d.Serve(requests, &run.Process)), run.Process.Interrupted())
}

// New returns a driver of a game that has just been powered on.
func New(game *runner.Game) *Driver {
	m := game.Machine
	d := &Driver{machine: m, states: map[int64]*state{}, places: map[string]place{}}
	d.game, d.guard, d.stopped = game.Drive(), new(launch.Guard), context.Background()
	m.Output = &d.output
	return d
}

// Serve answers each line of in with a line on out, until in ends.
func (d *Driver) Serve(in io.Reader, out io.Writer) error {
	var encoded bytes.Buffer
	lines, answers := bufio.NewReaderSize(in, maxLine+len("\r\n")), json.NewEncoder(&encoded)
	answers.SetEscapeHTML(false)
	for {
		line, err := readLine(lines)
		var a answer
		switch {
		case err == io.EOF || d.stopped.Err() != nil:
			return nil
		case err == nil:
			a, err = d.handle(line)
		case err != errLongLine:
			return err
		}
		d.complete(&a, err)
		encoded.Reset()
		if err := answers.Encode(a); err != nil {
			return err
		}
		if _, err := out.Write(plain.JSON(encoded.Bytes())); err != nil {
			return err
		}
	}
}

var errLongLine = errors.New("the line is longer than the limit of 1 MiB")

func readLine(lines *bufio.Reader) ([]byte, error) {
	line, more, err := lines.ReadLine()
	tooLong := more || len(line) > maxLine
	for more && err == nil {
		_, more, err = lines.ReadLine()
	}
	if tooLong {
		return nil, errLongLine
	}
	return bytes.TrimPrefix(line, []byte("\uFEFF")), err
}

func (d *Driver) complete(a *answer, err error) {
	m := d.machine
	a.Frame = m.Frame
	if err != nil {
		a.Error = err.Error()
	}
	d.output = limitedBuffer{kept: d.output.kept[:0]}
	if fault := m.Fault(); fault != nil {
		a.Fault = inspect.FaultReport(m.Cartridge(), fault)
	} else if m.Phase == vm.HasHalted {
		a.Halted = &m.Status
	}
}

// takeOutput leaves the start of a character for the answer that has its rest.
func (d *Driver) takeOutput() string {
	text := append([]byte(d.unfinished), d.output.kept...)
	whole := len(text)
	if !d.machine.Ended() && d.output.dropped == 0 {
		whole = plain.WholeLength(text)
	}
	d.unfinished = string(text[whole:])
	return string(text[:whole])
}

// handle carries out a request, or changes nothing.
func (d *Driver) handle(line []byte) (a answer, err error) {
	r, err := d.parse(line)
	if err != nil {
		return a, err
	}
	var loaded *runner.Mark
	if r.load != nil {
		loaded = &r.load.Mark
	}
	if r.frames > 0 || len(r.writes) > 0 {
		if err := d.game.CheckRoom(loaded, r.writes); err != nil {
			return a, err
		}
	}
	var before *state
	if r.screenshot != nil { // the only step that can still fail
		if err := d.guard.Check("screenshot", *r.screenshot); err != nil {
			return a, err
		}
		before = d.capture()
	}
	d.play(r)
	a.Output, a.OutputDropped = d.takeOutput(), d.output.dropped
	if r.read != nil {
		a.Values = map[string]json.RawMessage{}
		globals := inspect.Globals(d.machine)
		for name, place := range r.read {
			a.Values[name] = place.read(globals)
		}
	}
	if r.screenshot != nil {
		if err := capture.Screenshot(d.machine, *r.screenshot); err != nil {
			d.restore(before)
			return answer{}, fmt.Errorf("screenshot: %w", err)
		}
	}
	if r.save != nil {
		d.states[*r.save] = d.capture()
	}
	d.game.Commit(loaded)
	return a, nil
}

func (d *Driver) play(r *request) {
	if r.load != nil {
		d.restore(r.load)
		d.game.Assist()
	}
	for _, write := range r.writes {
		d.game.Write(write)
	}
	if r.pads != nil {
		d.input.Pads = *r.pads
	}
	for player, pointer := range r.pointers {
		if pointer != nil {
			d.input.Pointers[player] = *pointer
		}
	}
	for frame := int64(0); frame < r.frames && !d.machine.Ended() && d.stopped.Err() == nil; frame++ {
		d.game.Play(d.input)
	}
}

func (d *Driver) capture() *state { return &state{d.game.Mark(), d.input, d.unfinished} }

func (d *Driver) restore(s *state) {
	d.game.Return(&s.Mark)
	d.input, d.unfinished = s.input, s.unfinished
}

// limitedBuffer keeps the first maxOutput bytes written to it, and counts the rest.
type limitedBuffer struct {
	kept    []byte
	dropped int64
}

func (b *limitedBuffer) Write(data []byte) (int, error) {
	room := min(len(data), maxOutput-len(b.kept))
	b.kept = append(b.kept, data[:room]...)
	b.dropped += int64(len(data) - room)
	return len(data), nil
}
