package typed

import (
	"kocka/internal/toolchain/check"
	"kocka/internal/toolchain/syntax"
)

// This file answers habits from other languages and consoles that parse, but mean nothing here or something else.

// foreignNames are the constants of other languages.
var foreignNames = map[string]string{
	"true": "1", "True": "1", "false": "0", "False": "0", "nil": "0", "null": "0", "NULL": "0", "None": "0",
}

// foreignFunctions say what to write for the functions of PICO-8, Lua, C and Python.
var foreignFunctions = map[string]string{
	"flr": "floor(x)", "ceil": "-floor(-x)", "rnd": "random(limit)", "rand": "random(limit)", "mid": "clamp(x, low, high)",
	"atan2": "angle(x, y)", "int": "sword(x)", "float": "real(x)", "str": `f"{x}"`, "tostr": `f"{x}"`, "tostring": `f"{x}"`,
	"printh": "print(string)", "printf": `print(f"text {value}")`, "btn": "PAD1 & BTN_A", "btnp": "PAD1_PRESSED & BTN_A",
	"add": "new(things) to take a record from a pool", "del": "free(things, t) to give a record back to its pool",
	"flip": "end_frame(), from frame.kasm", "spr": "sprite_draw(x, y, tile, size), from sprite.kasm",
	"cls": "text_clear(), from text.kasm, or canvas_clear(colour), from canvas.kasm",
	"sfx": "sfx_play(sound), from sfx.kasm", "music": "music_play(tune), from music.kasm",
	"mget": "map_tile(column, row), from map.kasm", "mset": "map_set_tile(column, row, tile), from map.kasm",
	"peek": "byte_at(address)", "poke": "byte_at(address) = value",
}

// foreignStatements say what to write for the first word of a line.
var foreignStatements = map[string]string{
	"switch": `write "match x", with a "case A, B" for each branch`, "default": "the last branch of a match is else",
	"until": `write a loop with "break if CONDITION"`, "goto": "use if, while, loop, break and continue", "pass": "a block may be empty",
}

// explainForeign reports a name that is not defined, if a table has advice for it.
func (c *Checker) explainForeign(name syntax.Name, sc *check.Scope, format string, table map[string]string) bool {
	advice := table[name.Text]
	if advice == "" || c.names.Files.Incomplete {
		return false
	}
	c.report.Errorf(sc.At(name.Span), format, name.Text, advice)
	return true
}

// warnChoice warns of "a and 5 or 7", which picks a value in Lua and in Python.
func (c *Checker) warnChoice(x *Expr) {
	if x.Op != exact || x.scope.Use != nil || x.constant.Real == nil && (x.constant.Whole == 0 || x.constant.Whole == 1) {
		return
	}
	literal := x.source
	if literal.Kind == syntax.ExprUnary {
		literal = literal.Args[0]
	}
	if literal.Kind != syntax.ExprName && len(literal.Args) == 0 {
		c.report.Warnf(x.at(), `"and" and "or" give only 1 or 0, so %s just counts as true; compare something with it, or pick a value with if and else`, x.Text())
	}
}

// warnCountdown warns of "for i, 10, 0". With a name as its bound, a loop may be meant to have no rounds.
func (c *Checker) warnCountdown(n *check.Node, from, to *Expr) {
	if from.Op == exact && n.Args[1].Kind == syntax.ExprNumber && to.Op == exact && to.constant.Sign() == 0 && from.constant.Sign() > 0 {
		c.report.Warnf(n.At(), "this loop never runs, as a for only counts up; to count down, use while")
	}
}

// warnNeverSet warns of "local t: Thing" that was meant to make a record.
func (c *Checker) warnNeverSet() {
	for _, local := range c.fn.Locals {
		if local.startsEmpty && local.followed && !local.Assigned {
			c.report.Warnf(local.Symbol.At, "%s is a reference that is never set, so using it faults; to make %s, declare it with var", local.Symbol.Name, described(local.Type))
		}
	}
}
