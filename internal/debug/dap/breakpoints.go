package dap

import (
	"fmt"
	"slices"
	"strconv"

	protocol "github.com/google/go-dap"

	"kocka/cart"
	"kocka/inspect"
	"kocka/internal/debug/debugger"
	"kocka/vm"
)

// The exception filters.
const (
	uninitFilter = "uninit"
	haltFilter   = "halt"
)

// The groups of points that are not those of a source file. Each is named for the reason that the protocol gives its stops.
const (
	functionGroup    = "function breakpoint"
	instructionGroup = "instruction breakpoint"
	dataGroup        = "data breakpoint"
	exceptionGroup   = "exception"
)

func (s *Server) reasonOf(p *debugger.Point) string {
	switch {
	case p.Kind == debugger.Watch:
		return dataGroup
	case p.Kind == debugger.UnwrittenRead:
		return exceptionGroup
	case slices.Contains(s.groups[functionGroup].points, p):
		return functionGroup
	case slices.Contains(s.groups[instructionGroup].points, p):
		return instructionGroup
	}
	return "breakpoint"
}

// group is the points that one request last set.
type group struct {
	points   []*debugger.Point
	counters map[counterKey]*hitCounter
}

// pointSpec is what the editor asks for in a point of any kind.
type pointSpec struct {
	rules
	// line is nil unless it is a point of a source file.
	line *int
	add  func() (*debugger.Point, error)
}

// breakpoint can have the line 0, which the library's type leaves out.
type breakpoint struct {
	protocol.Breakpoint
	Line   *int   `json:"line,omitempty"`
	Reason string `json:"reason,omitempty"`
}

// replace makes a group's points again. One that cannot be made is answered as unverified, with the reason.
func (s *Server) replace(name string, specs []pointSpec) (body, error) {
	old, made := s.groups[name], group{counters: map[counterKey]*hitCounter{}}
	for _, p := range old.points {
		s.session.Delete(p)
	}
	results := []breakpoint{}
	for _, spec := range specs {
		p, err := spec.add()
		if err == nil {
			err = s.apply(spec.rules, p, old.counters, made.counters)
		}
		if err != nil {
			s.session.Delete(p)
			results = append(results, breakpoint{protocol.Breakpoint{Message: err.Error()}, spec.line, "failed"})
			continue
		}
		made.points, p.Disabled = append(made.points, p), s.launched.NoDebug
		result := breakpoint{Breakpoint: protocol.Breakpoint{Id: p.ID, Verified: true}}
		if pos := p.Location.Pos; pos.Line != 0 {
			result.Source, result.Line = s.sourceOf(pos.File), new(pos.Line+s.lineShift)
		}
		results = append(results, result)
	}
	s.groups[name] = made
	return map[string][]breakpoint{"breakpoints": results}, nil
}

func (s *Server) setBreakpoints(args protocol.SetBreakpointsArguments) (body, error) {
	for i := 0; i < len(args.Lines) && i == len(args.Breakpoints); i++ {
		args.Breakpoints = append(args.Breakpoints, protocol.SourceBreakpoint{Line: args.Lines[i]})
	}
	file, fileErr := s.fileOf(args.Source)
	var specs []pointSpec
	for _, wanted := range args.Breakpoints {
		specs = append(specs, pointSpec{rules{wanted.HitCondition, wanted.LogMessage}, &wanted.Line, func() (*debugger.Point, error) {
			if fileErr != nil {
				return nil, fileErr
			}
			location, err := s.session.LocateLine(cart.Pos{File: file, Line: wanted.Line - s.lineShift})
			if err != nil {
				return nil, err
			}
			return s.session.BreakAt(location, wanted.Condition)
		}})
	}
	return s.replace(fmt.Sprint("file ", file, fileErr == nil), specs)
}

// setFunctionBreakpoints takes whatever the break command does, such as "frame 100".
func (s *Server) setFunctionBreakpoints(args protocol.SetFunctionBreakpointsArguments) (body, error) {
	var specs []pointSpec
	for _, wanted := range args.Breakpoints {
		specs = append(specs, pointSpec{rules: rules{hitCount: wanted.HitCondition}, add: func() (*debugger.Point, error) {
			return s.shell.AddBreakpoint(wanted.Name, wanted.Condition)
		}})
	}
	return s.replace(functionGroup, specs)
}

func (s *Server) setInstructionBreakpoints(args protocol.SetInstructionBreakpointsArguments) (body, error) {
	var specs []pointSpec
	for _, wanted := range args.Breakpoints {
		specs = append(specs, pointSpec{rules: rules{hitCount: wanted.HitCondition}, add: func() (*debugger.Point, error) {
			addr, err := addressOf(wanted.InstructionReference, wanted.Offset)
			if err != nil {
				return nil, err
			}
			location, err := s.session.LocateAddr(int64(addr))
			if err != nil {
				return nil, err
			}
			return s.session.BreakAt(location, wanted.Condition)
		}})
	}
	return s.replace(instructionGroup, specs)
}

func (s *Server) setExceptionBreakpoints(args protocol.SetExceptionBreakpointsArguments) (body, error) {
	s.stopAtHalt = slices.Contains(args.Filters, haltFilter) && !s.launched.NoDebug
	var specs []pointSpec
	if slices.Contains(args.Filters, uninitFilter) {
		specs = []pointSpec{{add: func() (*debugger.Point, error) { return s.session.CatchUnwrittenReads("") }}}
	}
	_, err := s.replace(exceptionGroup, specs)
	return nil, err
}

// watchable is a place as it was when the editor asked about it. The editor sets it again later, from anywhere.
type watchable struct {
	scope inspect.Scope
	place inspect.Value
}

var accessTypes = map[protocol.DataBreakpointAccessType]vm.Access{"": vm.Write, "write": vm.Write, "read": vm.Read, "readWrite": vm.Read | vm.Write}

func (s *Server) dataBreakpointInfo(args protocol.DataBreakpointInfoArguments) (body, error) {
	var w watchable
	var err error
	expression := args.Name
	if args.VariablesReference != 0 {
		var c container
		c, w.scope, err = s.open(args.VariablesReference)
		expression = c.expressionOf(args.Name)
	} else {
		w.scope, err = s.scopeOf(args.FrameId)
	}
	if err == nil {
		w.place, err = w.scope.EvaluatePlace(expression)
	}
	if err != nil {
		return protocol.DataBreakpointInfoResponseBody{Description: err.Error()}, nil
	}
	id := expression + " #" + strconv.Itoa(len(s.watchables))
	s.watchables[id] = w
	return protocol.DataBreakpointInfoResponseBody{
		DataId: id, Description: expression, AccessTypes: []protocol.DataBreakpointAccessType{"write", "read", "readWrite"},
	}, nil
}

func (s *Server) setDataBreakpoints(args protocol.SetDataBreakpointsArguments) (body, error) {
	var specs []pointSpec
	for _, wanted := range args.Breakpoints {
		specs = append(specs, pointSpec{rules: rules{hitCount: wanted.HitCondition}, add: func() (*debugger.Point, error) {
			w, known := s.watchables[wanted.DataId]
			if !known || accessTypes[wanted.AccessType] == 0 {
				return nil, fmt.Errorf("dataBreakpointInfo has not offered %.80q with the access %.20q", wanted.DataId, wanted.AccessType)
			}
			return s.session.WatchPlace(w.scope, w.place, accessTypes[wanted.AccessType], wanted.Condition)
		}})
	}
	return s.replace(dataGroup, specs)
}
