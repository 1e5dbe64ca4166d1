package profile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"kocka/cart"
	"kocka/inspect"
	"kocka/vm/isa"
)

type proc struct {
	name  string
	first isa.CodeAddr
}

// procsOf returns the proc of each code address. In a stripped cartridge, one starts at each address that is called.
func procsOf(c *cart.Cartridge) []*proc {
	starts := map[isa.CodeAddr]bool{1: true, c.Entry: true}
	for _, in := range c.Code {
		if in.Op == isa.Call && in.X.IsConst {
			starts[isa.CodeAddr(in.X.Const)] = true
		}
	}
	procs := make([]*proc, len(c.Code)+1)
	for i := range c.Code {
		addr := isa.CodeAddr(i + 1)
		switch named := c.Debug.ProcAt(addr); {
		case named != nil && named.First == addr:
			procs[addr] = &proc{named.Name, addr}
		case named == nil && (starts[addr] || c.Debug.ProcAt(addr-1) != nil):
			procs[addr] = &proc{fmt.Sprint("code_", addr), addr}
		default:
			procs[addr] = procs[addr-1]
		}
	}
	return procs
}

// Total is the account of a proc or a line.
type Total struct {
	// Addr is its first instruction.
	Addr isa.CodeAddr
	// Name is a proc's, or a line's "file:line".
	Name string
	// Own is the cycles of its instructions, and All adds those of what it calls.
	Own, All uint64
	// Count is how often a proc was called, or a line was run.
	Count uint64
}

// Procs returns each proc that ran, the most expensive by its own cycles first.
func (p *Profile) Procs() []Total {
	totals := totalsBy(p, func(at *path) *proc { return p.procs[at.addr] })
	for addr, calls := range p.calls {
		if total := totals[p.procs[addr]]; total != nil {
			total.Addr, total.Name, total.Count = p.procs[addr].first, p.procs[addr].name, total.Count+calls
		}
	}
	return sorted(totals)
}

// Lines returns each line that ran or, in a stripped cartridge, each instruction.
// What a formula leaves to run-time support counts as its line's own.
func (p *Profile) Lines() []Total {
	isSupport := func(at *path) bool { return at.caller != nil && inspect.InSupport(p.cart, at.addr) }
	lineOf := func(at *path) cart.Pos {
		for isSupport(at) {
			at = at.caller
		}
		if line, found := p.cart.Debug.LineAt(at.addr); found {
			return line.Pos
		}
		return cart.Pos{Line: int(at.addr)}
	}
	totals := totalsBy(p, lineOf)
	for _, path := range p.paths {
		if isSupport(path) {
			continue
		}
		total := path.total
		if total.Addr == 0 || path.addr < total.Addr {
			total.Addr, total.Name = path.addr, inspect.Where(p.cart, path.addr)
		}
		if line, found := p.cart.Debug.LineAt(path.addr); !found || line.Starts {
			total.Count += path.runs
		}
	}
	return sorted(totals)
}

// totalsBy adds up the cycles of each group of instructions. Under recursion a cycle still counts once.
func totalsBy[Key comparable](p *Profile, keyOf func(*path) Key) map[Key]*Total {
	totals := map[Key]*Total{}
	// A path comes after its caller, so going backwards adds up what lies under each.
	under := map[*path]uint64{}
	for _, path := range slices.Backward(p.paths) {
		under[path] += path.cycles
		under[path.caller] += under[path]
		key := keyOf(path)
		if totals[key] == nil {
			totals[key] = &Total{}
		}
		path.total = totals[key]
	}
	for _, path := range p.paths {
		total, outer := path.total, path.caller
		for outer != nil && outer.total != total {
			outer = outer.caller
		}
		total.Own += path.cycles
		if outer == nil {
			total.All += under[path]
		}
	}
	return totals
}

func sorted[Key comparable](totals map[Key]*Total) (list []Total) {
	for total := range maps.Values(totals) {
		list = append(list, *total)
	}
	slices.SortFunc(list, func(a, b Total) int { return cmp.Or(cmp.Compare(b.Own, a.Own), cmp.Compare(a.Addr, b.Addr)) })
	return list
}
