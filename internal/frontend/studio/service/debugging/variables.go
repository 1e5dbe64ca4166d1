package debugging

import (
	"context"
	"slices"

	"kocka/inspect"
	"kocka/internal/debug/debugger"
	"kocka/internal/frontend/studio/service"
	"kocka/vm"
)

// row is one line of a tree of variables.
type row struct {
	Name       string `json:"name"`
	Expression string `json:"expression"`
	Value      string `json:"value"`
	Type       string `json:"type"`
	// Problem is why the expression has no value.
	Problem string `json:"problem,omitzero"`
	// Stored is set if it lies in memory or a register, and so can be written.
	Stored bool `json:"stored"`
	// Size counts its parts, of which Parts holds as many as were asked for.
	Size  int   `json:"size"`
	Parts []row `json:"parts"`
}

type call struct {
	Name  string         `json:"name"`
	Text  string         `json:"text"`
	Place *service.Place `json:"place"`
	// Library is set for a call that the author has not written.
	Library bool `json:"library"`
}

type inspectParams struct {
	inCall
	Watches []string `json:"watches"`
	// Open says how many parts to give of the rows, by "group:expression".
	Open map[string]int `json:"open"`
	// Library asks for the library's variables too.
	Library bool `json:"library"`
}

type inspection struct {
	Calls   []call `json:"calls"`
	Level   int    `json:"level"`
	Watches []row  `json:"watches"`
	Locals  []row  `json:"locals"`
	Globals []row  `json:"globals"`
	Library []row  `json:"library"`
	// Watchpoints are the expressions whose change stops the game.
	Watchpoints []string `json:"watchpoints"`
	// Returned holds the results of the call that a step has just left.
	Returned []string `json:"returned"`
	// InPast is set if there is history ahead.
	InPast bool `json:"inPast"`
}

func (d *state) inspect(_ context.Context, s *debugger.Session, p inspectParams) (inspection, error) {
	scope := d.scope(s, p.inCall)
	result := inspection{Level: scope.Level, InPast: s.Timeline.InPast()}
	for _, c := range s.Backtrace() {
		one := call{Text: c.String(), Place: d.console.PlaceOf(s, c.PC), Library: s.InLibrary(c.PC)}
		if c.Proc != nil {
			one.Name = c.Proc.Name
		}
		result.Calls = append(result.Calls, one)
	}
	for _, expression := range p.Watches {
		result.Watches = append(result.Watches, tree{"watches", p.Open}.evaluate(scope, expression))
	}
	for _, v := range scope.Locals() {
		result.Locals = append(result.Locals, tree{"locals", p.Open}.row(v.Name, v.Name, v))
	}
	for _, v := range s.Globals.Variables() {
		if !s.IsLibraryVariable(v.Name) {
			result.Globals = append(result.Globals, tree{"globals", p.Open}.row(v.Name, v.Name, v))
		} else if p.Library {
			result.Library = append(result.Library, tree{"library", p.Open}.row(v.Name, v.Name, v))
		}
	}
	for _, w := range d.watchpoints {
		result.Watchpoints = append(result.Watchpoints, w.expression)
	}
	for _, v := range s.Stop().Returned {
		result.Returned = append(result.Returned, v.Brief())
	}
	return result, nil
}

type tree struct {
	group string
	open  map[string]int
}

func (t tree) evaluate(scope inspect.Scope, expression string) row {
	v, err := scope.Evaluate(expression)
	if err != nil {
		return row{Name: expression, Expression: expression, Problem: err.Error()}
	}
	return t.row(expression, expression, v)
}

func (t tree) row(name, expression string, v inspect.Value) row {
	r := row{Name: name, Expression: expression, Value: debugger.RowText(v), Type: v.TypeName(), Stored: v.Place != inspect.Nowhere}
	whole, err := v.Follow()
	if err != nil || whole.IsNumber() {
		return r
	}
	r.Size = whole.Type.Len + len(whole.Type.Fields)
	if wanted := t.open[t.group+":"+expression]; wanted > 0 || whole.IsPool() {
		parts := whole.Parts()
		r.Size = len(parts)
		for _, part := range parts[:max(0, min(wanted, len(parts)))] {
			r.Parts = append(r.Parts, t.row(part.Name, debugger.PartExpression(expression, part.Name), part))
		}
	}
	return r
}

type expressionParams struct {
	inCall
	Expression string `json:"expression"`
}

type hoverParams struct {
	expressionParams
	// Place is where the source has the expression. If that is in one of the active calls, its locals count.
	Place service.Place `json:"place"`
}

// hoverParts is how many parts of a value a tooltip lists.
const hoverParts = 12

// evaluate gives a value for a tooltip.
func (d *state) evaluate(_ context.Context, s *debugger.Session, p hoverParams) (row, error) {
	scope := s.Globals
	for _, c := range slices.Concat([]inspect.Scope{d.scope(s, p.inCall)}, s.Backtrace()) {
		if isStopped(s) && d.holds(s, c, p.Place) {
			scope = c
			break
		}
	}
	return tree{open: map[string]int{":" + p.Expression: hoverParts}}.evaluate(scope, p.Expression), nil
}

// holds reports whether a place lies between the first and the last line of a call's routine.
func (d *state) holds(s *debugger.Session, c inspect.Scope, place service.Place) bool {
	if c.Proc == nil {
		return false
	}
	lines, lowest := s.Debug.Lines, c.Proc.First
	for addr := c.Proc.First; addr < c.Proc.Last; addr++ {
		if lines[addr].File == lines[lowest-1].File && lines[addr].Line > lines[lowest-1].Line {
			lowest = addr + 1
		}
	}
	// A routine that sets nothing up has no code on the line that names it.
	top, bottom := d.console.PlaceOf(s, c.Proc.First), d.console.PlaceOf(s, lowest)
	return top.Path == place.Path && top.Line-1 <= place.Line && place.Line <= bottom.Line
}

type assignParams struct {
	expressionParams
	Value string `json:"value"`
}

func (d *state) assign(_ context.Context, s *debugger.Session, p assignParams) (service.None, error) {
	_, err := s.Assign(d.scope(s, p.inCall), p.Expression, p.Value)
	d.film.cut(s.Timeline.End().Frame)
	return service.None{}, err
}

// watchpoint stops the game when a value changes.
type watchpoint struct {
	expression string
	point      *debugger.Point
	// lasts is set if the expression names the same place outside every call, and so can be found after a reload.
	lasts bool
}

type watchpointParams struct {
	expressionParams
	On bool `json:"on"`
}

func (d *state) setWatchpoint(_ context.Context, s *debugger.Session, p watchpointParams) (service.None, error) {
	if i := slices.IndexFunc(d.watchpoints, func(w watchpoint) bool { return w.expression == p.Expression }); i >= 0 {
		s.Delete(d.watchpoints[i].point)
		d.watchpoints = slices.Delete(d.watchpoints, i, i+1)
	}
	if !p.On {
		return service.None{}, nil
	}
	return service.None{}, d.addWatchpoint(s, d.scope(s, p.inCall), p.Expression)
}

func (d *state) addWatchpoint(s *debugger.Session, scope inspect.Scope, expression string) error {
	place, err := scope.EvaluatePlace(expression)
	if err != nil {
		return err
	}
	point, err := s.WatchPlace(scope, place, vm.Write, "")
	if err != nil {
		return err
	}
	point.OnChange = true
	global, err := s.Globals.EvaluatePlace(expression)
	d.watchpoints = append(d.watchpoints, watchpoint{expression, point, err == nil && place.Homes() == nil && global.Span() == place.Span()})
	return nil
}

// moveWatchpoints takes the watchpoints to a new session.
func (d *state) moveWatchpoints(to *debugger.Session) {
	old := d.watchpoints
	d.watchpoints = nil
	for _, w := range old {
		d.session.Delete(w.point)
		if w.lasts {
			_ = d.addWatchpoint(to, to.Globals, w.expression) // a variable that is gone takes its watchpoint with it
		}
	}
}
