package asm_test

import (
	"strings"
	"testing"
)

// FuzzFuncs reaches the stages after the parser, which changed bytes seldom get past: its funcs
// are well formed, but put every kind of name and value in every place.
func FuzzFuncs(f *testing.F) {
	for i := range statementForms {
		f.Add([]byte{byte(i), byte(5 * i), byte(3 * i), byte(19 * i)})
	}
	f.Fuzz(func(t *testing.T, choices []byte) {
		source := funcFrom(choices[:min(len(choices), 48)])
		defer func() {
			if t.Failed() {
				t.Log(source)
			}
		}()
		checkSource(t, source)
	})
}

const fuzzedDeclarations = `const HALF = 0.5, TEXT = "ab"
struct T
x: real
b: sbyte
next: ref T
row: word[2]
end
var p: pool T[3]
var ts: T[2]
var bytes: byte[4]
var big: long
data table: word = two, old
macro bump(place)
place += 1
end
proc old(n: long)
end
func two(a: real) -> slong, T
return 1, 0
end
func main
end
func f(i, w: word, l: slong, r: real, t: T) -> real
`

// In a form, each @ stands for a value and each $ for a statement.
var (
	statementForms = []string{
		"@ = @", "i = @", "l = @", "r = @", "t = @", "@, @ = @, @", "@, @ = two(@)", "@ += @", "@ /= @", "@ <<= @",
		"local a = @\nr = a", "local a: byte = @", "local a, b = @", "return @", "return @ if @", "$\n$", "break if @",
		"if @\n$\nelse\n$\nend", "while @\n$\nend", "for k, @, @\n$\nend", "for t in @\n$\nend",
		"match @\ncase @, @\n$\nelse\n$\nend", "when @\n$\nend", "repeat 2, k\n$\nend", "assert @", "bump @",
		"free(@, @)", "clear(@)", "old(@)", "print(@)", `print(f"{@} {@:05}")`, "fill @, @, @", "copy @, @, @", "halt @",
	}
	valueForms = strings.Fields(`i w l r t p ts bytes big table two old T HALF TEXT PAD1 BACK_X t.x t.b t.next t.row big.hi
		0 1 -1 255 32768 65536 4294967295 -2147483648 1.5 32767.99999 "s" f"{i}"
		(@+@) (@-@) (@*@) (@/@) (@%@) (@<<@) (@>>@) (@&@) (@&^@) (@==@) (@<@) (@&&@) (@||@) (-@) (^@) (!@) (&@)
		ts[@] p[@] bytes[@] @[@] @.x @.lo @(@) table[@](@) two(@) T(@) byte[2](@) byte(@) word(@) slong(@) real(@)
		abs(@) min(@,@) clamp(@,@,@) wrap(@,@) sqrt(@) random(@) floor(@) round(@) sin(@) sin(@,@) angle(@,@)
		len(@) sizeof(@) count(@) new(@) rgb(@,@,@) byte_at(@) word_at(@)`)
)

// funcFrom writes a program in which each byte chooses one form. The first value fills what is left.
func funcFrom(choices []byte) string {
	var out strings.Builder
	var write func(form string)
	write = func(form string) {
		for _, c := range form {
			forms, fallback := valueForms, valueForms[0]
			if c == '$' {
				forms, fallback = statementForms, "wait"
			}
			switch {
			case c != '@' && c != '$':
				out.WriteRune(c)
			case len(choices) == 0:
				out.WriteString(fallback)
			default:
				chosen := forms[int(choices[0])%len(forms)]
				choices = choices[1:]
				write(chosen)
			}
		}
	}
	write(fuzzedDeclarations + "$\nreturn r\nend\n")
	return out.String()
}
