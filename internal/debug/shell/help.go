package shell

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const placeHelp = "A PLACE is FILE:LINE, LINE, the NAME of a proc or a label, or *ADDRESS."

var topics = map[string]string{
	"expressions": `Expressions are the assembler's, except that a variable's name is its value.
  score, balls[2].y, ball.y   variables, locals, and their parts
  &score                      an address
  [table + i], [sp]           memory; inside brackets a name is an address, as in source
  Ball(r1), byte[8](0x200)    memory as a type
  r1, sp, pc, FRAME, PAD1     registers and ports
  y u< 10 and flags & 4       conditions, with and, or, u< and !&`,
	"keys": `In the full-screen view:
  F5 continue    F10 next    F11 step    F12 finish      with Shift, backwards
  F9 sets or clears a breakpoint on the line    F2 changes the view, and F3 zooms a picture
  Ctrl-C interrupts    Ctrl-D quits    Enter repeats a move
  Tab completes    Up and Down recall commands    PgUp and PgDn scroll the answers
  Alt and an arrow scroll the source or the picture; the mouse scrolls any pane, and a click on a line's number sets a breakpoint`,
}

func helpTopics(*Shell) []string { return append(commandNames(), "expressions", "keys") }

func (sh *Shell) help(r request) error {
	if text, found := topics[r.args]; found {
		sh.say("%s", text)
		return nil
	} else if r.args != "" {
		return sh.helpOn(r.args)
	}
	for _, g := range []group{moving, stopping, looking, changing, other} {
		var names, rows []string
		for _, c := range commands() {
			if short, _ := cutWord(c.aliases); c.group == g {
				names, rows = append(names, c.name), append(rows, fmt.Sprintf("\n  %-33s %-6s %s", c.form(), short, c.summary))
			}
		}
		if sh.Panes { // which have little room
			sh.say("%s: %s", g, strings.Join(names, ", "))
		} else {
			sh.say("%s%s", g, strings.Join(rows, ""))
		}
	}
	sh.say("%s\nSee also help COMMAND, help expressions and help keys.", placeHelp)
	return nil
}

func (sh *Shell) helpOn(word string) error {
	c, err := find(word)
	if err != nil {
		return err
	}
	sh.say("%s: %s", c.form(), c.summary)
	if c.aliases != "" {
		sh.say("Also written %s.", strings.Join(strings.Fields(c.aliases), ", "))
	}
	if strings.Contains(c.usage, "PLACE") {
		sh.say("%s", placeHelp)
	}
	return nil
}

func words(list ...string) func(*Shell) []string { return func(*Shell) []string { return list } }

func places(sh *Shell) []string {
	names := slices.Clone(sh.CodeNames)
	for i := 0; sh.Debug != nil && i < len(sh.Debug.Files); i++ {
		names = append(names, sh.Debug.Files[i].Name+":")
	}
	return names
}

// lastTerm matches the name that is being typed, with the selectors before it.
var lastTerm = regexp.MustCompile(`(?:[\pL\d_.]|\[[\pL\d_]+\])*$`)

// Complete returns the start of the word that ends a line, and the words that it could become.
func (sh *Shell) Complete(line string) (start int, choices []string) {
	start = strings.LastIndexAny(line, " \t") + 1
	word, _ := cutWord(strings.TrimSpace(line[:start]))
	word, _, _ = strings.Cut(word, "/")
	c, err := find(word)
	switch {
	case word == "" || word == "rev":
		choices = commandNames()
	case err != nil:
	case c.completes != nil && !strings.Contains(line, " if "):
		choices = c.completes(sh)
	default:
		start = lastTerm.FindStringIndex(line)[0]
		choices = sh.completeTerm(line[start:])
	}
	choices = slices.DeleteFunc(slices.Clone(choices), func(choice string) bool { return !strings.HasPrefix(choice, line[start:]) })
	slices.Sort(choices)
	return start, slices.Compact(choices)
}

func (sh *Shell) completeTerm(term string) (choices []string) {
	scope := sh.Scope()
	if dot := strings.LastIndexByte(term, '.'); dot > 0 {
		if whole, err := scope.Evaluate(term[:dot]); err == nil {
			whole, _ = whole.Follow() // a null pointer still has its type
			for _, field := range whole.Type.Fields {
				choices = append(choices, term[:dot+1]+field.Name)
			}
		}
	}
	return append(choices, scope.Names()...)
}
