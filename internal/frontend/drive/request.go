package drive

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"kocka/inspect"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

// request is a line that has been checked. What it leaves out is nil or 0.
type request struct {
	load       *state
	writes     []timeline.Write
	pads       *vm.Pads
	pointers   [vm.NumPlayers]*vm.Pointer
	frames     int64
	read       map[string]place
	screenshot *string
	save       *int64
}

func (d *Driver) parse(line []byte) (*request, error) {
	if len(bytes.TrimSpace(line)) == 0 {
		return nil, errors.New("the line is empty; a request that does nothing is {}")
	}
	var keys map[string]json.RawMessage
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(line, &keys)); ok {
		return nil, fmt.Errorf("the line is not JSON: %w, at byte %d", syntax, syntax.Offset)
	}
	if keys == nil {
		return nil, errors.New("the line is not a JSON object")
	}
	r := new(request)
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		if err := d.parseKey(r, key, keys[key]); err != nil {
			return nil, fmt.Errorf("%.40s: %w", key, err)
		}
	}
	return r, nil
}

func (d *Driver) parseKey(r *request, key string, raw json.RawMessage) error {
	switch key {
	case "load":
		id, err := wholeNumber(raw)
		r.load = d.states[id]
		if err == nil && r.load == nil {
			return fmt.Errorf("no state is saved as %d", id)
		}
		return err
	case "write":
		return d.parseWrites(r, raw)
	case "pads":
		return parsePads(r, raw)
	case "pointer":
		return parsePointer(&r.pointers[0], raw)
	case "pointer2":
		return parsePointer(&r.pointers[1], raw)
	case "frames":
		var err error
		if r.frames, err = wholeNumber(raw); err == nil && (r.frames < 0 || r.frames > maxFrames) {
			return fmt.Errorf("%d is outside the limits, 0 to %d frames a request", r.frames, maxFrames)
		}
		return err
	case "read":
		return d.parseReads(r, raw)
	case "screenshot":
		path, err := decode[string](raw, "a file name")
		r.screenshot = &path
		if err == nil && path == "" {
			return errors.New("the file name is empty")
		}
		return err
	case "save":
		id, err := wholeNumber(raw)
		r.save = &id
		if err == nil && len(d.states) == maxStates && d.states[id] == nil {
			return fmt.Errorf("the limit is %d saved states; use a number again to replace one", maxStates)
		}
		return err
	}
	return errors.New("there is no such key; the keys are load, write, pads, pointer, pointer2, frames, read, screenshot and save")
}

// decode reads a JSON value, which the error calls what.
func decode[T any](raw json.RawMessage, what string) (value T, err error) {
	if string(raw) == "null" || json.Unmarshal(raw, &value) != nil {
		return value, fmt.Errorf("%.40s is not %s", raw, what)
	}
	return value, nil
}

// wholeNumber also takes 3.0 and 1e3, as some languages write their numbers.
func wholeNumber(raw json.RawMessage) (int64, error) {
	const mostExact = 1 << 53
	value, err := decode[int64](raw, "a whole number")
	if err != nil {
		if float, floatErr := decode[float64](raw, ""); floatErr == nil && float == math.Trunc(float) && math.Abs(float) < mostExact {
			return int64(float), nil
		}
	}
	return value, err
}

// numbersWithin returns a list of whole numbers from least to most, or nil if the value is anything else.
func numbersWithin(raw json.RawMessage, least, most int64) (numbers []int64) {
	items, _ := decode[[]json.RawMessage](raw, "") // what is not a list has no items
	for _, item := range items {
		n, err := wholeNumber(item)
		if err != nil || n < least || n > most {
			return nil
		}
		numbers = append(numbers, n)
	}
	return numbers
}

func parsePads(r *request, raw json.RawMessage) error {
	r.pads = new(vm.Pads)
	masks := numbersWithin(raw, 0, int64(isa.AllButtons))
	if len(masks) < 1 || len(masks) > len(r.pads) {
		return fmt.Errorf("%.40s is not a list of one or two button masks, each from 0 to %d", raw, isa.AllButtons)
	}
	for i, mask := range masks {
		r.pads[i] = isa.Buttons(mask)
	}
	return nil
}

func parsePointer(pointer **vm.Pointer, raw json.RawMessage) error {
	numbers := numbersWithin(raw, math.MinInt16, math.MaxInt16)
	if len(numbers) != 3 || numbers[2]&^int64(isa.AllPointerButtons) != 0 {
		return fmt.Errorf("%.40s is not [x, y, buttons], with x and y from -32768 to 32767 and buttons from 0 to %d", raw, isa.AllPointerButtons)
	}
	*pointer = &vm.Pointer{X: int16(numbers[0]), Y: int16(numbers[1]), Buttons: isa.PointerButtons(numbers[2])}
	return nil
}

func (d *Driver) parseReads(r *request, raw json.RawMessage) error {
	wanted, err := decode[[]string](raw, "a list of names")
	r.read = map[string]place{}
	for i := 0; i < len(wanted) && err == nil; i++ {
		r.read[wanted[i]], err = d.findPlace(wanted[i])
	}
	return err
}

// parseWrites goes in the order of the names, so that a part is written after its whole.
func (d *Driver) parseWrites(r *request, raw json.RawMessage) error {
	values, err := decode[map[string]json.RawMessage](raw, "an object of names and values")
	if err != nil {
		return err
	}
	globals := inspect.Globals(d.machine)
	for _, name := range slices.Sorted(maps.Keys(values)) {
		place, err := d.findPlace(name)
		if err != nil {
			return err
		}
		if place.moving != nil {
			return fmt.Errorf("%s leads through a reference; to write it, name the record itself", name)
		} else if strings.HasPrefix(name, "count(") {
			return fmt.Errorf("%s cannot be written; write the pool, as an array of its records", name)
		}
		if err := globals.Writable(place.Span()); place.Addr == isa.VoiceTrigger {
			return err
		} else if err != nil {
			return fmt.Errorf("%s is constant, and cannot be written", name)
		}
		if r.writes, err = appendWrites(r.writes, place.Value, values[name]); err != nil {
			return err
		}
	}
	return nil
}
