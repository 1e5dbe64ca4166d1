package profile

import (
	"bytes"
	"cmp"

	pprof "github.com/google/pprof/profile"

	"kocka/internal/text/plain"
	"kocka/vm/isa"
)

// deepestSample bounds a stack in the file, by leaving out its outermost calls.
const deepestSample = 64

// Pprof returns the profile as a file for go tool pprof. The lines of a macro count as its use.
func (p *Profile) Pprof() ([]byte, error) {
	// A mapping that has its names keeps pprof from looking for a program to take them from.
	code := &pprof.Mapping{
		ID: 1, Limit: isa.MaxInstructions + 1, File: plain.Line(cmp.Or(p.cart.Title, "cartridge")),
		HasFunctions: true, HasFilenames: true, HasLineNumbers: true, HasInlineFrames: true,
	}
	cycles := &pprof.ValueType{Type: "cycles", Unit: "count"}
	out := &pprof.Profile{SampleType: []*pprof.ValueType{cycles}, PeriodType: cycles, Period: 1, Mapping: []*pprof.Mapping{code}}

	locations, functions := make([]*pprof.Location, len(p.procs)), map[*proc]*pprof.Function{}
	for _, path := range p.paths {
		owner := p.procs[path.addr]
		if functions[owner] == nil {
			functions[owner] = p.function(owner, uint64(len(out.Function)+1))
			out.Function = append(out.Function, functions[owner])
		}
		if locations[path.addr] == nil {
			line, _ := p.cart.Debug.LineAt(path.addr)
			locations[path.addr] = &pprof.Location{
				ID: uint64(len(out.Location) + 1), Mapping: code, Address: uint64(path.addr),
				Line: []pprof.Line{{Function: functions[owner], Line: int64(line.Line)}},
			}
			out.Location = append(out.Location, locations[path.addr])
		}
		// A path comes after its callers, so their locations exist.
		sample := &pprof.Sample{Value: []int64{int64(path.cycles)}}
		for call := path; call != nil && len(sample.Location) < deepestSample; call = call.caller {
			sample.Location = append(sample.Location, locations[call.addr])
		}
		out.Sample = append(out.Sample, sample)
	}
	var file bytes.Buffer
	err := out.Write(&file)
	return file.Bytes(), err
}

func (p *Profile) function(owner *proc, id uint64) *pprof.Function {
	function := &pprof.Function{ID: id, Name: plain.Line(owner.name)}
	if line, found := p.cart.Debug.LineAt(owner.first); found {
		function.Filename, function.StartLine = plain.Line(p.cart.Debug.Files[line.File].Name), int64(line.Line)
	}
	return function
}
