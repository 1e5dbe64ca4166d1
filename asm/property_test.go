package asm_test

import (
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"kocka/asm"
	"kocka/cart"
	"kocka/vm"
	"kocka/vm/isa"
)

// run assembles a source and runs it until it halts.
func run(t *rapid.T, source string) *vm.Machine {
	m, err := vm.New(mustAssemble(t, source), vm.Boot{})
	if err != nil {
		t.Fatal(err)
	}
	if stop := m.RunFrame(vm.Pads{}); stop != vm.Halted {
		t.Fatalf("%v: %v\n%s", stop, m.Fault(), source)
	}
	return m
}

func TestArgumentsArriveAsIfMovedAtOnce(t *testing.T) {
	regs := []uint16{0, 0x8002, 10, 20, 34, 50}
	// The word at TILES + 2n is 1000 + n.
	setup := "main:\nrepeat 64, n\nst [TILES + 2 * n], 1000 + n\nend\n"
	for r, value := range regs {
		setup += fmt.Sprintf("mov r%d, %d\n", r, value)
	}
	for range 10 {
		rapid.Check(t, func(t *rapid.T) {
			var args []string
			var want []uint16
			for range rapid.IntRange(1, 4).Draw(t, "count") {
				a, b := rapid.IntRange(1, 5).Draw(t, "a"), rapid.IntRange(2, 5).Draw(t, "b")
				forms := []struct {
					text  string
					value uint16
				}{
					{fmt.Sprintf("r%d", a), regs[a]},
					{fmt.Sprintf("r%d + r%d + 3", a, b), regs[a] + regs[b] + 3},
					{fmt.Sprintf("r%d - r%d", a, b), regs[a] - regs[b]},
					{fmt.Sprintf("[r1 + r%d]", b), 1001 + regs[b]/2},
					{fmt.Sprintf("r%d * 3 - 1", a), regs[a]*3 - 1},
					{"sp", uint16(isa.StackTop)},
					{"7", 7},
				}
				form := rapid.SampledFrom(forms).Draw(t, "form")
				args, want = append(args, form.text), append(want, form.value)
			}
			m := run(t, setup+"call f("+strings.Join(args, ", ")+")\nf: halt 0")
			if got := m.Regs[1 : 1+len(want)]; !slices.Equal(got, want) || m.Regs[5] != regs[5] {
				t.Fatalf("f(%v) got %v, want %v; r5 is %d", args, got, want, m.Regs[5])
			}
		})
	}
}

func TestConditionsMeanWhatGoMeans(t *testing.T) {
	words := rapid.SampledFrom([]int16{-32768, -1, 0, 1, 2, 32767})
	rapid.Check(t, func(t *rapid.T) {
		a := words.Draw(t, "a")
		text, anyRow, row := "", false, true
		for i := range rapid.IntRange(1, 5).Draw(t, "comparisons") {
			x := words.Draw(t, "x")
			meanings := map[string]bool{
				"==": a == x, "!=": a != x, "<": a < x, "<=": a <= x, ">": a > x, ">=": a >= x, "&": a&x != 0, "!&": a&x == 0,
				"u<": uint16(a) < uint16(x), "u<=": uint16(a) <= uint16(x), "u>": uint16(a) > uint16(x), "u>=": uint16(a) >= uint16(x),
			}
			if i > 0 && rapid.Bool().Draw(t, "or") {
				text, anyRow, row = text+" or ", anyRow || row, true
			} else if i > 0 {
				text += " and "
			}
			op := rapid.SampledFrom(slices.Sorted(maps.Keys(meanings))).Draw(t, "op")
			text, row = text+fmt.Sprintf("r1 %s %d", op, x), row && meanings[op]
		}
		m := run(t, fmt.Sprintf("main: mov r1, %d\nif %s\nadd r2, 1\nend\nloop\nbreak if %[2]s\nhalt 0\nend\nadd r2, 1\nhalt 0", a, text))
		if want := map[bool]uint16{true: 2}[anyRow || row]; m.Regs[2] != want {
			t.Fatalf("with r1 = %d, %q held %d times, want %d", a, text, m.Regs[2], want)
		}
	})
}

func TestExpressionsMeanWhatGoMeans(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := ""
		for range rapid.IntRange(1, 7).Draw(t, "terms") {
			op := rapid.SampledFrom(strings.Fields("+ - * / % & | ^ &^ << >>")).Draw(t, "op")
			text += fmt.Sprintf(" %s ", op)
			if op != "<<" && op != ">>" {
				text += rapid.SampledFrom([]string{"", "-", "+"}).Draw(t, "sign")
			}
			text += fmt.Sprint(rapid.IntRange(1, 7).Draw(t, "n"))
		}
		result, err := types.Eval(token.NewFileSet(), nil, token.NoPos, "^90"+text)
		if err != nil {
			t.Fatal(err)
		}
		want, _ := constant.Int64Val(result.Value)
		if got, _ := mustAssemble(t, "main: ret\nconst N = ^90"+text).Debug.Symbol("N"); got.Value != want {
			t.Fatalf("^90%s is %d, want %d", text, got.Value, want)
		}
	})
}

func anyInstruction(words *rapid.Generator[uint16]) *rapid.Generator[isa.Instr] {
	return rapid.Custom(func(t *rapid.T) isa.Instr {
		reg := func() isa.Reg { return isa.Reg(rapid.IntRange(0, 15).Draw(t, "reg")) }
		value := func() isa.Value {
			if rapid.Bool().Draw(t, "constant") {
				return isa.K(words.Draw(t, "word"))
			}
			return isa.R(reg())
		}
		all := isa.Instr{
			Op: isa.Op(rapid.IntRange(0, int(isa.NumOps)-1).Draw(t, "op")), Reg: reg(), X: value(), Y: value(), N: value(),
			Mem: isa.Mem{Base: reg(), Index: reg(), Offset: words.Draw(t, "offset")}, Target: isa.CodeAddr(words.Draw(t, "target")),
			Regs: isa.RegSet(rapid.Uint16().Draw(t, "regs")) & isa.Pushable,
		}
		// Encoding drops the operands that the operation does not take.
		in, err := isa.Decode(all.Encode())
		if err != nil {
			t.Skip()
		}
		return in
	})
}

func anyCartridge(t *rapid.T) *cart.Cartridge {
	words := rapid.OneOf(rapid.Uint16(), rapid.Uint16Range(0, 20), rapid.Uint16Range(0xF0, 0x140), rapid.Uint16Range(0xFEF0, 0xFFFF))
	bytes := rapid.OneOf(rapid.SliceOf(rapid.Byte()), rapid.SliceOfN(rapid.SampledFrom([]byte("ab\"\\\n;\x00")), 0, 60))
	c := &cart.Cartridge{
		Title: rapid.StringN(0, 20, 80).Draw(t, "title"), ID: rapid.StringMatching(`[a-z0-9_-]{0,32}`).Draw(t, "id"),
		Code:  rapid.SliceOfN(anyInstruction(words), 1, 60).Draw(t, "code"),
		Const: bytes.Draw(t, "const"), Assets: rapid.SliceOfN(bytes, 0, 4).Draw(t, "assets"),
		VarSize: rapid.IntRange(0, 100).Draw(t, "vars"), SaveSize: rapid.IntRange(0, isa.SaveSize).Draw(t, "save"),
	}
	c.Revision = isa.Revision(rapid.IntRange(0, int(isa.NewestRevision)).Draw(t, "revision"))
	c.Buttons[rapid.IntRange(0, len(c.Buttons)-1).Draw(t, "button")] = rapid.StringMatching(`[ -~é]{0,32}`).Draw(t, "name")
	for _, in := range c.Code {
		c.Revision = max(c.Revision, in.Op.Revision())
	}
	c.Entry = isa.CodeAddr(rapid.IntRange(1, len(c.Code)).Draw(t, "entry"))
	if rapid.Bool().Draw(t, "stripped") {
		return c
	}
	c.Debug = &cart.Debug{Files: []cart.File{{Name: "x"}}}
	for range c.Code {
		c.Debug.Lines = append(c.Debug.Lines, cart.Line{Pos: cart.Pos{Line: 1}, Origin: cart.Pos{Line: 1}})
	}
	names := rapid.SampledFrom(strings.Split("main,a,b,a.b,a.r1,r1,end,if,word,TILES,bits,u,code_1,asset_0,x.at_2,CONST_END,\x1b[2J,", ","))
	for range rapid.IntRange(0, 30).Draw(t, "symbols") {
		symbol := cart.Symbol{
			Name: names.Draw(t, "name"), Kind: cart.SymbolKind(rapid.IntRange(0, 5).Draw(t, "kind")),
			Value: int64(words.Draw(t, "value")), Type: cart.TypeID(rapid.IntRange(0, 4).Draw(t, "type")),
		}
		c.Debug.Symbols = append(c.Debug.Symbols, symbol)
		if c.Validate() != nil {
			c.Debug.Symbols = c.Debug.Symbols[:len(c.Debug.Symbols)-1]
		}
	}
	return c
}

func checkRoundTrip(t failer, c *cart.Cartridge) {
	t.Helper()
	source := asm.Disassemble(c)
	again, diagnostics := asm.Assemble(project("d.kasm", source), "d.kasm", asm.Options{})
	if again == nil || strings.Contains(source, "\x1b") {
		t.Fatalf("%.2000s\n%.4000s", diagnostics, source)
	}
	sameProgram(t, again, c)
}

func TestAnyCartridgeSurvivesDisassembly(t *testing.T) {
	for range 5 {
		rapid.Check(t, func(t *rapid.T) { checkRoundTrip(t, anyCartridge(t)) })
	}
}

func TestTheLargestCartridgeSurvivesDisassembly(t *testing.T) {
	longest := isa.Instr{Op: isa.Copy, X: isa.K(0xEFFF), Y: isa.K(0xEFFF), N: isa.K(0x8000)}
	c := &cart.Cartridge{Entry: isa.MaxInstructions, Code: slices.Repeat([]isa.Instr{longest}, isa.MaxInstructions), Const: make([]byte, isa.DataSize)}
	for len(c.Assets) < cart.MaxAssetTotal/(32<<10) {
		c.Assets = append(c.Assets, slices.Repeat([]byte{0xFF, byte(len(c.Assets))}, 16<<10))
	}
	checkRoundTrip(t, c)
}
