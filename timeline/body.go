package timeline

import (
	"encoding/binary"
	"errors"
	"slices"
	"strings"

	"kocka/cart"
	"kocka/vm"
	"kocka/vm/isa"
)

// A recording's body is these sections in order, each after its 32-bit length.
const (
	sectionCartridge = iota
	sectionNumbers
	sectionArg
	sectionDefects
	sectionSave
	sectionStart
	sectionInputs
	sectionWrites

	numSections
)

type numbers struct {
	Seed     uint64
	Clock    uint32
	End      Position
	Checksum uint64
}

// writeHeader comes before the data of each write.
type writeHeader struct {
	At    Position
	Reg   isa.Reg
	Value uint16
	Addr  isa.Addr
	Size  uint32
}

// padsInput is an input as version 1 stores it.
type padsInput struct {
	Frame uint64
	Pads  vm.Pads
}

var errLayout = errors.New("its parts do not have the sizes that they claim")

// appendFixed appends a value of fixed size, which always encodes.
func appendFixed[T numbers | padsInput | Input | writeHeader](data []byte, value T) []byte {
	data, _ = binary.Append(data, binary.LittleEndian, value)
	return data
}

// version returns the first version of the format that holds the recording.
func (r *Recording) version() uint16 {
	if slices.ContainsFunc(r.Inputs, func(in Input) bool { return in.Value() != vm.Input{Pads: in.Pads} }) {
		return secondVersion
	}
	return firstVersion
}

func (r *Recording) encodeBody(version uint16) (body []byte, err error) {
	var sections [numSections][]byte
	if sections[sectionCartridge], err = cart.Encode(r.Cartridge); err != nil {
		return nil, err
	}
	sections[sectionNumbers] = appendFixed(nil, numbers{r.Boot.Seed, uint32(r.Boot.Clock), r.End, r.Checksum})
	sections[sectionArg] = []byte(r.Boot.Arg)
	for _, defect := range r.Boot.Defects {
		sections[sectionDefects] = append(sections[sectionDefects], defect.String()+"\n"...)
	}
	sections[sectionSave] = r.Boot.Save
	if r.Start != nil {
		if sections[sectionStart], err = r.Start.AppendBinary(nil); err != nil {
			return nil, err
		}
	}
	for _, in := range r.Inputs {
		if version == firstVersion {
			sections[sectionInputs] = appendFixed(sections[sectionInputs], padsInput{in.Frame, in.Pads})
		} else {
			sections[sectionInputs] = appendFixed(sections[sectionInputs], in)
		}
	}
	for _, w := range r.Writes {
		head := writeHeader{w.At, w.Reg, w.Value, w.Addr, uint32(len(w.Data))}
		sections[sectionWrites] = append(appendFixed(sections[sectionWrites], head), w.Data...)
	}
	for _, section := range sections {
		body = append(binary.LittleEndian.AppendUint32(body, uint32(len(section))), section...)
	}
	return body, nil
}

func decodeBody(version uint16, body []byte) (r *Recording, err error) {
	var sections [numSections][]byte
	for i := range sections {
		if len(body) < 4 || uint64(len(body)-4) < uint64(binary.LittleEndian.Uint32(body)) {
			return nil, errLayout
		}
		end := 4 + int(binary.LittleEndian.Uint32(body))
		sections[i], body = body[4:end], body[end:]
	}
	var f numbers
	if _, err := binary.Decode(sections[sectionNumbers], binary.LittleEndian, &f); err != nil {
		return nil, errLayout
	}
	r = &Recording{End: f.End, Checksum: f.Checksum}
	r.Boot = vm.Boot{Seed: f.Seed, Clock: int(f.Clock), Arg: string(sections[sectionArg]), Save: sections[sectionSave]}
	if r.Cartridge, err = cart.Decode(sections[sectionCartridge]); err != nil {
		return nil, err
	}
	if r.Boot.Defects, err = decodeDefects(string(sections[sectionDefects])); err != nil {
		return nil, err
	}
	if start := sections[sectionStart]; len(start) > 0 {
		r.Start = new(vm.State)
		if err := r.Start.UnmarshalBinary(start); err != nil {
			return nil, err
		}
	}
	if r.Inputs, err = decodeInputs(version, sections[sectionInputs]); err != nil {
		return nil, err
	}
	if r.Writes, err = decodeWrites(sections[sectionWrites]); err != nil {
		return nil, err
	}
	return r, errors.Join(r.Boot.Validate(), r.checkOrder())
}

func decodeDefects(lines string) (defects []vm.Defect, err error) {
	for spec := range strings.FieldsSeq(lines) {
		if len(defects) > vm.MaxDefects || len(spec) > 64 {
			return nil, errLayout
		}
		defect, err := vm.ParseDefect(spec)
		if err != nil {
			return nil, err
		}
		defects = append(defects, defect)
	}
	return defects, nil
}

func decodeAll[T padsInput | Input](data []byte) ([]T, error) {
	items := make([]T, len(data)/binary.Size(new(T)))
	if used, err := binary.Decode(data, binary.LittleEndian, items); err != nil || used != len(data) {
		return nil, errLayout
	}
	return items, nil
}

func decodeInputs(version uint16, data []byte) ([]Input, error) {
	if version >= secondVersion {
		return decodeAll[Input](data)
	}
	stored, err := decodeAll[padsInput](data)
	inputs := make([]Input, len(stored))
	for i, in := range stored {
		inputs[i] = Input{Frame: in.Frame, Pads: in.Pads}
	}
	return inputs, err
}

func decodeWrites(writes []byte) (log []Write, err error) {
	for len(writes) > 0 {
		var head writeHeader
		used, err := binary.Decode(writes, binary.LittleEndian, &head)
		if err != nil || uint64(head.Size) > uint64(len(writes)-used) {
			return nil, errLayout
		}
		end := used + int(head.Size)
		log = append(log, Write{head.At, head.Reg, head.Value, head.Addr, writes[used:end]})
		writes = writes[end:]
	}
	return log, nil
}

// checkOrder makes sure of what searching the log relies on.
func (r *Recording) checkOrder() error {
	var last Position
	if r.Start != nil {
		last = PositionOf(&r.Start.Core)
	}
	ordered := true
	follows := func(p Position) {
		ordered = ordered && !p.Before(last) && p.Phase <= vm.HasFaulted && (p.Phase != vm.BetweenFrames || p.Cycles == 0)
		last = p
	}
	for _, w := range r.Writes {
		follows(w.At)
	}
	follows(r.End)
	for i, input := range r.Inputs {
		ordered = ordered && FrameStart(input.Frame).Before(r.End) && (i == 0 || r.Inputs[i-1].Frame < input.Frame)
	}
	if !ordered {
		return errors.New("its events are out of order")
	}
	return nil
}
