package reload

import (
	"fmt"
	"slices"
	"strings"

	"kocka/cart"
	"kocka/vm/isa"
)

// maxSites bounds the search among a proc's waits, or its calls of one proc.
const maxSites = 256

// matchFrame finds the wait or the call of the new build that stands for an old one.
func (p *places) matchFrame(old *frame) (*frame, error) {
	name, what := old.proc.Name, describe(p.old, old.site)
	i := slices.IndexFunc(p.new.Debug.Procs, func(proc cart.Proc) bool { return proc.Name == name })
	if i < 0 {
		return nil, fmt.Errorf("it was waiting inside %s, which is gone", name)
	}
	from, to := outlineOf(p.old, old.proc, what), outlineOf(p.new, &p.new.Debug.Procs[i], what)
	site, ok := from.match(old.site, to)
	if !ok {
		return nil, fmt.Errorf("the %s in %s at which it stood is gone", what, name)
	}
	if from.pushedAt(old.site) != to.pushedAt(site) {
		return nil, fmt.Errorf("%s now pushes something else before its %s", name, what)
	}
	return &frame{proc: to.proc, site: site}, nil
}

// describe names the instruction at addr, if it is a wait or a call.
func describe(c *cart.Cartridge, addr isa.CodeAddr) string {
	switch in := &c.Code[addr-1]; {
	case in.Op == isa.Wait:
		return "wait"
	case in.Op != isa.Call:
		return ""
	case in.X.IsConst && c.Debug.ProcAt(isa.CodeAddr(in.X.Const)) != nil:
		return "call of " + c.Debug.ProcAt(isa.CodeAddr(in.X.Const)).Name
	}
	return "call through a register"
}

// outline is a proc as its author sees it.
type outline struct {
	proc *cart.Proc
	code []isa.Instr
	// statements has the text of the line that starts at each instruction, or "".
	statements []string
	// sites are the waits, or the calls, that are alike.
	sites []isa.CodeAddr
}

func outlineOf(c *cart.Cartridge, proc *cart.Proc, what string) *outline {
	o := &outline{proc: proc, code: c.Code[proc.First-1 : proc.Last]}
	files := map[int][]string{}
	for i := range o.code {
		addr := proc.First + isa.CodeAddr(i)
		if describe(c, addr) == what {
			o.sites = append(o.sites, addr)
		}
		line, _ := c.Debug.LineAt(addr)
		if files[line.File] == nil {
			files[line.File] = strings.Split(c.Debug.Files[line.File].Text, "\n")
		}
		statement := ""
		if lines := files[line.File]; line.Starts && line.Line >= 1 && line.Line <= len(lines) {
			statement = strings.Join(strings.Fields(lines[line.Line-1]), " ")
		}
		o.statements = append(o.statements, statement)
	}
	return o
}

// match takes the same site by count if both procs have as many. Otherwise
// it takes the one with the most lines in common before and after it, unless
// that is a better match for another.
func (o *outline) match(site isa.CodeAddr, other *outline) (isa.CodeAddr, bool) {
	if len(o.sites) == len(other.sites) {
		return other.sites[slices.Index(o.sites, site)], true
	}
	if len(other.sites) == 0 || max(len(o.sites), len(other.sites)) > maxSites {
		return 0, false
	}
	best := slices.MaxFunc(other.sites, func(a, b isa.CodeAddr) int { return o.similarity(site, other, a) - o.similarity(site, other, b) })
	similarity := o.similarity(site, other, best)
	return best, !slices.ContainsFunc(o.sites, func(rival isa.CodeAddr) bool { return o.similarity(rival, other, best) > similarity })
}

func (o *outline) similarity(site isa.CodeAddr, other *outline, otherSite isa.CodeAddr) int {
	i, j := site-o.proc.First, otherSite-other.proc.First
	return inCommon(o.statements[:i], other.statements[:j]) + inCommon(o.statements[i:i+1], other.statements[j:j+1]) +
		inCommon(o.statements[i+1:], other.statements[j+1:])
}

func inCommon(a, b []string) (count int) {
	unmatched := map[string]int{}
	for _, statement := range a {
		unmatched[statement]++
	}
	for _, statement := range b {
		if statement != "" && unmatched[statement] > 0 {
			unmatched[statement]--
			count++
		}
	}
	return count
}

// pushedAt returns how many words the lines above a site push and do not pop.
func (o *outline) pushedAt(site isa.CodeAddr) int {
	if o.proc.Func != nil {
		return 0
	}
	words := -o.proc.Saved.Len()
	for i, in := range o.code[:site-o.proc.First] {
		if in.Op == isa.Push {
			words += in.Regs.Len()
		} else if returns := in.Regs == o.proc.Saved && o.code[i+1].Op == isa.Ret; in.Op == isa.Pop && !returns {
			words -= in.Regs.Len()
		}
	}
	return words
}
