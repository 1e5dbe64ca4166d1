package words

import "slices"

// TypePrefixes make a type from another.
var TypePrefixes = []Entry{
	{"ref", "ref Thing", "A reference to a record, or 0 for none."},
	{"pool", "pool Thing[N]", "Room for N records, which new hands out and free takes back."},
}

// Connectives are the words inside a formula or a condition.
var Connectives = []Entry{
	{"and", "a and b", "Holds if both do. It stops at the first that does not."},
	{"or", "a or b", "Holds if either does. It stops at the first that does."},
	{"not", "not a", "In a func: 1 if a is 0, and otherwise 0. It binds more loosely than a comparison."},
	{"in", "for thing in things", "Names the array or the pool that a for visits."},
}

// FuncFunctions are the functions that a func has beside [Functions].
var FuncFunctions = []Entry{
	{"abs", "abs(x)", "x without its sign."},
	{"min", "min(a, b)", "The smaller of two numbers."},
	{"max", "max(a, b)", "The greater of two numbers."},
	{"clamp", "clamp(x, low, high)", "x, or the bound that it lies beyond."},
	{"wrap", "wrap(x, n)", "x brought into the range from 0 up to, but not including, n; also if it is negative."},
	{"sqrt", "sqrt(x)", "The square root, in the type of x."},
	{"random", "random(limit)", "A random number from 0 up to, but not including, the limit, in its type."},
	{"floor", "floor(x) -> sword", "A real, rounded down."},
	{"round", "round(x) -> sword", "A real, rounded to the nearest whole number."},
	{"sin", "sin(turns) -> real", "The sine of an angle. A whole turn is 1.0."},
	{"cos", "cos(turns) -> real", "The cosine of an angle. A whole turn is 1.0."},
	{"angle", "angle(x, y) -> real", "The direction from 0, 0 to x, y, in turns."},
	{"new", "new(pool)", "The lowest free record of a pool, filled with zeros, or 0 if the pool is full."},
	{"free", "free(pool, record)", "Gives a record back to its pool. It faults if the record is not live."},
	{"count", "count(pool) -> sword", "How many records of a pool are live."},
	{"clear", "clear(pool)", "Frees all the records of a pool."},
	{"byte_at", "byte_at(address)", "The byte at an address, to read or to assign to."},
	{"word_at", "word_at(address)", "The word at an address, to read or to assign to."},
	{"print", "print(string)", "Writes a line to standard output."},
}

// FuncInstructions are the instructions that a func can also use.
var FuncInstructions = slices.DeleteFunc(slices.Clone(Instructions), func(e Entry) bool {
	return !slices.Contains([]string{"wait", "halt", "brk", "copy", "fill", "load"}, e.Word)
})
