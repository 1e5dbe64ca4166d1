// Package words is the one table of the language's words. The parser, the
// checker, the debugger, the editor's help and the TextMate grammar read it.
package words

import (
	"fmt"
	"slices"
	"strings"

	"kocka/cart"
	"kocka/vm/isa"
)

// Entry explains a word of the language.
type Entry struct {
	Word string
	// Form shows how the word is used.
	Form    string
	Meaning string
}

// Arguments returns how many arguments a function's form has.
func (e Entry) Arguments() int { return strings.Count(e.Form, ",") + 1 }

// Statements are the keywords that start a line.
var Statements = slices.Concat(Declarations, Controls)

// Declarations are the statements that introduce a name.
var Declarations = []Entry{
	{"const", "const NAME = value", "Names a number or a string."},
	{"enum", "enum A, B, C", "Names the numbers from 0."},
	{"var", "var name: type", "A variable in RAM, zero at power-on."},
	{"save", "save name: type", "A variable that survives power-off."},
	{"data", "data name: type = value, …", "Constant data. Without a type it is a block of rows, up to its end."},
	{"asset", `asset name = image("f.png")`, "Stays in the cartridge until load brings it in."},
	{"struct", "struct Name", "A record: one field: type on each line, up to its end."},
	{"macro", "macro name(a, b)", "Lines that replace each use of the name. Their labels are private to it."},
	{"proc", "proc name(a, b)", "Code to call. It saves the registers of its parameters and locals."},
	{"func", "func name(a, b: real) -> real", "Code to call, written in formulas. In it, a variable's name is its value."},
	{"local", "local a, b: type", "Names a register, up to the end of the block. It survives every call."},
	{"local", "local a = value, b: type", "In a func: a variable that lasts to the end of the block. It takes its value's type, or starts at 0."},
	{"test", `test "name"`, "A proc that kocka test runs on a freshly powered console."},
	{"test", `test func "name"`, "The same, written in formulas."},
}

// Controls are the other statements.
var Controls = []Entry{
	{"title", `title "text"`, "Names the cartridge."},
	{"id", `id "name"`, "Names its save file: 1 to 32 of a-z, 0-9, _ and -."},
	{"button", `button X "Hard drop"`, "Says what a button does, for the help, the key settings and the touch pad."},
	{"revision", "revision 2", "Asks for a revision of the console. Using one of its names does so too."},
	{"include", `include "file.kasm"`, "Brings in, once, a file beside this one or else of the library."},
	{"return", "return a, b if condition", "Leaves the func or the proc. A proc's results go in r1 and up."},
	{"if", "if condition", "Runs its lines if the condition holds."},
	{"else", "else", "The other branch of an if or a when."},
	{"end", "end", "Closes a block."},
	{"match", "match x", "In a func: runs the first case that equals x, or else its else."},
	{"case", "case A, B", "One branch of a match."},
	{"while", "while condition", "Repeats its lines while the condition holds."},
	{"loop", "loop", "Repeats its lines until a break."},
	{"for", "for i, from, to", "Declares i, which runs from the first bound up to, but not including, the second."},
	{"for", "for thing in things", "In a func: visits each element of an array, or each live record of a pool."},
	{"break", "break if condition", "Leaves the innermost loop."},
	{"continue", "continue if condition", "Starts the next round of the innermost loop."},
	{"repeat", "repeat count, i", "Assembles its lines count times, with the constant i from 0."},
	{"when", "when constant", "Assembles its lines only if the constant is not 0."},
	{"assert", `assert constant, "message"`, "Stops the build if the constant is 0."},
	{"warn_unmatched", `warn_unmatched text, "pattern", "message"`, "Warns at the first word of a string that is not a run of matches of a regular expression."},
	{"expect", "expect condition", "Fails the test unless the condition holds."},
	{"hold", "hold pad1, pad2", "Sets the buttons. New ones count as pressed in the next frame."},
	{"pointer", "pointer x, y, buttons", "Sets the pointer, as hold sets the buttons. A fourth value of 2 means player 2."},
	{"frames", "frames count", "Lets main run for some frames."},
}

// Types are the built-in types.
var Types = func() (list []Entry) {
	for id := range cart.FirstDefinedType {
		t := (*cart.Debug)(nil).Type(id)
		least, greatest := t.Range()
		meaning := fmt.Sprintf("A number of %d bits, from %d to %d.", 8*t.Size, least, greatest)
		if t.Fields != nil {
			meaning += " Its words are .lo and .hi."
		}
		list = append(list, Entry{t.Name, t.Name, meaning})
	}
	return append(list,
		Entry{"slong", "slong", "A number of 32 bits, from -2147483648 to 2147483647. Its words are .lo and .hi."},
		Entry{"real", "real", "A number with a fraction, from -32768 to just under 32768, in steps of 1/65536."})
}()

// Functions are the built-in functions of constant expressions.
var Functions = []Entry{
	{"sizeof", "sizeof(x)", "The bytes that a type, a variable, data or an asset takes."},
	{"len", "len(x)", "The number of elements of an array, an asset or a string."},
	{"rgb", "rgb(red, green, blue)", "A colour word, from parts of 0 to 255."},
	{"sin", "sin(angle, scale)", "scale × the sine of angle/256 of a turn, rounded."},
	{"bits", "bits(x)", "The low 16 bits of x, which fit any instruction."},
	{"defined", "defined(NAME)", "1 if the name exists, and otherwise 0."},
}

// AssetKinds are the ways to make an asset.
var AssetKinds = []Entry{
	{"image", `image("f.png", width, height, "palette.png")`, "The tiles of a PNG, or of a Tiled file. A size cuts it first into cells, and a second PNG numbers its colours; both may be left out."},
	{"palette", `palette("f.png")`, "The 16 colour words that image uses for a PNG."},
	{"tileset", `tileset("f.png")`, "Each different tile of a PNG, once."},
	{"tilemap", `tilemap("f.png", first_tile)`, "The map words that show a PNG with its tileset."},
	{"strings", `strings("f.txt")`, "A game's text, outside the 32 KB: a string for each line, by its name or its number."},
	{"sound", `sound("f.ksound")`, "The songs and effects of a sound file, by their names, for music_play and sfx_play."},
	{"bitmap", `bitmap("f.png", first_colour)`, "A PNG for the canvas: its size, a byte for each pixel, and its colours."},
	{"file", `file("f.bin")`, "The bytes of a file."},
	{"map", `map("f.tmx", "layer", first_tile)`, "A tile layer from Tiled, as map words."},
	{"objects", `objects("f.tmx", "layer", first_tile)`, "An object layer from Tiled: kind, x, y, width and height of each, and its map word if a first tile is given."},
	{"tiles", "tiles(width, height)", "Tiles drawn as rows of hex digits, up to an end."},
	{"data", "data", "Rows of data, up to an end."},
	{"base64", "base64", "Bytes as rows of base64, up to an end."},
}

// Instructions has an entry for each form of each instruction.
var Instructions = func() (list []Entry) {
	for op := range isa.NumOps {
		info := op.Info()
		meaning := fmt.Sprintf("%s. Costs %s.", info.Meaning, info.Cost())
		if info.Class == isa.ClassArithmetic {
			meaning += fmt.Sprintf(" `%s d, y` is short for `%[1]s d, d, y`.", info.Name)
		}
		list = append(list, Entry{info.Name, info.Form(), meaning})
	}
	return list
}()

// Registers has an entry for each name of each register.
var Registers = func() (list []Entry) {
	for r := range isa.Reg(isa.NumRegs) {
		meaning := "Holds a parameter or a local. A proc that writes it saves and restores it."
		switch {
		case r == isa.Zero:
			meaning = "Reads as 0, and ignores writes."
		case r <= isa.LastArg:
			meaning = "Carries arguments and results. Any call may change it."
		case r == isa.SP:
			meaning = "The data stack's pointer, r15."
			list = append(list, Entry{"r15", "r15", meaning})
		}
		list = append(list, Entry{r.String(), r.String(), meaning})
	}
	return list
}()

// Find returns the entries of a word, in any letter case.
func Find(word string, lists ...[]Entry) (found []Entry) {
	for _, list := range lists {
		for _, e := range list {
			if strings.EqualFold(e.Word, word) {
				found = append(found, e)
			}
		}
	}
	return found
}

// Names returns the words of some lists, sorted, each once.
func Names(lists ...[]Entry) (names []string) {
	for _, e := range slices.Concat(lists...) {
		names = append(names, e.Word)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
