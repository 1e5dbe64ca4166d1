package debugger

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"kocka/cart"
	"kocka/internal/text/spelling"
	"kocka/vm/isa"
)

// Location is a place in the code. A line may have become several instructions far apart.
type Location struct {
	// Addrs is never empty.
	Addrs []isa.CodeAddr
	// Pos is the line, or zero in a stripped cartridge.
	Pos cart.Pos
	// Entry is the proc, if the location is the way into one.
	Entry *cart.Proc
}

var (
	fileAndLine = regexp.MustCompile(`^(?:(.+):)?(\d{1,9})$`)
	lineOffset  = regexp.MustCompile(`^[+-]\d{1,9}$`)
	errStripped = errors.New("the cartridge is stripped of its lines and names; give a code address, as in *12")
)

// Locate finds FILE:LINE, a LINE of the current file, one that is +N or -N away, the NAME of a proc or a label, or *ADDRESS.
func (s *Session) Locate(text string) (Location, error) {
	if address, found := strings.CutPrefix(text, "*"); found {
		v, err := s.Scope().Evaluate(address)
		if err != nil {
			return Location{}, err
		}
		return s.LocateAddr(v.Int())
	}
	if s.Debug == nil {
		return Location{}, errStripped
	}
	if !fileAndLine.MatchString(text) && !lineOffset.MatchString(text) {
		return s.locateName(text)
	}
	pos, err := s.FindLine(text)
	if err != nil {
		return Location{}, err
	}
	return s.LocateLine(pos)
}

// FindLine is like Locate, but also finds a line that has no code. The cartridge must not be stripped.
func (s *Session) FindLine(text string) (pos cart.Pos, err error) {
	here, _ := s.Debug.LineAt(s.Scope().PC)
	if lineOffset.MatchString(text) {
		offset, _ := strconv.Atoi(text) // at most nine digits
		return cart.Pos{File: here.File, Line: max(1, here.Line+offset)}, nil
	}
	match := fileAndLine.FindStringSubmatch(text)
	if match == nil {
		location, err := s.Locate(text)
		return location.Pos, err
	}
	pos.File = here.File
	if match[1] != "" {
		pos.File, err = s.FindFile(match[1])
	}
	pos.Line, _ = strconv.Atoi(match[2]) // at most nine digits
	return pos, err
}

// LocateAddr returns one instruction as a location.
func (p *Program) LocateAddr(addr int64) (Location, error) {
	if addr < 1 || addr > int64(len(p.Code)) {
		return Location{}, fmt.Errorf("there is no instruction %d; the code is 1-%d", addr, len(p.Code))
	}
	line, _ := p.Debug.LineAt(isa.CodeAddr(addr))
	return Location{Addrs: []isa.CodeAddr{isa.CodeAddr(addr)}, Pos: line.Pos}, nil
}

func (s *Session) locateName(name string) (Location, error) {
	if file, inFile, found := strings.Cut(name, ":"); found && inFile != "" { // gdb's FILE:NAME
		if _, err := s.FindFile(file); err != nil {
			return Location{}, err
		}
		name = inFile
	}
	symbol, found := s.Scope().Symbol(name)
	if !found {
		if _, err := s.FindFile(name); err == nil {
			return Location{}, fmt.Errorf("a file needs a line, as in %s:10", name)
		}
		return Location{}, fmt.Errorf("there is no proc or label %.80s%s", name, spelling.Hint(name, s.CodeNames))
	} else if symbol.Kind != cart.SymbolCode {
		return Location{}, fmt.Errorf("%s is not code; to stop when it is written, use watch %[1]s", name)
	}
	if proc := s.Debug.ProcAt(isa.CodeAddr(symbol.Value)); proc != nil && int64(proc.First) == symbol.Value {
		return s.entryOf(proc), nil
	}
	return s.LocateAddr(symbol.Value)
}

// entryOf lies past the proc's first instructions, where its arguments have their names.
func (p *Program) entryOf(proc *cart.Proc) Location {
	line, _ := p.Debug.LineAt(proc.Body)
	return Location{[]isa.CodeAddr{proc.Body}, line.Pos, proc}
}

// FindFile returns the source file with this name. Either of the two may have more folders before it.
func (p *Program) FindFile(name string) (int, error) {
	if p.Debug == nil {
		return 0, errStripped
	}
	name = path.Clean(filepath.ToSlash(name))
	var names []string
	best, bestFit := -1, 0
	for i, file := range p.Debug.Files {
		fit := 0
		if strings.HasSuffix("/"+name, "/"+file.Name) {
			fit = 1 + len(file.Name)
		} else if strings.HasSuffix(file.Name, "/"+name) {
			fit = 1
		}
		if fit > bestFit || fit > 0 && fit == bestFit && p.Debug.Files[best].Library && !file.Library {
			best, bestFit = i, fit
		}
		names = append(names, file.Name, path.Base(file.Name))
	}
	if best < 0 {
		return 0, fmt.Errorf("the cartridge has no file %.200s%s", name, spelling.Hint(name, names))
	}
	return best, nil
}

// LocateLine finds the first line with code at or after pos, inside macros too.
func (p *Program) LocateLine(pos cart.Pos) (Location, error) {
	var found Location
	consider := func(addr isa.CodeAddr, at cart.Pos) {
		switch {
		case at.File != pos.File || at.Line < pos.Line:
		case found.Addrs == nil || at.Line < found.Pos.Line:
			found = Location{Addrs: []isa.CodeAddr{addr}, Pos: at}
		case at == found.Pos:
			found.Addrs = append(found.Addrs, addr)
		}
	}
	for i, line := range p.Debug.Lines {
		if line.Starts {
			consider(isa.CodeAddr(i+1), line.Pos)
		}
		if line.Origin != line.Pos && (i == 0 || line.Starts || p.Debug.Lines[i-1].Origin != line.Origin) {
			consider(isa.CodeAddr(i+1), line.Origin)
		}
	}
	if found.Addrs == nil || pos.Line < 1 {
		return Location{}, fmt.Errorf("there is no code at or after %s", p.Debug.Where(pos))
	}
	if proc := p.Debug.ProcAt(found.Addrs[0]); proc != nil && found.Addrs[0] < proc.Body {
		return p.entryOf(proc), nil
	}
	return found, nil
}
