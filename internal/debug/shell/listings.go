package shell

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"kocka/cart"
	"kocka/inspect"
	"kocka/internal/debug/graphics"
	"kocka/vm/isa"
)

const (
	listedLines = 10
	// A proc longer than listedInstructions is disassembled only around the place.
	listedInstructions = 40
)

// list goes on from where it left off, if nothing has moved meanwhile.
func (sh *Shell) list(r request) error {
	if sh.Debug == nil {
		return sh.disassemble(r)
	}
	here, _ := sh.Debug.LineAt(sh.Scope().PC)
	centre := here.Pos
	if r.args != "" {
		var err error
		if centre, err = sh.FindLine(r.args); err != nil {
			return err
		}
	} else if sh.listed.Line != 0 {
		centre = cart.Pos{File: sh.listed.File, Line: sh.listed.Line + 1 + listedLines/2}
	}
	lines, first := sh.Lines(centre.File), max(1, centre.Line-listedLines/2)
	if first > len(lines) {
		return fmt.Errorf("%s has only %d lines", sh.Debug.Files[centre.File].Name, len(lines))
	}
	sh.listed = cart.Pos{File: centre.File, Line: min(len(lines), first+listedLines-1)}
	sh.Focus.Line, sh.Focus.Picture, sh.Focus.Code = centre, graphics.View{}, false
	for line := first; line <= sh.listed.Line && !sh.Panes; line++ {
		sh.say("%s", strings.TrimRight(fmt.Sprintf("%s%3d  %s", arrow(here.Pos == cart.Pos{File: centre.File, Line: line}), line, lines[line-1]), " "))
	}
	return nil
}

func arrow(here bool) string {
	if here {
		return "=>"
	}
	return "  "
}

func (sh *Shell) instructionLine(addr isa.CodeAddr) string {
	return fmt.Sprintf("%s %5d  %s", arrow(addr == sh.Scope().PC), addr, sh.Disassemble(addr))
}

func (sh *Shell) disassemble(r request) error {
	centre := sh.Scope().PC
	if r.args != "" {
		location, err := sh.Locate(r.args)
		if err != nil {
			return err
		}
		centre = location.Addrs[0]
	}
	first, last := 1, len(sh.Code)
	if proc := sh.Debug.ProcAt(centre); proc != nil {
		first, last = int(proc.First), int(proc.Last)
	}
	if last-first >= listedInstructions {
		first, last = max(first, int(centre)-listedInstructions/4), min(last, int(centre)+listedInstructions*3/4)
	}
	for i := first; i <= last; i++ {
		addr := isa.CodeAddr(i)
		if label := sh.Label(addr); label != "" {
			sh.say("%s:", label)
		}
		if line, found := sh.Debug.LineAt(addr); found && line.Starts {
			sh.say("%-44s ; %s", sh.instructionLine(addr), sh.Debug.Where(line.Pos))
		} else {
			sh.say("%s", sh.instructionLine(addr))
		}
	}
	return nil
}

// examination is gdb's /NFU, whose letters come in either order. A halfword is what the console calls a word.
var examination = regexp.MustCompile(`^(\d{0,5})([bhw]?)([a-z]?)([bhw]?)$`)

func (sh *Shell) examine(r request) error {
	if word, rest := cutWord(r.args); strings.HasPrefix(word, "/") {
		r.modifier, r.args = word[1:], rest
	}
	parts := examination.FindStringSubmatch(r.modifier)
	if parts == nil {
		return errors.New("after the slash come a count, a format and a unit, as in x/8dw")
	} else if parts[3] == "i" {
		return sh.disassemble(request{args: "*" + r.args})
	}
	style, err := styleOf(parts[3])
	if err != nil {
		return err
	}
	scope, unit := sh.Scope(), sh.Debug.Type(cart.Byte)
	if strings.ContainsAny(parts[2]+parts[4], "hw") {
		unit = sh.Debug.Type(cart.Word)
	}
	start, err := scope.Evaluate(r.args)
	if err != nil {
		return err
	}
	first, err := scope.At(start.Int(), unit)
	if err != nil && start.Place == inspect.InMemory {
		return fmt.Errorf("%w; the address of %s is &%[2]s", err, r.args)
	} else if err != nil {
		return err
	}
	sh.Focus.Memory = first.Addr
	if style == inspect.Text {
		sh.say("0x%04X: %s", first.Addr, start.Format(style))
		return nil
	}
	count, err := strconv.Atoi(parts[1])
	if err != nil {
		count = 64 / unit.Size
	}
	sh.showMemory(first, min(count, (isa.MemorySize-int(first.Addr))/unit.Size), style)
	return nil
}

func (sh *Shell) showMemory(first inspect.Value, count int, style inspect.Style) {
	scope, size := sh.Scope(), first.Type.Size
	across := 16 / size
	for row := 0; row < count; row += across {
		line := fmt.Sprintf("0x%04X:", int(first.Addr)+row*size)
		for i := row; i < min(count, row+across); i++ {
			v, _ := scope.At(int64(first.Addr)+int64(i*size), first.Type) // count keeps it inside memory
			if style == inspect.Natural {
				line += fmt.Sprintf(" %0*X", 2*size, v.Int())
			} else {
				line += " " + v.Format(style)
			}
		}
		sh.say("%s", line)
	}
}
