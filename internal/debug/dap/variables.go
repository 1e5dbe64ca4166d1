package dap

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"

	protocol "github.com/google/go-dap"

	"kocka/cart"
	"kocka/inspect"
	"kocka/internal/debug/debugger"
	"kocka/internal/debug/shell"
	"kocka/vm/isa"
)

// container is a list of variables. It holds expressions, not values, so that it stays true after a change.
type container struct {
	frameID int
	// global keeps a local from hiding a variable of the same name.
	global bool
	// names are the members of a scope; a struct or an array has an expression instead.
	names      []string
	expression string
}

func (s *Server) refer(c container) int {
	s.containers = append(s.containers, c)
	return len(s.containers)
}

func (s *Server) open(reference int) (c container, scope inspect.Scope, err error) {
	if reference < 1 || reference > len(s.containers) {
		return c, scope, fmt.Errorf("there are no variables with the reference %d at this stop", reference)
	}
	c = s.containers[reference-1]
	if c.global {
		return c, s.session.Globals, nil
	}
	scope, err = s.scopeOf(c.frameID)
	return c, scope, err
}

func (c container) expressionOf(name string) string {
	if c.expression == "" {
		return name
	}
	return debugger.PartExpression(c.expression, name)
}

func (s *Server) scopes(args protocol.ScopesArguments) (body, error) {
	scope, err := s.scopeOf(args.FrameId)
	if err != nil {
		return nil, err
	}
	var locals, variables, registers, ports []string
	for _, local := range scope.Locals() {
		locals = append(locals, local.Name)
	}
	for _, v := range s.session.Globals.Variables() {
		variables = append(variables, v.Name)
	}
	for reg := isa.FirstArg; reg < isa.NumRegs; reg++ {
		registers = append(registers, reg.String())
	}
	for _, port := range isa.Ports {
		if port.Direction&isa.Readable != 0 && port.Revision <= s.session.Revision {
			ports = append(ports, port.Name)
		}
	}
	list := func(global bool, names []string) int {
		return s.refer(container{frameID: args.FrameId, global: global, names: names})
	}
	return protocol.ScopesResponseBody{Scopes: []protocol.Scope{
		{Name: "Locals", PresentationHint: "locals", VariablesReference: list(false, locals)},
		{Name: "Globals", VariablesReference: list(true, variables)},
		{Name: "Registers", PresentationHint: "registers", VariablesReference: list(false, append(registers, "pc"))},
		{Name: "Ports", VariablesReference: list(true, ports)},
	}}, nil
}

func (s *Server) variables(args protocol.VariablesArguments) (body, error) {
	c, scope, err := s.open(args.VariablesReference)
	if err != nil {
		return nil, err
	}
	var members []inspect.Value
	for _, name := range c.names {
		if v, err := scope.Evaluate(name); err == nil { // an outer call has lost r1-r4
			members = append(members, v)
		}
	}
	if whole, err := scope.Evaluate(c.expression); err == nil {
		members = whole.Parts()
	}
	variables := []protocol.Variable{}
	for _, member := range window(members, args.Start, args.Count) {
		if indexed := strings.HasPrefix(member.Name, "["); args.Filter == "" || indexed == (args.Filter == "indexed") {
			v := s.variable(c, c.expressionOf(member.Name), member, args.Format)
			v.Name = member.Name
			variables = append(variables, v)
		}
	}
	return protocol.VariablesResponseBody{Variables: variables}, nil
}

// variable describes the value of an expression that was evaluated in the scope of c.
func (s *Server) variable(c container, expression string, v inspect.Value, format *protocol.ValueFormat) protocol.Variable {
	result := protocol.Variable{Value: debugger.RowText(v), Type: v.TypeName(), EvaluateName: expression}
	if format != nil && format.Hex && v.IsNumber() && !v.IsPointer() && v.Type.Kind != cart.KindRef {
		result.Value = v.Format(inspect.Hex)
	}
	whole, err := v.Follow()
	if err != nil || whole.Place != inspect.InMemory {
		return result
	}
	result.MemoryReference = reference(int(whole.Addr))
	if !whole.IsNumber() {
		result.VariablesReference = s.refer(container{frameID: c.frameID, global: c.global, expression: expression})
		result.IndexedVariables, result.NamedVariables = whole.Type.Len, len(whole.Type.Fields)
		if whole.IsPool() {
			result.IndexedVariables = len(whole.Parts()) // only the live ones
		}
	}
	return result
}

func (s *Server) setVariable(args protocol.SetVariableArguments) (body, error) {
	c, scope, err := s.open(args.VariablesReference)
	if err != nil {
		return nil, err
	}
	return s.assign(c, scope, c.expressionOf(args.Name), args.Value, args.Format)
}

func (s *Server) setExpression(args protocol.SetExpressionArguments) (body, error) {
	scope, err := s.scopeOf(args.FrameId)
	if err != nil {
		return nil, err
	}
	return s.assign(container{frameID: args.FrameId}, scope, args.Expression, args.Value, args.Format)
}

func (s *Server) assign(c container, scope inspect.Scope, expression, value string, format *protocol.ValueFormat) (body, error) {
	assigned, err := s.session.Assign(scope, expression, value)
	if err != nil {
		return nil, err
	}
	v := s.variable(c, expression, assigned, format)
	return protocol.SetVariableResponseBody{
		Value: v.Value, Type: v.Type, VariablesReference: v.VariablesReference, NamedVariables: v.NamedVariables, IndexedVariables: v.IndexedVariables,
	}, nil
}

// evaluate takes an expression or, in the debug console, also a command of kocka debug.
func (s *Server) evaluate(r request) (body, error) {
	var args protocol.EvaluateArguments
	if err := decode(r, &args); err != nil {
		return nil, err
	}
	scope, err := s.scopeOf(args.FrameId)
	if err != nil {
		return nil, err
	}
	value, err := scope.Evaluate(args.Expression)
	if err == nil {
		v := s.variable(container{frameID: args.FrameId}, args.Expression, value, args.Format)
		return protocol.EvaluateResponseBody{
			Result: v.Value, Type: v.Type, MemoryReference: v.MemoryReference,
			VariablesReference: v.VariablesReference, NamedVariables: v.NamedVariables, IndexedVariables: v.IndexedVariables,
		}, nil
	}
	isCommand, moves := shell.Recognize(args.Expression)
	if args.Context != "repl" {
		return nil, err
	} else if !isCommand {
		return nil, shell.SuggestCommand(scope, args.Expression, err)
	} else if s.next != nil {
		return nil, errors.New("the program is running; pause it first")
	}
	_ = s.session.Select(scope.Level) // scopeOf has found it
	s.runCommand(r, args.Expression, moves)
	return nil, errAnswersLater
}

func (s *Server) completions(args protocol.CompletionsArguments) (body, error) {
	scope, err := s.scopeOf(args.FrameId)
	if err != nil {
		return nil, err
	}
	_ = s.session.Select(scope.Level) // scopeOf has found it
	units := utf16.Encode([]rune(args.Text))
	typed := string(utf16.Decode(units[:min(max(0, args.Column-s.firstColumn), len(units))]))
	targets := []completion{}
	// What is typed may be a command, or an expression by itself.
	for _, line := range []string{typed, "print " + typed} {
		start, choices := s.shell.Complete(line)
		length := utf16Length(line[start:])
		for _, choice := range choices {
			if item := (completion{choice, utf16Length(typed) - length + s.firstColumn, length}); !slices.Contains(targets, item) {
				targets = append(targets, item)
			}
		}
	}
	return map[string][]completion{"targets": targets}, nil
}

// completion can start at 0, which the library's type leaves out.
type completion struct {
	Label  string `json:"label"`
	Start  int    `json:"start"`
	Length int    `json:"length"`
}

func utf16Length(text string) int { return len(utf16.Encode([]rune(text))) }
