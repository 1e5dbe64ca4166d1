package savefile

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"kocka/cart"
	"kocka/test/harness"
	"kocka/vm"
	"kocka/vm/isa"
)

// build returns a cartridge with these declarations, which are parted by "|".
func build(t testing.TB, declarations string) *cart.Cartridge {
	return harness.Source("id \"x\"\n" + strings.ReplaceAll(declarations, "|", "\n") + "\nproc main\nend").Cartridge(t)
}

type values map[string]int

// play checks some values of a save in a build, sets others, and returns the save after a trip through its file.
func play(t testing.TB, s Save, declarations string, want, set values) Save {
	t.Helper()
	c := build(t, declarations)
	s = s.For(c)
	console := harness.Start(t, c, vm.Boot{Save: s.Data[:]})
	for name, value := range want {
		if got := console.Get(name); got != value {
			t.Errorf("with %s, %s is %d, not %d", declarations, name, got, value)
		}
	}
	for name, value := range set {
		console.Set(name, value)
	}
	s.Data = Data(console.SaveData())
	s, err := Decode(s.Encode())
	if err != nil {
		t.Fatal(err)
	}
	return s
}

const table = "struct Row|name: byte[3]|score: long|end|save level: sbyte|save rows: Row[3]|save best: word"

var tableValues = values{"level": -2, "rows[0].score": 5, "rows[2].score": 70000, "rows[1].name[2]": 65, "best": 1360}

func TestValuesGoByNameAndComeBack(t *testing.T) {
	for declarations, want := range map[string]values{
		"save volume: word|" + table:        {"volume": 0, "best": 1360, "rows[2].score": 70000},
		"save best: long|save level: sword": {"best": 1360, "level": -2},
		"save best: byte":                   {"best": 1360 % 256},
		"save best: word[2]":                {"best[0]": 1360, "best[1]": 0},
		"save other: word[40]":              {"other[0]": 0, "other[3]": 0},
		"":                                  nil,
		"struct Row|score: long|day: word|name: byte[4]|end|save rows: Row[2]": {"rows[0].score": 5, "rows[1].name[2]": 65, "rows[1].day": 0},
	} {
		first := play(t, Save{}, table, nil, tableValues)
		first.Data[3000] = 7
		last := play(t, play(t, first, declarations, want, nil), table, tableValues, nil)
		if last.Data != first.Data || len(last.spare) > 0 {
			t.Errorf("after %s, the save has changed; its spare values are %v", declarations, last.spare)
		}
	}
}

func TestAMovedVariableKeepsItsValue(t *testing.T) {
	const keep = "macro keep(n)|save best: word|end|"
	const row = "struct Row|best: word|day: word|end|"
	for _, test := range []struct {
		before string
		set    values
		after  string
		want   values
	}{
		{keep + "keep 10", values{"keep_10.best": 7}, keep + "save new: word|keep 20", values{"keep_20.best": 7, "new": 0}},
		{keep + "keep 10", values{"keep_10.best": 7}, keep + "keep 5|keep 10", values{"keep_5.best": 0, "keep_10.best": 7}},
		{keep + "keep 10", values{"keep_10.best": 7}, keep + "keep 1|keep 2", values{"keep_1.best": 0, "keep_2.best": 0}},
		{"proc f|save best: word|end", values{"f.best": 7}, "save best: long", values{"best": 7}},
		{row + "save rows: Row[2]", values{"rows[1].day": 7}, row + "proc f|save rows: Row[3]|end", values{"f.rows[1].day": 7}},
		{row + "save row: Row", values{"row.best": 7}, "save best: word", values{"best": 0}},
		{row + "save row: Row", values{"row.best": 7}, row + "save other: Row", values{"other.best": 0}},
	} {
		moved := play(t, play(t, Save{}, test.before, nil, test.set), test.after, test.want, nil)
		play(t, moved, test.before, test.set, nil)
	}
}

func TestACutValueGivesWayToANewOne(t *testing.T) {
	s := play(t, Save{}, "save best: word", nil, values{"best": 1360})
	s = play(t, s, "save best: byte", nil, values{"best": 9})
	play(t, s, "save best: word", values{"best": 9}, nil)
}

func TestUndeclaredBytesAreKept(t *testing.T) {
	s := play(t, Save{}, "save a: word", nil, values{"a": 1})
	s.Data[2] = 7
	play(t, s, "save a: word|save b: word", values{"a": 1, "b": 7}, nil)
	s = play(t, s, "save b: word|save a: word", values{"a": 1, "b": 0}, nil)
	s = play(t, s, "save a: word", values{"a": 1}, nil)
	if s.Data[2] != 7 {
		t.Errorf("the byte is %d", s.Data[2])
	}
}

func TestWithoutALayoutValuesGoByPosition(t *testing.T) {
	s := play(t, Of([]byte{1, 0, 2}), "save a: word|save b: word", values{"a": 1, "b": 2}, nil)
	same := s.For(build(t, "save a: word|save b: word").Stripped())
	play(t, same, "save b: word|save a: word", values{"a": 1, "b": 2}, nil)
	longer := s.For(build(t, "save a: word|save b: word|save c: word").Stripped())
	play(t, longer, "save x: word|save y: word", values{"x": 1, "y": 2}, nil)
}

func TestVersion2Opens(t *testing.T) {
	const path = "testdata/v2.sav"
	if os.Getenv("UPDATE") == "1" {
		s := play(t, play(t, Save{}, "save gone: word", nil, values{"gone": 4}), table, nil, tableValues)
		if err := os.WriteFile(path, s.Encode(), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	s, err := Read(path)
	if err != nil {
		t.Fatal(err)
	}
	play(t, play(t, s, "save gone: word|"+table, tableValues, nil), "save gone: word", values{"gone": 4}, nil)
}

func TestTwoGamesLoseNoRecord(t *testing.T) {
	const game = "save sprint: word|save marathon: word"
	path, start := filepath.Join(t.TempDir(), "x.sav"), Save{}.For(build(t, game))
	var told []string
	tell := func(message string) { told = append(told, message) }
	a, b := NewWriter(onDisk(path), start, tell), NewWriter(onDisk(path), start, tell)
	for i, step := range []struct {
		writer *Writer
		set    values
		files  map[string]values
		told   int
	}{
		{a, values{"sprint": 1}, nil, 0},
		{b, values{"marathon": 2}, map[string]values{"": {"sprint": 1, "marathon": 2}}, 0},
		{a, values{"sprint": 3}, map[string]values{"": {"sprint": 3, "marathon": 2}}, 0},
		{b, values{"sprint": 4, "marathon": 2}, map[string]values{"": {"sprint": 4}, ".backup": {"sprint": 3}}, 1},
		{a, values{"sprint": 5}, map[string]values{"": {"sprint": 5}, ".backup-2": {"sprint": 4, "marathon": 2}}, 2},
		{b, values{"sprint": 6}, map[string]values{"": {"sprint": 5}, ".backup-3": {"sprint": 6}}, 3},
		{b, values{"sprint": 7}, map[string]values{"": {"sprint": 5}, ".backup-3": {"sprint": 7}}, 3},
	} {
		if err := step.writer.Write(play(t, start, game, nil, step.set)); err != nil || len(told) != step.told {
			t.Fatalf("step %d: %v; told %q", i, err, told)
		}
		for ending, want := range step.files {
			s, err := Read(path + ending)
			if err != nil {
				t.Fatal(err)
			}
			play(t, s, game, want, nil)
		}
	}
}

// FuzzNames gives the list of variables a right checksum, which a fuzzer would never find.
func FuzzNames(f *testing.F) {
	s := play(f, play(f, Save{}, "save gone: word", nil, values{"gone": 4}), table, nil, tableValues)
	start := s.Encode()
	const namesAt = minFileSize - checksumSize
	f.Add(start[namesAt:len(start)-checksumSize], s.Data[:32])
	other := build(f, "save best: byte|save gone: long|save rows: word[9]")
	f.Fuzz(func(t *testing.T, text, data []byte) {
		file := append(bytes.Clone(start[:namesAt]), text...)
		copy(file[namesAt-isa.SaveSize:namesAt], data)
		s, err := Decode(binary.LittleEndian.AppendUint32(file, crc32.ChecksumIEEE(file)))
		if err != nil {
			return
		}
		carried := s.For(other)
		again, err := Decode(carried.Encode())
		if err != nil || again.Data != carried.Data || !again.layout.equals(carried.layout) {
			t.Fatalf("the carried save does not come back from its file: %v", err)
		}
		if merged, ok := merge(s, s, s); !ok || merged.Data != s.Data {
			t.Fatal("the save clashes with itself")
		}
	})
}

// declaring returns a cartridge whose one save variable has the last of these types.
func declaring(types ...cart.Type) *cart.Cartridge {
	symbol := cart.Symbol{Name: "x", Kind: cart.SymbolSave, Value: int64(isa.Save), Type: cart.FirstDefinedType + cart.TypeID(len(types)-1)}
	return &cart.Cartridge{Debug: &cart.Debug{Types: types, Symbols: []cart.Symbol{symbol}}}
}

func TestRealsAndPoolsAreCarried(t *testing.T) {
	pool := func(records int) *cart.Cartridge {
		return declaring(cart.Type{Kind: cart.KindPool, Elem: cart.Byte, Len: records, Size: cart.NewPoolLayout(1, records).Size})
	}
	for name, test := range map[string]struct {
		from, to   *cart.Cartridge
		data, want []byte
	}{
		"to real":      {declaring(cart.SLongType), declaring(cart.RealType), []byte{3}, []byte{0, 0, 3}},
		"from real":    {declaring(cart.RealType), declaring(cart.SLongType), []byte{0, 128, 3}, []byte{3}},
		"larger pool":  {pool(2), pool(3), []byte{7, 1, 8, 1, 2}, []byte{7, 1, 8, 1, 0, 0, 2}},
		"smaller pool": {pool(2), pool(1), []byte{7, 1, 8, 1, 2}, []byte{7, 1, 1}},
	} {
		if got := Carry(test.data, test.from, test.to); Data(got) != Of(test.want).Data {
			t.Errorf("%s: got %v, want %v", name, got[:8], test.want)
		}
	}
}
