package cart

import (
	"encoding/binary"
	"errors"
	"fmt"

	"kocka/vm/isa"
)

// maxItems bounds the items of all a file's lists together, and with them the
// memory that a small file can make a reader take.
const maxItems = 1 << 20

const anyLength = maxItems

// codec appends values to data or, if reading, takes them from its front.
// After an error, reading gives zeros.
type codec struct {
	reading bool
	data    []byte
	items   int
	err     error
}

var errEndsEarly = errors.New("one of its parts runs past the end")

func (c *codec) fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

func (c *codec) take(size int) []byte {
	if size < 0 || size > len(c.data) {
		c.fail(errEndsEarly)
	}
	if c.err != nil {
		return nil
	}
	taken := c.data[:size]
	c.data = c.data[size:]
	return taken
}

func number[T ~int | ~int64 | ~uint8 | ~uint16 | ~uint32](c *codec, value *T) {
	if !c.reading {
		c.data = binary.AppendVarint(c.data, int64(*value))
		return
	}
	read, size := binary.Varint(c.data)
	if size <= 0 {
		c.fail(errEndsEarly)
	} else if int64(T(read)) != read {
		c.fail(fmt.Errorf("the number %d is out of range", read))
	}
	if c.take(size) != nil {
		*value = T(read)
	}
}

func (c *codec) flag(set *bool) {
	var value uint8
	if *set {
		value = 1
	}
	number(c, &value)
	if c.reading {
		*set = value != 0
	}
}

func text[T string | []byte](c *codec, value *T) {
	size := len(*value)
	number(c, &size)
	if !c.reading {
		c.data = append(c.data, *value...)
	} else if size != 0 {
		*value = T(string(c.take(size)))
	}
}

func list[T any](c *codec, items *[]T, limit int, item func(*T)) {
	count := len(*items)
	number(c, &count)
	limit = min(limit, maxItems-c.items)
	if count < 0 || count > limit {
		c.fail(fmt.Errorf("a list has %d items; the limit is %d", count, limit))
		return
	}
	c.items += count
	if c.reading && count > 0 {
		if count > len(c.data) {
			c.fail(errEndsEarly)
			return
		}
		*items = make([]T, count)
	}
	for i := 0; i < count && c.err == nil; i++ {
		item(&(*items)[i])
	}
}

func (c *codec) instr(in *isa.Instr) {
	if !c.reading {
		c.data = binary.LittleEndian.AppendUint64(c.data, in.Encode())
	} else if word := c.take(8); word != nil {
		var err error
		*in, err = isa.Decode(binary.LittleEndian.Uint64(word))
		if err != nil {
			c.fail(fmt.Errorf("bad instruction: %w", err))
		}
	}
}
