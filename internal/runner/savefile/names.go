package savefile

import (
	"encoding/binary"
	"maps"
	"slices"
)

// The part of a file that version 2 adds is a run of varints. It is not JSON, whose package would make every exported page much larger.

// The flags of a member.
const (
	flagSigned = 1 << iota
	flagReal
	flagCounts
)

func (s *Save) appendNames(file []byte) []byte {
	put := func(numbers ...int) {
		for _, n := range numbers {
			file = binary.AppendVarint(file, int64(n))
		}
	}
	put(len(s.layout))
	for _, m := range s.layout {
		put(len(m.Path))
		file = append(file, m.Path...)
		put(m.Offset, m.Size, m.Variable, flag(m.Signed, flagSigned)|flag(m.Real, flagReal)|flag(m.Counts, flagCounts), len(m.Arrays))
		for _, a := range m.Arrays {
			put(a.Len, a.Stride)
		}
	}
	put(len(s.spare))
	for _, name := range slices.Sorted(maps.Keys(s.spare)) {
		put(len(name))
		file = binary.AppendVarint(append(file, name...), int64(s.spare[name]))
	}
	return file
}

func flag(set bool, bit int) int {
	if set {
		return bit
	}
	return 0
}

// readNames reports whether the bytes are valid.
func (s *Save) readNames(data []byte) bool {
	r := reader{rest: data}
	for left := r.count(); left > 0 && !r.failed; left-- {
		m := member{Path: r.text(), Offset: int(r.number()), Size: int(r.number()), Variable: int(r.number())}
		flags := r.number()
		m.Signed, m.Real, m.Counts = flags&flagSigned != 0, flags&flagReal != 0, flags&flagCounts != 0
		for range r.count() {
			m.Arrays = append(m.Arrays, array{int(r.number()), int(r.number())})
		}
		s.layout = append(s.layout, m)
	}
	s.spare = map[string]value{}
	for left := r.count(); left > 0 && !r.failed; left-- {
		name := r.text()
		s.spare[name] = value(r.number())
	}
	return !r.failed && len(r.rest) == 0 && s.layout.isValid()
}

// reader gives zeros once it has failed.
type reader struct {
	rest   []byte
	failed bool
}

func (r *reader) number() int64 {
	n, size := binary.Varint(r.rest)
	if size <= 0 {
		*r = reader{failed: true}
		return 0
	}
	r.rest = r.rest[size:]
	return n
}

// count reads how many things follow, each of at least one byte.
func (r *reader) count() int {
	n := r.number()
	if n < 0 || n > int64(len(r.rest)) {
		*r = reader{failed: true}
		return 0
	}
	return int(n)
}

func (r *reader) text() string {
	size := r.count()
	text := string(r.rest[:size])
	r.rest = r.rest[size:]
	return text
}
