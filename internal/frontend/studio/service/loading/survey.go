package loading

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing/fstest"

	"kocka/asm"
	"kocka/internal/toolchain/project"
	"kocka/internal/toolchain/syntax"
	"kocka/internal/toolchain/words"
	"kocka/vm/isa"
)

// afterFont is the value of the library's FIRST_FREE_TILE.
const afterFont = 128

// Survey says what a project has left free.
type Survey struct {
	// Names are taken: by the source, the library, the console or the language.
	Names []string `json:"names"`
	// Tile is the first tile after all that load_tiles loads, as a formula that follows when those sheets grow.
	Tile       string `json:"tile"`
	TileNumber int    `json:"tileNumber"`
	// Palette is one that the source does not mention, or 0 if there is none.
	Palette int `json:"palette"`
}

func survey(files fstest.MapFS, options asm.Options) Survey {
	sources := sourcesOf(files)
	var ends, palettes []string
	for _, s := range sources {
		for stmt := range s.All {
			switch name, args := s.call(stmt); {
			case name == "load_tiles" && len(args) == 2:
				ends = append(ends, fmt.Sprintf("%s + len(%s)", args[0], args[1]))
			case name == "palette_load" && len(args) == 2:
				palettes = append(palettes, args[0])
			}
		}
	}
	index, values := evaluate(files, options, slices.Concat(ends, palettes))
	found := Survey{Tile: "FIRST_FREE_TILE", TileNumber: afterFont}
	for _, end := range ends {
		if values[end] > found.TileNumber {
			found.Tile, found.TileNumber = end, values[end]
		}
	}
	for number := isa.NumPalettes - 1; number > 0; number-- {
		loaded := slices.ContainsFunc(palettes, func(formula string) bool { return values[formula] == number })
		named := slices.ContainsFunc(sources, func(s source) bool { return strings.Contains(s.Text, "PAL"+strconv.Itoa(number)) })
		if !loaded && !named {
			found.Palette = number
		}
	}
	found.Names = words.Names(words.Statements, words.Connectives, words.Instructions, words.Registers, words.Types, words.Functions, words.FuncFunctions)
	for _, name := range index.Visible(asm.Location{File: project.MainFile, Line: 1}) {
		found.Names = append(found.Names, name.Name)
	}
	return found
}

// call returns the macro or the routine that a statement uses, and its arguments as they are written.
func (s source) call(stmt *syntax.Stmt) (name string, args []string) {
	name, operands := stmt.Word.Text, stmt.Args
	if stmt.Bad {
		return "", nil
	}
	if len(operands) == 1 && operands[0].Kind == syntax.ExprApply {
		name, operands = operands[0].Args[0].Name.Text, operands[0].Args[1:]
	}
	for _, operand := range operands {
		args = append(args, s.Source(operand.Span))
	}
	return name, args
}

// evaluate analyzes a project with a constant added for each formula. One that is not constant has no value.
func evaluate(files fstest.MapFS, options asm.Options, formulas []string) (*asm.Index, map[string]int) {
	const prefix = "_SURVEYED_"
	var main []byte
	if file := files[project.MainFile]; file != nil {
		main = slices.Clone(file.Data)
	}
	for i, formula := range formulas {
		main = fmt.Appendf(main, "\nconst %s%d = %s", prefix, i, formula)
	}
	probed := project.Overlay{Under: files, Over: fstest.MapFS{project.MainFile: {Data: main}}}
	index, values := asm.Analyze(probed, project.MainFile, options), map[string]int{}
	for _, name := range index.Names {
		var i, value int
		if _, err := fmt.Sscanf(name.Signature, "const "+prefix+"%d = %v", &i, &value); err == nil && i < len(formulas) {
			values[formulas[i]] = value
		}
	}
	return index, values
}
