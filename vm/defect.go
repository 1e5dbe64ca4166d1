package vm

import (
	"fmt"
	"slices"
	"strings"

	"kocka/internal/text/number"
	"kocka/vm/isa"
)

// MaxDefects is the most faults that can be injected into one console.
const MaxDefects = 256

// Part is a part of the console that can be broken.
type Part uint8

// The parts.
const (
	PartRAM Part = iota
	PartAddr
	PartReg
	PartALU
	PartVideo
	PartAudio

	NumParts
)

var partNames = [NumParts]string{"ram", "addr", "reg", "alu", "video", "audio"}

func (p Part) String() string { return partNames[p] }

// Defect is an injected fault: a stuck bit, or a dead voice. Fields that its part does not use are zero.
type Defect struct {
	Part Part
	// Addr, Reg, Op and Voice say which byte, register, instruction or voice is broken.
	Addr  isa.Addr
	Reg   isa.Reg
	Op    isa.Op
	Voice uint8
	// Bit is the stuck bit or address line, and High says whether it is stuck at 1.
	Bit  uint8
	High bool
	// From is the first frame in which the part is broken.
	From uint64
}

// DefectForms lists the texts that [ParseDefect] accepts.
const DefectForms = `  ram:ADDR:BIT:0|1  one bit (0-7) of one byte (0x0100-0xFEFF) is stuck
  addr:LINE:0|1     an address line (0-14) of the memory below 0x8000 is stuck
  reg:N:BIT:0|1     one bit (0-15) of register N (1-15) is stuck
  alu:OP:BIT:0|1    one result bit (0-15) of an arithmetic instruction, such as mul, is stuck
  video:BIT:0|1     one bit (0-14) of the colour output is stuck
  audio:VOICE       one voice (0-3) is dead
  SPEC@FRAME        any of these, from that frame on`

// ParseDefect reads one of [DefectForms].
func ParseDefect(spec string) (Defect, error) {
	body, from, delayed := strings.Cut(strings.ToLower(spec), "@")
	p := specParser{fields: strings.Split(body, ":")}
	d := p.defect()
	if p.problem == "" && len(p.fields) > 0 {
		p.problem = "it has too many fields"
	}
	if delayed {
		p.fields = []string{from}
		d.From = p.number("the frame", 0, 1<<62)
	}
	if p.problem != "" {
		return Defect{}, fmt.Errorf("bad fault %q: %s. The forms are:\n%s", spec, p.problem, DefectForms)
	}
	return d, nil
}

// specParser takes fields from the front, and keeps the first problem.
type specParser struct {
	fields  []string
	problem string
}

func (p *specParser) defect() (d Defect) {
	bit, lastBit := "the bit", uint64(15)
	d.Part = Part(slices.Index(partNames[:], p.next("the part")))
	switch d.Part {
	case PartRAM:
		d.Addr, lastBit = isa.Addr(p.number("the address", uint64(isa.DataStart), uint64(isa.PortsStart-1))), 7
	case PartAddr:
		bit, lastBit = "the line", 14
	case PartVideo:
		lastBit = 14
	case PartReg:
		d.Reg = p.register()
	case PartALU:
		d.Op = p.instruction()
	case PartAudio:
		d.Voice = uint8(p.number("the voice", 0, isa.NumVoices-1))
		return d
	default:
		p.fail("there is no such part")
	}
	d.Bit = uint8(p.number(bit, 0, lastBit))
	d.High = p.number("the stuck value", 0, 1) == 1
	return d
}

// register also takes a register by its name, as the self-test prints it.
func (p *specParser) register() isa.Reg {
	if len(p.fields) > 0 {
		p.fields[0] = strings.TrimPrefix(p.fields[0], "r")
		if p.fields[0] == "sp" {
			p.fields[0] = "15"
		}
	}
	return isa.Reg(p.number("the register", 1, isa.NumRegs-1))
}

func (p *specParser) instruction() isa.Op {
	name := p.next("the instruction")
	var names []string
	for op := range isa.NumOps {
		if op.Info().Class != isa.ClassArithmetic {
			continue
		}
		if op.String() == name {
			return op
		}
		names = append(names, op.String())
	}
	p.fail("%q is not an arithmetic instruction: %s", name, strings.Join(names, " "))
	return 0
}

func (p *specParser) next(what string) (field string) {
	if len(p.fields) == 0 {
		p.fail("%s is missing", what)
		return ""
	}
	field, p.fields = p.fields[0], p.fields[1:]
	return field
}

func (p *specParser) number(what string, least, greatest uint64) uint64 {
	field := p.next(what)
	n, err := number.Uint(field)
	if err != nil || n < least || n > greatest {
		limits := fmt.Sprintf("%d to %d", least, greatest)
		if least == uint64(isa.DataStart) {
			limits = fmt.Sprintf("0x%04X to 0x%04X", least, greatest)
		}
		p.fail("%s is %q, not a number from %s", what, field, limits)
	}
	return n
}

func (p *specParser) fail(format string, args ...any) {
	if p.problem == "" {
		p.problem = fmt.Sprintf(format, args...)
	}
}

// String returns the text that [ParseDefect] reads.
func (d Defect) String() string {
	spec := d.Part.String()
	switch d.Part {
	case PartRAM:
		spec += fmt.Sprintf(":0x%04X", d.Addr)
	case PartReg:
		spec += fmt.Sprintf(":%d", d.Reg)
	case PartALU:
		spec += ":" + d.Op.String()
	}
	if d.Part == PartAudio {
		spec += fmt.Sprintf(":%d", d.Voice)
	} else {
		spec += fmt.Sprintf(":%d:%d", d.Bit, flag(d.High))
	}
	if d.From > 0 {
		spec += fmt.Sprintf("@%d", d.From)
	}
	return spec
}

// Validate reports a defect of something that the console does not have.
func (d Defect) Validate() error {
	if d.Part >= NumParts || d.Op >= isa.NumOps {
		return fmt.Errorf("an injected fault names part %d and opcode %d, which do not exist", d.Part, d.Op)
	}
	_, err := ParseDefect(d.String())
	return err
}
