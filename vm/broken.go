package vm

import (
	"math"

	"kocka/vm/isa"
)

// A broken console traps the instructions that its defects can touch, and
// forces the stuck bits after each. That looks the same from inside as forcing
// them on every read, and a healthy console has no traps to pay for.
//
// With an address line stuck, Mem holds what each address reads as, so all the
// aliases of a byte hold the same value.

// stuck holds the bits of a word that are stuck at 0 and at 1.
type stuck struct{ low, high uint16 }

func (s stuck) force(word uint16) uint16 { return word&^s.low | s.high }

// add sticks one more bit. Of two defects of one bit, the later wins.
func (s *stuck) add(d Defect) {
	bit := uint16(1) << d.Bit
	s.low, s.high = s.low|bit, s.high&^bit|flag(d.High)*bit
}

type stuckByte struct {
	addr isa.Addr
	stuck
}

// damage is the sum of the defects that are in force from frame since to just before until.
type damage struct {
	since, until uint64

	bytes   []stuckByte
	lines   stuck
	regs    [isa.NumRegs]stuck
	results [isa.NumOps]stuck
	colors  stuck
	dead    [isa.NumVoices]bool
}

// damage returns what is broken now. Between frames, the console is still as the last frame left it.
func (m *Machine) damage() *damage {
	frame := m.Frame
	if m.Phase == BetweenFrames && frame > 0 {
		frame--
	}
	if frame < m.broken.since || frame >= m.broken.until {
		m.broken.assess(m.boot.Defects, frame)
	}
	return &m.broken
}

func (b *damage) assess(defects []Defect, frame uint64) {
	*b = damage{until: math.MaxUint64, bytes: b.bytes[:0]}
	for _, d := range defects {
		if d.From > frame {
			b.until = min(b.until, d.From)
			continue
		}
		b.since = max(b.since, d.From)
		switch d.Part {
		case PartRAM:
			b.bytes = append(b.bytes, stuckByte{addr: d.Addr})
			b.bytes[len(b.bytes)-1].add(d)
		case PartAddr:
			b.lines.add(d)
		case PartReg:
			b.regs[d.Reg].add(d)
		case PartALU:
			b.results[d.Op].add(d)
		case PartVideo:
			b.colors.add(d)
		case PartAudio:
			b.dead[d.Voice] = true
		}
	}
}

// span returns the memory in which writes must be corrupted.
func (d *Defect) span() Span {
	switch d.Part {
	case PartRAM:
		return Span{d.Addr, 1}
	case PartAddr:
		return Span{0, int(isa.Tiles)}
	}
	return Span{}
}

func (m *Machine) isDefective(in *isa.Instr) bool {
	for _, d := range m.boot.Defects {
		if d.Part == PartALU && d.Op == in.Op || d.Part == PartReg && in.Writes().Has(d.Reg) {
			return true
		}
	}
	return false
}

// startDefects breaks the parts whose frame has come.
func (m *Machine) startDefects() {
	if len(m.boot.Defects) == 0 {
		return
	}
	if broken := m.damage(); broken.since == m.Frame && broken.lines.low != 0 {
		for addr := range uint16(isa.Tiles) {
			m.Mem[addr] = m.Mem[broken.lines.force(addr)]
		}
	}
	m.corruptState(Span{})
}

// computeBroken is a short cut for the most common trap of a broken console. If
// the next instruction only sets a register and needs no checks, it runs it.
func (m *Machine) computeBroken() (ran bool) {
	if !m.cart.HasCode(m.PC) {
		return false
	}
	in := m.next()
	if in.Op < isa.Mov || in.Op > isa.Ldsb || in.Reg == isa.Zero || !m.interpretOne() {
		return false
	}
	m.corruptResult(in)
	return true
}

func (m *Machine) corruptResult(in *isa.Instr) {
	if broken := m.damage(); in.Reg != isa.Zero {
		m.Regs[in.Reg] = broken.regs[in.Reg].force(broken.results[in.Op].force(m.Regs[in.Reg]))
	}
}

// corruptState copies what was just written to its aliases, and forces every stuck bit.
func (m *Machine) corruptState(written Span) {
	broken := m.damage()
	lines := int(broken.lines.low)
	// Going down lets the byte written last win where a block covers two aliases.
	for addr := min(written.end(), int(isa.Tiles)) - 1; lines != 0 && addr >= int(written.Addr); addr-- {
		if !aliasWrittenLater(addr, lines, written) {
			m.mirror(addr, lines)
		}
	}
	for _, cell := range broken.bytes {
		forced := byte(cell.force(uint16(m.Mem[cell.addr])))
		switch {
		case forced == m.Mem[cell.addr]:
		case cell.addr >= isa.Tiles:
			m.Mem[cell.addr] = forced
		case broken.lines.force(uint16(cell.addr)) == uint16(cell.addr): // else no address reaches this byte
			m.Mem[cell.addr] = forced
			m.mirror(int(cell.addr), lines)
		}
	}
	for reg, bits := range &broken.regs {
		m.Regs[reg] = bits.force(m.Regs[reg])
	}
}

// mirror copies a byte to each address that differs from its own only in these lines.
func (m *Machine) mirror(addr, lines int) {
	for flipped := lines; flipped != 0; flipped = (flipped - 1) & lines {
		m.Mem[addr^flipped] = m.Mem[addr]
	}
}

// aliasWrittenLater keeps a long block on a console with many stuck lines from taking quadratic time.
func aliasWrittenLater(addr, lines int, written Span) bool {
	low := lines &^ addr
	return low != 0 && addr|low&-low < written.end()
}
