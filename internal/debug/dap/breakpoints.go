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
	case slices.Contains(s.groups[functionGroup], p):
		return functionGroup
	case slices.Contains(s.groups[instructionGroup], p):
		return instructionGroup
	}
	return "breakpoint"
}

// replace makes a group's points again. One that cannot be made is answered as unverified, with the reason.
func replace[Request any](s *Server, group string, requests []Request, add func(Request) (*debugger.Point, error)) (body, error) {
	for _, p := range s.groups[group] {
		s.session.Delete(p)
	}
	s.groups[group] = nil
	results := []protocol.Breakpoint{}
	for _, wanted := range requests {
		p, err := add(wanted)
		if err != nil {
			results = append(results, protocol.Breakpoint{Message: err.Error()})
			continue
		}
		s.groups[group], p.Disabled = append(s.groups[group], p), s.launched.NoDebug
		result := protocol.Breakpoint{Id: p.ID, Verified: true}
		if pos := p.Location.Pos; pos.Line != 0 {
			result.Source, result.Line = s.sourceOf(pos.File), pos.Line+s.lineShift
		}
		results = append(results, result)
	}
	return protocol.SetBreakpointsResponseBody{Breakpoints: results}, nil
}

func (s *Server) setBreakpoints(args protocol.SetBreakpointsArguments) (body, error) {
	for i := 0; i < len(args.Lines) && i == len(args.Breakpoints); i++ {
		args.Breakpoints = append(args.Breakpoints, protocol.SourceBreakpoint{Line: args.Lines[i]})
	}
	file, fileErr := s.fileOf(args.Source)
	group := fmt.Sprint("file ", file, fileErr == nil)
	return replace(s, group, args.Breakpoints, func(wanted protocol.SourceBreakpoint) (*debugger.Point, error) {
		if fileErr != nil {
			return nil, fileErr
		}
		location, err := s.session.LocateLine(cart.Pos{File: file, Line: wanted.Line - s.lineShift})
		if err != nil {
			return nil, err
		}
		return s.session.BreakAt(location, wanted.Condition)
	})
}

// setFunctionBreakpoints takes whatever the break command does, such as "frame 100".
func (s *Server) setFunctionBreakpoints(args protocol.SetFunctionBreakpointsArguments) (body, error) {
	return replace(s, functionGroup, args.Breakpoints, func(wanted protocol.FunctionBreakpoint) (*debugger.Point, error) {
		return s.shell.AddBreakpoint(wanted.Name, wanted.Condition)
	})
}

func (s *Server) setInstructionBreakpoints(args protocol.SetInstructionBreakpointsArguments) (body, error) {
	return replace(s, instructionGroup, args.Breakpoints, func(wanted protocol.InstructionBreakpoint) (*debugger.Point, error) {
		addr, err := addressOf(wanted.InstructionReference, wanted.Offset)
		if err != nil {
			return nil, err
		}
		location, err := s.session.LocateAddr(int64(addr))
		if err != nil {
			return nil, err
		}
		return s.session.BreakAt(location, wanted.Condition)
	})
}

func (s *Server) setExceptionBreakpoints(args protocol.SetExceptionBreakpointsArguments) (body, error) {
	s.stopAtHalt = slices.Contains(args.Filters, haltFilter) && !s.launched.NoDebug
	uninit := slices.DeleteFunc(args.Filters, func(filter string) bool { return filter != uninitFilter })
	_, err := replace(s, exceptionGroup, uninit, func(string) (*debugger.Point, error) { return s.session.CatchUnwrittenReads("") })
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
		w.scope, expression, err = s.member(args.VariablesReference, args.Name)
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
	return replace(s, dataGroup, args.Breakpoints, func(wanted protocol.DataBreakpoint) (*debugger.Point, error) {
		w, known := s.watchables[wanted.DataId]
		if !known || accessTypes[wanted.AccessType] == 0 {
			return nil, fmt.Errorf("dataBreakpointInfo has not offered %.80q with the access %.20q", wanted.DataId, wanted.AccessType)
		}
		return s.session.WatchPlace(w.scope, w.place, accessTypes[wanted.AccessType], wanted.Condition)
	})
}
