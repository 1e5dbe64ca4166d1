package shell

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"kocka/inspect"
	"kocka/internal/debug/debugger"
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

func styleOf(letter string) (inspect.Style, error) {
	switch {
	case letter == "":
		return inspect.Natural, nil
	case len(letter) == 1 && strings.Contains("xtducs", letter):
		return inspect.Style(letter[0]), nil
	}
	return 0, fmt.Errorf("there is no format /%.20s; choose from /x, /t (binary), /d, /u, /c and /s (string)", letter)
}

func (sh *Shell) print(r request) error {
	if word, rest := cutWord(r.args); strings.HasPrefix(word, "/") || word == "%x" {
		r.modifier, r.args = word[1:], rest
	}
	if _, _, assigns := syntax.CutAssignment(r.args); assigns {
		return fmt.Errorf("print changes nothing: compare with ==, or use set %.80s", r.args)
	}
	style, err := styleOf(r.modifier)
	if err != nil {
		return err
	}
	v, err := sh.Scope().Evaluate(r.args)
	if err == nil {
		sh.say("%s = %s", r.args, v.Format(style))
	}
	return err
}

func (sh *Shell) who(r request) error {
	place, onChange := cutChanged(r.args)
	if args, found := pointAfter("screen", place); found {
		return sh.whoShows(r, args)
	}
	write, err := sh.findWrite(r, place, onChange)
	if err != nil {
		return err
	}
	verb := map[bool]string{false: "written", true: "changed"}[onChange]
	sh.lastWrite = write
	switch {
	case write == nil:
		within := "the history"
		if v, _ := sh.Scope().Evaluate(place); v.Local != nil {
			within = "this call"
		}
		sh.say("%s was never %s in %s.", place, verb, within)
	case write.Site == 0:
		sh.say("%s was last written from outside the console, as by set, in frame %d: %s", write.Name, write.At.Frame, write.Change())
	default:
		sh.say("%s was last %s at %s, frame %d: %s", write.Name, verb, sh.Where(write.Site), write.At.Frame, write.Change())
		sh.showStatement(write.Site)
		if write.Caller != 0 {
			sh.say("%s", sh.ExplainCaller(write))
		}
		if !write.Changes() {
			sh.say("That did not change it; who -changed %s looks further back.", place)
		}
	}
	return nil
}

// findWrite takes a place, or "pixel X, Y".
func (sh *Shell) findWrite(r request, place string, onChange bool) (*debugger.Access, error) {
	args, found := pointAfter("pixel", place)
	if !found {
		return sh.Who(r, sh.Scope(), place, onChange)
	}
	x, y, err := sh.point(args)
	if err != nil {
		return nil, err
	}
	return sh.WhoDrew(r, x, y, onChange)
}

func (sh *Shell) whatis(r request) error {
	v, err := sh.Scope().Evaluate(r.args)
	if err != nil {
		return err
	}
	home := ""
	if v.Place == inspect.InMemory {
		home = fmt.Sprintf(", at 0x%04X, size %d", v.Addr, v.Type.Size)
	}
	for i, word := range v.Homes() {
		home += []string{", ", " and "}[i]
		if word.Reg == isa.Zero && word.Addr != 0 {
			home += fmt.Sprintf("on the stack at 0x%04X", word.Addr)
		} else {
			home += "in " + word.Reg.String()
		}
	}
	sh.say("%s: %s%s", r.args, v.TypeName(), home)
	return nil
}

func (sh *Shell) display(r request) error {
	if expression := strings.TrimPrefix(r.args, "-a "); expression != "" {
		if _, err := sh.Scope().Evaluate(expression); err != nil {
			return err
		}
		sh.Focus.Displays = append(sh.Focus.Displays, expression)
	}
	sh.showDisplays()
	return nil
}

// showDisplays leaves out what has no meaning here, such as another proc's local.
func (sh *Shell) showDisplays() {
	for i, expression := range sh.Focus.Displays {
		if v, err := sh.Scope().Evaluate(expression); err == nil {
			sh.say("%d: %s = %s", i+1, expression, v.Format(inspect.Natural))
		}
	}
}

func (sh *Shell) undisplay(r request) error {
	displays := sh.Focus.Displays
	if r.args == "" {
		sh.Focus.Displays = nil
		return nil
	}
	for i, expression := range displays {
		if r.args == expression || r.args == fmt.Sprint(i+1) {
			sh.Focus.Displays = slices.Delete(displays, i, i+1)
			return nil
		}
	}
	return fmt.Errorf("there is no display %.80s; display lists them", r.args)
}

func (sh *Shell) locals(request) error {
	sh.showNamed(sh.Scope().Locals(), "arguments or locals")
	return nil
}

func (sh *Shell) arguments(request) error {
	sh.showNamed(slices.DeleteFunc(sh.Scope().Locals(), func(l inspect.Value) bool { return !l.Local.Param }), "arguments")
	return nil
}

func (sh *Shell) variables(r request) error {
	sh.showNamed(slices.DeleteFunc(sh.Globals.Variables(), func(v inspect.Value) bool { return !strings.Contains(v.Name, r.args) }), "such variables")
	return nil
}

func (sh *Shell) showNamed(named []inspect.Value, what string) {
	for _, v := range named {
		sh.say("%s = %s", v.Name, v.Summary())
	}
	if len(named) == 0 {
		sh.say("There are no %s here.", what)
	}
}

func (sh *Shell) registers(request) error {
	scope := sh.Scope()
	names := map[isa.Reg]string{}
	for _, local := range scope.Locals() {
		for i, home := range local.Homes() {
			names[home.Reg] = "  " + local.Name
			if len(local.Homes()) > 1 {
				names[home.Reg] += []string{".lo", ".hi"}[i]
			}
		}
	}
	for reg := isa.FirstArg; reg < isa.NumRegs; reg++ {
		if v, err := scope.Register(reg); err == nil {
			sh.say("%s = %s%s", reg, v.Summary(), names[reg])
		}
	}
	sh.say("pc = %d", scope.PC)
	return nil
}

func (sh *Shell) history(request) error {
	t, m := sh.Timeline, sh.Machine
	sh.say("This is frame %d, cycle %d; the history has frames %d-%d.", m.Frame, m.Cycles, t.Start().Frame, t.End().Frame)
	return nil
}

// infoCommands gives the command behind each word that gdb's info takes.
var infoCommands = map[string]string{
	"breakpoints": "", "watchpoints": "breakpoints", "locals": "", "args": "", "registers": "", "variables": "",
	"display": "", "frame": "", "stack": "", "history": "",
}

func infoNames() []string { return slices.Sorted(maps.Keys(infoCommands)) }

func (sh *Shell) info(r request) error {
	word, rest := cutWord(r.args)
	name, err := choose("subject", word, infoNames())
	if err != nil {
		return err
	}
	c, err := find(cmp.Or(infoCommands[name], name))
	if err != nil {
		return err
	}
	return c.run(sh, request{Context: r, args: rest})
}
