package syntax

import (
	"fmt"
	"strings"
	"testing"
)

// show writes an expression with every grouping in brackets.
func show(e *Expr) string {
	var parts []string
	for _, arg := range e.Args {
		parts = append(parts, show(arg))
	}
	switch e.Kind {
	case ExprNumber:
		return fmt.Sprint(e.Number)
	case ExprName, ExprReal:
		return e.Name.Text
	case ExprString:
		return fmt.Sprintf("%q", e.Name.Text)
	case ExprUnary:
		return "(" + e.Ops[0].Kind.String() + parts[0] + ")"
	case ExprChain:
		for i, op := range e.Ops {
			parts[i] += " " + op.Kind.String()
		}
		return "(" + strings.Join(parts, " ") + ")"
	case ExprInsert:
		return fmt.Sprintf("{%s:%s%d}", parts[0], e.Name.Text, e.Number)
	}
	return "<" + strings.Join(parts, " ") + ">"
}

func inFunc(lines string) *File { return Parse("func main\n" + lines + "\nend\n") }

func TestFormulasGroupAsTheManualSays(t *testing.T) {
	for source, want := range map[string]string{
		"a + b * c":               "(a + (b * c))",
		"not a == b and c or d":   "(((!(a == b)) && c) || d)",
		"a || b and c":            "(a || (b && c))",
		"!a == b":                 "((!a) == b)",
		"&x + 1_0.2_5":            "((&x) + 10.25)",
		"a & 1 << n":              "(a & 1 << n)",
		"a !& X | Y":              "((a & (X | Y)) == 0)",
		"not":                     "not",
		`f"A{{{x+1:05}\n{y:3}}}"`: `<"A" "{" {(x + 1):05} "\n" {y: 3} "}">`,
	} {
		file := inFunc("x = " + source)
		if len(file.Errors) > 0 {
			t.Errorf("%s: %v", source, file.Errors)
		} else if got := show(file.Stmts[0].Body[0].Args[0]); got != want {
			t.Errorf("%s is %s, want %s", source, got, want)
		}
	}
}

func TestAWordIsAKeywordOnlyWhereItCanBe(t *testing.T) {
	for source, want := range map[string]StmtKind{
		"match = 1": Assignment, "end += 1": Assignment, "data[1].x <<= 2": Assignment, "case, func = f()": Assignment,
		"word_at(a) = 1": Assignment, "match(1, 2)": Call, "modes[i].start()": Call, "halt (a + 1)": Op, "load_tiles 1, art": Op,
		"if(a)\nend": If, "if a & M == 0\nend": If, "if a & (X | Y) and (a & X) | Y\nend": If,
		"match (x)\ncase 1, 2\nif a\nelse\nend\ncase 3\nelse\nend": Match,
		"for t in things\nend": Each, "for in, 0, n\nend": For, "return(1), 2 if not a": Return, "local a = 1, b: real = 2, c": Local,
	} {
		file := inFunc(source)
		if len(file.Errors) > 0 || len(file.Stmts[0].Body) != 1 || file.Stmts[0].Body[0].Kind != want {
			t.Errorf("%q is not of kind %d: %v", source, want, file.Errors)
		}
	}
}

func TestFuncGivesWayToAMacroFromAnotherFile(t *testing.T) {
	file := Parse("include \"macros.kasm\"\nfunc jump\nproc main\n    func run\nend\n")
	if len(file.Errors) > 0 || file.Stmts[1].Kind != Op {
		t.Errorf("func is not a macro's use: %v", file.Errors)
	}
}

func TestAMacroMayHoldFormulas(t *testing.T) {
	file := Parse("macro bump(x)\n    x += 1\nend\nmacro clear(x)\n    st x, 0\nend\n")
	if len(file.Errors) > 0 || !file.Stmts[0].Formulas || file.Stmts[1].Formulas {
		t.Errorf("the macros are misread: %v", file.Errors)
	}
}

func TestEachHabitGetsOneMessageThatSaysWhatToWrite(t *testing.T) {
	for source, want := range map[string]string{
		"if a then\nend":               `leave out "then"`,
		"if a then b = 1 end":          `leave out "then"`,
		"while a do\nend":              `leave out "do"`,
		"if a:\nend":                   `leave out ":"`,
		"if a\nelse:\nend":             `leave out ":"`,
		"if (a) {\n    b = 1\n}":       "leave out the braces",
		"loop {\n}":                    "leave out the braces",
		"if a ~= b\nend":               "write !=",
		"if a = b\nend":                "write ==",
		"if a\nelseif b\nelse\nend":    `write "else if"`,
		"i++":                          "i += 1",
		"things[i].n--":                "i -= 1",
		"x = 1 -- one":                 "a comment starts with ;",
		"// note":                      "a comment starts with ;",
		"x = [y]":                      "write x and not [x]",
		"[x] = 1":                      "write x and not [x]",
		"x = r1":                       "a func never names one",
		"x = .5":                       "0.5",
		"x = a .. b":                   `f"{a}{b}"`,
		"x = p->y":                     "write a dot",
		"x = 1 if a":                   "inside an if block",
		"call f(1)":                    "f(…)",
		"int x = 1":                    "write local",
		"local a, b = 1, 2":            "local a = 1, b = 2",
		"local a, b = x, y":            "local a = 1, b = 2",
		"local a, b, c = x, y, z":      "local a = 1, b = 2",
		"end\nvar lives = 3\nfunc g":   "a type and no first value",
		"repeat":                       "break if",
		"x = a +":                      "only a comma continues",
		"if a and\nend":                "only a comma continues",
		"end\nint tick(a)\na = 1":      "write func, not int",
		"for i = 1, 10\nend":           "for i, 0, 10",
		"for i in range(10)\nend":      "for i, 0, 10",
		"if a u< b\nend":               "word(a) < word(b)",
		"if a & X | Y\nend":            "needs brackets",
		"break if b or a & 1 << n":     "needs brackets",
		"expect a & X + 1 == 0":        "needs brackets",
		`x = f"{a"`:                    "write it twice",
		`x = f"{a:.2f}"`:               "a width is a number",
		`x = f"{}"`:                    "write a value",
		"match x\nwait\ncase 1\nend":   "only cases",
		"match x\nelse\ncase 1\nend":   "after its last case",
		"end\nfunction tick(a)\na = 1": "write func, not function",
	} {
		if errors := inFunc(source).Errors; len(errors) != 1 || !strings.Contains(errors[0].Message, want) {
			t.Errorf("%q gives %v, want one error with %q", source, errors, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("func f(a: real) -> real, word\n    match a\n    case 1, 2\n        x, y = f\"{a:05} {{\", 1.5\n    else\n    end\nend\n")
	f.Add("def f():\n    if (a) {\n i++\n} else {\n}\n if a then b end\nmacro m(x)\n x += 1\nend\nvar p: pool T[2]\nvar q: ref T[2]")
	f.Fuzz(func(t *testing.T, source string) {
		file := Parse(source)
		for _, e := range file.Errors {
			if e.Start < 0 || e.Start > e.End || int(e.End) > len(file.Text) {
				t.Errorf("%v lies outside the file", e)
			}
		}
	})
}
