// Package link makes the cartridge. It takes a program whose registers have
// been chosen, gives every object an address, works out the numbers that depend
// on addresses, and leaves an [Image]: the cartridge with its debug information,
// and the code with what lint and the editor need to know about it.
package link

import (
	"kocka/cart"
	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/ir"
	"kocka/vm/isa"
)

// Image is a linked program. After an error its cartridge must not be run.
type Image struct {
	Program   *ir.Program
	Cartridge *cart.Cartridge
	Routines  []*Routine
	// Code[0] is at code address 1.
	Code []Instr

	report    *diag.Reporter
	addresses map[*ir.Object]int
	values    map[*ir.Expr]result
}

// Routine is a routine in its place. Its indexes count from its first instruction.
type Routine struct {
	*ir.Routine
	First isa.CodeAddr
	Size  int
	Saved isa.RegSet
	// Labels are those of the source, and Homes are in the order of declaration.
	Labels []Label
	Homes  []Home
}

// Label is a label of the source, before the instruction at Index.
type Label struct {
	*ir.Object
	Index int
}

// Home says in which instructions a local is in a register.
type Home struct {
	*ir.Local
	Reg         isa.Reg
	First, Last isa.CodeAddr
}

// Instr is an instruction of the cartridge.
type Instr struct {
	isa.Instr
	*ir.Origin
	// From is what it was encoded from.
	From *ir.Instr
	// Fresh holds the locals that were declared since the instruction before.
	Fresh isa.RegSet
	// Probes are the sums of its directive's probes.
	Probes []isa.Mem
}

type result struct {
	n     int64
	known bool
}

// Link returns the image of a program, or nil if the program does not fit the console.
func Link(p *ir.Program, report *diag.Reporter) *Image {
	m := &Image{
		Program: p, Cartridge: &cart.Cartridge{Title: p.Title, ID: p.ID, Buttons: p.Buttons, Revision: p.Revision, Entry: 1},
		report: report, addresses: map[*ir.Object]int{}, values: map[*ir.Expr]result{},
	}
	m.placeCode()
	m.placeStorage()
	if report.Stopped {
		return nil
	}
	for _, s := range p.Data {
		m.fill(m.Cartridge.Const[m.addresses[s]-int(isa.DataStart):], s)
	}
	m.sumConstantData()
	for _, s := range p.Assets {
		m.Cartridge.Assets = append(m.Cartridge.Assets, m.fill(make([]byte, s.Size), s))
	}
	m.encodeCode()
	for _, check := range p.Checks {
		m.Value(ir.Const{Late: check})
	}
	if report.Errors == 0 {
		m.Cartridge.Debug = m.describe()
	}
	return m
}

// region hands out the room of one part of the console.
type region struct {
	what, unit  string
	start, size int
	used        int
}

func (m *Image) allot(r *region, o *ir.Object, size int) {
	m.addresses[o] = r.start + r.used
	r.used += size
	if r.used > r.size {
		m.report.Stopf(o.At, "%s would take %d %s up to here; the limit is %d", r.what, r.used, r.unit, r.size)
	}
}

func (m *Image) placeCode() {
	room := 0
	for _, r := range m.Program.Routines {
		room += len(r.Code)
	}
	m.Code = make([]Instr, 0, room)
	code := region{"the code", "instructions", 1, isa.MaxInstructions, 0}
	for _, r := range m.Program.Routines {
		placed := m.placeRoutine(r)
		m.allot(&code, r.Object, placed.Size)
		m.Routines = append(m.Routines, placed)
	}
}

// placeRoutine puts a routine after the code so far, and notes where its labels and locals are.
func (m *Image) placeRoutine(r *ir.Routine) *Routine {
	placed := &Routine{Routine: r, First: isa.CodeAddr(len(m.Code) + 1)}
	open := map[*ir.Local]int{}
	var fresh isa.RegSet
	for _, in := range r.Code {
		switch here := isa.CodeAddr(len(m.Code) + 1); in.Kind {
		case ir.Real:
			m.Code = append(m.Code, Instr{Origin: &in.Origin, From: in, Fresh: fresh})
			placed.Size++
			fresh = 0
		case ir.Place:
			m.addresses[in.Label] = len(m.Code) + 1
			if in.Label.Kind == ir.Label {
				placed.Labels = append(placed.Labels, Label{in.Label, placed.Size})
			}
		case ir.Declare:
			open[in.Local] = len(placed.Homes)
			placed.Homes = append(placed.Homes, Home{Local: in.Local, Reg: in.Reg.Fixed, First: here})
			fresh = fresh.With(in.Reg.Fixed)
		case ir.Release:
			home := &placed.Homes[open[in.Local]]
			home.Last = here - 1
			if home.Param {
				home.First = isa.CodeAddr(m.addresses[r.Body])
			}
		}
	}
	return placed
}

func (m *Image) placeStorage() {
	memory := region{"constant data and variables", "bytes", int(isa.DataStart), isa.DataSize, 0}
	save := region{"saved variables", "bytes", int(isa.Save), isa.SaveSize, 0}
	assets := region{"the cartridge", "assets", 0, cart.MaxAssets, 0}
	assetBytes := region{"the assets", "bytes", 0, cart.MaxAssetTotal, 0}
	for _, s := range m.Program.Data {
		m.allot(&memory, s, s.Size)
	}
	constSize := memory.used
	for _, s := range m.Program.Vars {
		m.allot(&memory, s, s.Size)
	}
	for _, s := range m.Program.Saves {
		m.allot(&save, s, s.Size)
	}
	for _, s := range m.Program.Assets {
		m.allot(&assetBytes, s, s.Size)
		m.allot(&assets, s, 1)
	}
	m.Cartridge.Const = make([]byte, min(constSize, isa.DataSize))
	m.Cartridge.VarSize, m.Cartridge.SaveSize = memory.used-constSize, save.used
}

// fill writes an object's content to out, and returns out.
func (m *Image) fill(out []byte, o *ir.Object) []byte {
	copy(out, o.Bytes)
	for _, patch := range o.Patches {
		n, _ := m.Value(ir.Const{Late: patch.Value})
		for i := range patch.Size {
			out[patch.Offset+i] = byte(n >> (8 * i))
		}
	}
	return out
}

func (m *Image) sumConstantData() {
	sum, placeSum := 0, 0
	for i, b := range m.Cartridge.Const {
		sum = (sum + int(b)) % 65536
		placeSum = (placeSum + int(b)*(int(isa.DataStart)+i)) % 65535
	}
	m.addresses[ir.ConstSum], m.addresses[ir.ConstPlaceSum] = sum, placeSum
}

func (m *Image) encodeCode() {
	c := m.Cartridge
	c.Code = make([]isa.Instr, len(m.Code))
	word := func(k ir.Const) uint16 {
		n, _ := m.Value(k)
		return uint16(n)
	}
	for i := range m.Code {
		in := &m.Code[i]
		in.Instr = in.From.Encode(word)
		c.Code[i] = in.Instr
		c.Revision = max(c.Revision, in.Op.Revision())
		if in.From.Directive != nil {
			for _, probe := range in.From.Directive.Probes {
				in.Probes = append(in.Probes, probe.Sum.Encode(word))
			}
		}
	}
	for _, r := range m.Routines {
		if r.Size > 0 && m.Code[r.First-1].Frame {
			r.Saved = m.Code[r.First-1].Regs
		}
	}
	if main := m.Program.Entry; main != nil && m.report.Errors == 0 {
		c.Entry = isa.CodeAddr(m.addresses[main])
		if !c.HasCode(c.Entry) {
			m.report.Errorf(main.At, "no instruction follows main")
		}
	}
}

// Address returns an object's address, and whether the object is in the cartridge.
func (m *Image) Address(o *ir.Object) (address int, placed bool) {
	switch {
	case o == ir.ConstEnd:
		return int(m.Cartridge.ConstEnd()), true
	case o.Kind == ir.Part && o.Owner == nil:
		return o.Offset, true
	case o.Kind == ir.Part:
		address, placed = m.addresses[o.Owner]
		return address + o.Offset, placed
	}
	address, placed = m.addresses[o]
	return address, placed
}

// Value works out a number, and reports its errors.
func (m *Image) Value(c ir.Const) (n int64, known bool) {
	e := c.Late
	switch {
	case e == nil:
		return c.N, true
	case e.Object == nil:
		if _, done := m.values[e]; !done {
			m.values[e] = m.apply(e)
		}
		return m.values[e].n + c.N, m.values[e].known
	}
	address, placed := m.Address(e.Object)
	if !placed && e.Object.Kind == ir.Figure {
		m.report.Errorf(e.At, "%s sums the constant data, and so cannot be a part of it", e.Object.Name)
	} else if !placed && m.report.Errors == 0 {
		m.report.Errorf(e.At, "%s has no address, as it is not in the cartridge", e.Object.Name)
	}
	return int64(address) + c.N, placed
}

func (m *Image) apply(e *ir.Expr) result {
	args, known := make([]int64, len(e.Args)), true
	for i, arg := range e.Args {
		n, argKnown := m.Value(arg)
		args[i], known = n, known && argKnown
	}
	if !known {
		return result{}
	}
	n, err := e.Apply(args)
	if err != nil {
		m.report.Errorf(e.At, "%v", err)
	}
	return result{n, err == nil}
}
