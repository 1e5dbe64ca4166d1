package drive

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"kocka/cart"
	"kocka/inspect"
	"kocka/internal/toolchain/numbers"
	"kocka/timeline"
)

const pathPattern = `[\pL_][\pL\pM\d_]*(\.[\pL\pM\d_]+|\[(0|[1-9]\d{0,8})\])*`

// A path has no variable in an index, so a request can be checked before any frame runs.
var path = regexp.MustCompile(`^(` + pathPattern + `|(count|len)\(` + pathPattern + `\))$`)

// place is what a path names. One that leads through a reference has no fixed
// value, but an expression that finds it again.
type place struct {
	inspect.Value
	moving *inspect.Expression
}

// findPlace follows a path such as "balls[2].y". A bot asks for the same ones in every frame, so they are kept.
func (d *Driver) findPlace(name string) (p place, err error) {
	if known, found := d.places[name]; found {
		return known, nil
	}
	globals := inspect.Globals(d.machine)
	if _, found := globals.Symbol(name); !found && !path.MatchString(name) {
		return p, fmt.Errorf("%.80q is not a name such as balls[2].y", name)
	}
	if !leadsThroughReference(globals, name) {
		p.Value, err = globals.Evaluate(name)
	} else if p.moving, err = inspect.Parse(name); err == nil {
		err = p.moving.Check(globals, 0)
	}
	if err == nil {
		d.places[name] = p
	}
	return p, err
}

func leadsThroughReference(globals inspect.Scope, name string) bool {
	start := strings.IndexByte(name, '(') + 1
	for end, r := range name {
		if r == '.' || r == '[' || r == ')' {
			if v, err := globals.Evaluate(name[start:end]); err != nil || v.IsPointer() {
				return err == nil
			}
		}
	}
	return false
}

// read returns the value that is at the place now, or null if a reference on the way is 0.
func (p place) read(globals inspect.Scope) json.RawMessage {
	v := globals.Reread(p.Value)
	if p.moving != nil {
		var err error
		if v, err = p.moving.In(globals); err != nil {
			return json.RawMessage("null")
		}
	}
	text, _ := v.MarshalJSON() // it never fails
	return text
}

// appendWrites adds the writes that set a place to a JSON value, joining those that touch.
func appendWrites(writes []timeline.Write, v inspect.Value, raw json.RawMessage) ([]timeline.Write, error) {
	switch v.Type.Kind {
	case cart.KindArray:
		values, err := decode[[]json.RawMessage](raw, "an array, which "+v.Name+" is")
		for i := 0; i < len(values) && err == nil; i++ {
			var element inspect.Value
			if element, err = v.Index(i); err == nil {
				writes, err = appendWrites(writes, element, values[i])
			}
		}
		return writes, err
	case cart.KindPool:
		return appendPool(writes, v, raw)
	case cart.KindStruct:
		values, err := decode[map[string]json.RawMessage](raw, "an object, as "+v.Name+" is a struct")
		for names := slices.Sorted(maps.Keys(values)); len(names) > 0 && err == nil; names = names[1:] {
			var field inspect.Value
			if field, err = v.Field(names[0]); err == nil {
				writes, err = appendWrites(writes, field, values[names[0]])
			}
		}
		return writes, err
	}
	read := wholeNumber
	if v.IsReal() {
		read = realNumber
	}
	value, err := read(raw)
	if err == nil {
		writes, err = appendNumber(writes, v, value)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", v.Name, err)
	}
	return writes, nil
}

// realNumber returns the nearest real, in 65,536ths.
func realNumber(raw json.RawMessage) (int64, error) {
	value, err := decode[float64](raw, "a number")
	fixed, fits := numbers.Constant{Real: new(big.Rat).SetFloat64(value)}.Fixed()
	if err == nil && !fits {
		err = fmt.Errorf("%.40s does not fit a real, which takes -32768..32767.99998", raw)
	}
	return fixed, err
}

func appendNumber(writes []timeline.Write, v inspect.Value, value int64) ([]timeline.Write, error) {
	data := make([]byte, v.Type.Size)
	v.Type.Name = v.TypeName()
	err := v.Type.Put(data, value)
	if last := len(writes) - 1; last >= 0 && int(writes[last].Addr)+len(writes[last].Data) == int(v.Addr) {
		writes[last].Data = append(writes[last].Data, data...)
		return writes, err
	}
	return append(writes, timeline.Write{Addr: v.Addr, Data: data}), err
}

// appendPool replaces all that a pool holds. Each record that is given is live, and starts zeroed as by new.
func appendPool(writes []timeline.Write, pool inspect.Value, raw json.RawMessage) ([]timeline.Write, error) {
	records, err := decode[[]json.RawMessage](raw, "an array, as "+pool.Name+" is a pool")
	if len(records) > pool.Type.Len {
		return nil, fmt.Errorf("%s has room for %d records, not %d", pool.Name, pool.Type.Len, len(records))
	}
	var parts []timeline.Write
	whole, count := make([]byte, pool.Type.Size), 0
	for i := 0; i < len(records) && err == nil; i++ {
		if string(records[i]) != "null" {
			record, _ := pool.Index(i) // there is room for it
			parts, err = appendWrites(parts, record, records[i])
			whole[pool.Live(i).Addr-pool.Addr] = 1
			count++
		}
	}
	if err == nil {
		parts, err = appendNumber(parts, pool.Count(), int64(count))
	}
	for _, part := range parts {
		copy(whole[part.Addr-pool.Addr:], part.Data)
	}
	return append(writes, timeline.Write{Addr: pool.Addr, Data: whole}), err
}
