package drive

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"kocka/cart"
	"kocka/inspect"
	"kocka/timeline"
)

// A path means the same place in every frame, so a request can be checked before any frame runs.
var path = regexp.MustCompile(`^[\pL_][\pL\pM\d_]*(\.[\pL\pM\d_]+|\[(0|[1-9]\d{0,8})\])*$`)

// findPlace follows a path such as "balls[2].y". A bot asks for the same ones in every frame, so they are kept.
func (d *Driver) findPlace(name string) (inspect.Value, error) {
	if v, known := d.places[name]; known {
		return v, nil
	} else if d.places == nil {
		d.places = map[string]inspect.Value{}
	}
	globals := inspect.Globals(d.machine)
	if _, found := globals.Symbol(name); !found && !path.MatchString(name) {
		return inspect.Value{}, fmt.Errorf("%.80q is not a name such as balls[2].y", name)
	}
	v, err := globals.Evaluate(name)
	if err == nil {
		d.places[name] = v
	}
	return v, err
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
	data := make([]byte, v.Type.Size)
	value, err := wholeNumber(raw)
	if err == nil {
		err = v.Type.Put(data, value)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", v.Name, err)
	}
	if last := len(writes) - 1; last >= 0 && int(writes[last].Addr)+len(writes[last].Data) == int(v.Addr) {
		writes[last].Data = append(writes[last].Data, data...)
		return writes, nil
	}
	return append(writes, timeline.Write{Addr: v.Addr, Data: data}), nil
}
