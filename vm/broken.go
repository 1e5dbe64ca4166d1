package vm

import "kocka/vm/isa"

// A broken console traps the instructions that its defects can touch, and
// forces the stuck bits after each. That looks the same from inside as forcing
// them on every read, and a healthy console has no traps to pay for.

func (d *Defect) force(word uint16) uint16 { return word&^(1<<d.Bit) | flag(d.High)<<d.Bit }

// span returns the memory in which writes must be put wrong.
func (d *Defect) span() Span {
	switch d.Part {
	case PartRAM:
		return Span{d.Addr, 1}
	case PartAddr:
		return Span{0, int(isa.Tiles)}
	}
	return Span{}
}

// defects yields the defects of one part that have begun. Between frames, the
// console is still as the last frame left it.
func (m *Machine) defects(part Part) func(yield func(*Defect) bool) {
	return func(yield func(*Defect) bool) {
		frame := m.Frame
		if m.Phase == BetweenFrames && frame > 0 {
			frame--
		}
		for i := range m.boot.Defects {
			if d := &m.boot.Defects[i]; d.Part == part && d.From <= frame && !yield(d) {
				return
			}
		}
	}
}

func (m *Machine) isDefective(in *isa.Instr) bool {
	for _, d := range m.boot.Defects {
		if d.Part == PartALU && d.Op == in.Op || d.Part == PartReg && in.Writes().Has(d.Reg) {
			return true
		}
	}
	return false
}

// startDefects breaks the parts whose frame has come. With an address line
// stuck, Mem holds what each address reads as, so aliases hold equal bytes.
func (m *Machine) startDefects() {
	for d := range m.defects(PartAddr) {
		if d.From == m.Frame {
			for addr := range uint16(isa.Tiles) {
				m.Mem[addr] = m.Mem[d.force(addr)]
			}
		}
	}
	m.spoilState(Span{})
}

func (m *Machine) spoilResult(in *isa.Instr) {
	for d := range m.defects(PartALU) {
		if d.Op == in.Op && in.Reg != isa.Zero {
			m.Regs[in.Reg] = d.force(m.Regs[in.Reg])
		}
	}
}

// spoilState copies what was just written to its aliases, and forces every stuck bit.
func (m *Machine) spoilState(written Span) {
	lines := 0
	for d := range m.defects(PartAddr) {
		lines |= 1 << d.Bit
	}
	// Going down lets the byte written last win where a block covers two aliases.
	for addr := min(written.end(), int(isa.Tiles)) - 1; lines != 0 && addr >= int(written.Addr); addr-- {
		if aliasWrittenLater(addr, lines, written) {
			continue
		}
		for flipped := lines; flipped != 0; flipped = (flipped - 1) & lines {
			m.Mem[addr^flipped] = m.Mem[addr]
		}
	}
	for d := range m.defects(PartRAM) {
		m.Mem[d.Addr] = byte(d.force(uint16(m.Mem[d.Addr])))
	}
	for d := range m.defects(PartReg) {
		m.Regs[d.Reg] = d.force(m.Regs[d.Reg])
	}
}

// aliasWrittenLater keeps a long block on a console with many stuck lines from taking quadratic time.
func aliasWrittenLater(addr, lines int, written Span) bool {
	low := lines &^ addr
	return low != 0 && addr|low&-low < written.end()
}
