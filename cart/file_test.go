package cart_test

import (
	"bytes"
	"os"
	"reflect"
	"strings"
	"testing"

	"kocka/cart"
	"kocka/test/randcart"
	"kocka/vm/isa"
)

// sample is what testdata/v1.k16 holds. Neither may ever change.
func sample() *cart.Cartridge {
	const ball, balls = cart.FirstDefinedType, cart.FirstDefinedType + 1
	line := func(n int) cart.Line {
		return cart.Line{Pos: cart.Pos{Line: n}, Origin: cart.Pos{File: 1, Line: 1}, Starts: true}
	}
	return &cart.Cartridge{
		Title: "Kôcka", ID: "sample", Entry: 1,
		Code: []isa.Instr{
			{Op: isa.Ld, Reg: 5, Mem: isa.Mem{Base: 1, Index: 2, Offset: 0x100}},
			{Op: isa.LoadPart, Reg: 3, X: isa.K(0x8000), Y: isa.K(0), N: isa.R(4)},
			{Op: isa.Bgeu, Reg: 5, X: isa.K(65535), Target: 1},
			{Op: isa.Push, Regs: 0x60},
			{Op: isa.Halt, X: isa.R(5)},
		},
		Const: []byte{7, 0}, VarSize: 10, SaveSize: 2, Assets: [][]byte{{1, 2, 3}, nil},
		Debug: &cart.Debug{
			Files: []cart.File{{Name: "main.kasm", Text: "one\ntwo\nthree"}, {Name: "text.kasm", Text: "x", Library: true}},
			Lines: []cart.Line{line(1), line(2), line(2), line(3), line(3)},
			Procs: []cart.Proc{{Name: "main", First: 1, Last: 4, Body: 2, Saved: 0x20,
				Locals: []cart.Local{{Name: "b", Reg: 5, Type: ball, Param: true, First: 2, Last: 4}}}},
			Symbols: []cart.Symbol{{Name: "balls", Kind: cart.SymbolVar, Value: 0x102, Type: balls}, {Name: "LEAST", Value: -1 << 63}},
			Types: []cart.Type{
				{Kind: cart.KindStruct, Name: "Ball", Size: 5, Fields: []cart.Field{{Name: "x", Type: cart.SByte}, {Name: "t", Offset: 1, Type: cart.Long}}},
				{Kind: cart.KindArray, Size: 10, Elem: ball, Len: 2},
			},
		},
	}
}

func encoded(t testing.TB, c *cart.Cartridge) []byte {
	t.Helper()
	file, err := cart.Encode(c)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// checkSample checks that a stored file holds a cartridge, and that the cartridge still gives that file.
func checkSample(t *testing.T, path string, want *cart.Cartridge) {
	t.Helper()
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if c, err := cart.Decode(file); err != nil || !reflect.DeepEqual(c, want) {
		t.Errorf("got %+v, %v", c, err)
	}
	if !bytes.Equal(encoded(t, want), file) {
		t.Error("the same cartridge now gives other bytes")
	}
}

func TestVersion1Opens(t *testing.T) { checkSample(t, "testdata/v1.k16", sample()) }

func TestDamageIsNamed(t *testing.T) {
	file := encoded(t, sample())
	refused := func(file []byte, want string) {
		t.Helper()
		if _, err := cart.Decode(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%d bytes gave %v, want %q", len(file), err, want)
		}
	}
	refused(nil, "empty")
	refused([]byte("main:\n"), "not a Kocka-16 cartridge")
	refused(append([]byte(cart.Magic+"\x03"), file[5:]...), "newer version")
	refused(append(bytes.Clone(file), 0), "damaged")
	refused(append(bytes.Clone(file), make([]byte, cart.MaxFileSize)...), "16 MiB")
	for i := 1; i < len(file); i++ {
		refused(file[:i], "cut short")
		flipped := bytes.Clone(file)
		flipped[i] ^= 1
		refused(flipped, "cartridge")
		if i >= randcart.HeaderSize {
			refused(randcart.WithHeader(file[randcart.HeaderSize:i]), "not valid")
		}
	}
}

func TestLimitsAndReferences(t *testing.T) {
	for want, damage := range map[string]func(c *cart.Cartridge){
		"the id":                    func(c *cart.Cartridge) { c.ID = "../x" },
		"the title":                 func(c *cart.Cartridge) { c.Title = strings.Repeat("x", 257) },
		"the limit is 65535":        func(c *cart.Cartridge) { c.Code = make([]isa.Instr, 65536) },
		"starts at code address 6":  func(c *cart.Cartridge) { c.Entry = 6 },
		"the limit is 32512":        func(c *cart.Cartridge) { c.VarSize = isa.DataSize - 1 },
		"the limit is 3840":         func(c *cart.Cartridge) { c.SaveSize = 3841 },
		"asset 1 takes 65536 bytes": func(c *cart.Cartridge) { c.Assets[1] = make([]byte, 65536) },
		"4 MiB": func(c *cart.Cartridge) {
			for range 65 {
				c.Assets = append(c.Assets, make([]byte, 65535))
			}
		},
		"16 MiB":                     func(c *cart.Cartridge) { c.Debug.Files[1].Text = strings.Repeat("x", cart.MaxFileSize) },
		"at most one constant":       func(c *cart.Cartridge) { c.Code[0] = isa.Instr{Op: isa.Add, X: isa.K(1), Y: isa.K(2)} },
		"one or more of r1-r14":      func(c *cart.Cartridge) { c.Code[3].Regs = 1 << 15 },
		"operand that it does not":   func(c *cart.Cartridge) { c.Code[4].Target = 1 },
		"a line that does not exist": func(c *cart.Cartridge) { c.Debug.Lines[0].File = 2 },
		"outside the code":           func(c *cart.Cartridge) { c.Debug.Procs[0].Last = 6 },
		`symbol "balls"`:             func(c *cart.Cartridge) { c.Debug.Symbols[0].Value = 0xFEFF },
		"type 5":                     func(c *cart.Cartridge) { c.Debug.Types[0].Fields[1].Type = cart.FirstDefinedType },
		"type 6":                     func(c *cart.Cartridge) { c.Debug.Types[1].Len = 3 },
	} {
		c := sample()
		damage(c)
		if _, err := cart.Encode(c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestLookingThingsUp(t *testing.T) {
	d := sample().Debug
	line, _ := d.LineAt(4)
	if got := d.Where(line.Pos) + " " + d.SourceLine(line.Pos); got != "main.kasm:3 three" {
		t.Errorf("got %q", got)
	}
	if d.ProcAt(4).Name != "main" || d.ProcAt(5) != nil || (*cart.Debug)(nil).ProcAt(1) != nil {
		t.Error("ProcAt finds the wrong proc")
	}
	if symbol, _ := d.Symbol("balls"); d.TypeName(symbol.Type) != "Ball[2]" {
		t.Errorf("got %q", d.TypeName(symbol.Type))
	}
	data := make([]byte, 4)
	for id, want := range map[cart.TypeID]int64{cart.Byte: 254, cart.SByte: -2, cart.Word: 65534, cart.SWord: -2, cart.Long: 1<<32 - 2} {
		if err := d.Type(id).Put(data, -2); err != nil || d.Type(id).Get(data) != want {
			t.Errorf("-2 in a %s is %d, %v", d.TypeName(id), d.Type(id).Get(data), err)
		}
	}
	if d.Type(cart.Byte).Put(data, 256) == nil || d.Type(cart.Byte).Put(data, -129) == nil {
		t.Error("a byte took a value that does not fit")
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(encoded(f, sample())[randcart.HeaderSize:])
	f.Fuzz(func(t *testing.T, body []byte) {
		c, err := cart.Decode(randcart.WithHeader(body))
		if err != nil {
			return
		}
		if again, err := cart.Decode(encoded(t, c)); err != nil || !reflect.DeepEqual(c, again) {
			t.Errorf("it does not survive being written again: %v", err)
		}
		if c.Debug == nil {
			return
		}
		for _, line := range c.Debug.Lines {
			c.Debug.SourceLine(line.Origin)
		}
		for _, symbol := range c.Debug.Symbols {
			c.Debug.TypeName(symbol.Type)
		}
	})
}
