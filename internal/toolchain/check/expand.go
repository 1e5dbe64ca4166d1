package check

import (
	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/syntax"
	"kocka/vm/isa"
)

// expansion tracks the work of unfolding when, repeat and macros.
type expansion struct {
	// finished is set once every name is declared, and exploring by [Checker.Explore].
	finished, exploring bool
	// includers are the unexpanded nodes that may bring in any name.
	includers []*Node
	// tentative holds the values with an address in them that were needed early. A
	// label that is declared later may be the one they mean, so they are not kept.
	tentative []*Symbol
	// mnemonicHidden is set once any file has a macro with an instruction's name.
	mnemonicHidden                         bool
	nodeCount, instructionLines, dataLines int
	copied, storage, funcNodes             int
}

// Spend counts nodes against their limit.
func (c *Checker) Spend(nodes int, at diag.Place) {
	c.expansion.nodeCount += nodes
	if c.expansion.nodeCount > MaxNodes && !c.report.Stopped {
		c.report.Stopf(at, "the source expands to more than the limit of 4 million nodes")
	}
}

// countLine refuses too much code or data before all of it has been expanded.
func (c *Checker) countLine(n *Node) {
	const headerLines = 2 // title and id
	switch owner := n.Scope.Owner; {
	case n.At().InLibrary() || n.IsAssertion():
	case n.Scope.context != inData:
		c.expansion.instructionLines++
		if c.expansion.instructionLines > isa.MaxInstructions+headerLines {
			c.report.Stopf(n.At(), "the code is longer than the limit of %d instructions", isa.MaxInstructions)
		}
	case owner != nil && owner.Kind == SymbolData && len(n.Args) > 0 && n.Args[0].Kind != syntax.ExprString:
		c.expansion.dataLines++
		if c.expansion.dataLines > isa.DataSize {
			c.report.Stopf(n.At(), "there is more constant data than the limit of %d bytes", isa.DataSize)
		}
	}
}

// countFuncLine refuses funcs that are far too long before any of them is compiled.
func (c *Checker) countFuncLine(n *Node) {
	if n.Scope.context != inCode || !n.Scope.Owner.IsFunc() || c.expansion.exploring || n.At().InLibrary() {
		return
	}
	c.expansion.funcNodes += n.FuncNodes()
	if c.expansion.funcNodes > syntax.MaxFuncNodes {
		c.report.Stopf(n.At(), syntax.TooManyFuncNodes)
	}
}

// countStorage refuses far too many variables, data or assets before all of them have been expanded.
func (c *Checker) countStorage(s *Symbol) {
	if (s.InMemory() || s.Kind == SymbolAsset) && !s.At.InLibrary() && !c.expansion.exploring {
		c.expansion.storage++
	}
	if c.expansion.storage > isa.MemorySize && !c.report.Stopped {
		c.report.Stopf(s.At, "there are more variables and data than the limit of %d bytes can hold", isa.DataSize)
	}
}

// postpone notes which names a node may define once it is unfolded. A when or a
// repeat can then use such a name before the node's turn has come.
func (c *Checker) postpone(n *Node) {
	if n.Kind == syntax.Repeat || n.Kind == syntax.Op && (n.Scope.context != atTop || isa.IsFirstMnemonic(n.Word.Text)) {
		return
	}
	t := n.Scope.Table
	c.eachProvidedName(n.Stmt, n, func(name string) {
		if t.providers == nil {
			t.providers = map[string][]*Node{}
		}
		t.providers[name] = append(t.providers[name], n)
	})
}

func (c *Checker) eachProvidedName(stmt *syntax.Stmt, provider *Node, visit func(string)) {
	switch stmt.Kind {
	case syntax.When:
		for _, arm := range stmt.Arms {
			c.Spend(len(arm.Body)/4, provider.At())
			for _, inner := range arm.Body {
				if !c.report.Stopped {
					c.eachProvidedName(inner, provider, visit)
				}
			}
		}
	case syntax.Include:
		c.expansion.includers = append(c.expansion.includers, provider)
	case syntax.Op:
		for _, arg := range stmt.Args {
			if arg.Kind == syntax.ExprName && provider.Scope.context == atTop {
				visit(arg.Name.Text)
			}
		}
	default:
		if isSoundAsset(stmt) {
			c.expansion.includers = append(c.expansion.includers, provider)
		}
		eachDefinedName(stmt, visit)
	}
}

// eachDefinedName visits the names that a statement itself adds to its scope.
func eachDefinedName(stmt *syntax.Stmt, visit func(string)) {
	switch stmt.Kind {
	case syntax.Const, syntax.Enum, syntax.Var, syntax.Save:
		for _, decl := range stmt.Decls {
			visit(decl.Name.Text)
		}
	case syntax.Label, syntax.Data, syntax.Asset, syntax.Struct, syntax.Macro, syntax.Proc:
		visit(stmt.Name.Text)
	}
}

// Expand unfolds every when, repeat and use of a macro, in order.
func (c *Checker) Expand(nodes []Node) {
	for i := 0; i < len(nodes) && !c.report.Stopped; i++ {
		n := &nodes[i]
		if n.expanded {
			continue
		}
		c.unfold(n)
		c.Expand(n.Lines)
		for _, arm := range n.Branches {
			c.Expand(arm)
		}
		if n.Kind == syntax.Op && c.Abridged {
			n.Lines = nil
		}
	}
}

// unfold expands one node by one level.
func (c *Checker) unfold(n *Node) {
	if n.state != NotStarted || c.report.Stopped {
		return
	}
	n.state = UnderWay
	switch n.Kind {
	case syntax.When:
		n.Spliced = true
		c.unfoldWhen(n)
	case syntax.Repeat:
		n.Spliced = true
		c.unfoldRepeat(n)
	case syntax.Op:
		if macro := c.FindMacro(n); macro != nil {
			n.Spliced = true
			c.unfoldMacro(n, macro)
		} else {
			c.countLine(n)
		}
	}
	n.state = Done
}

// surveyKeeps is how much a survey keeps: one for each copy, and one for every four nodes in it.
const surveyKeeps = 60_000

// countCopy notes a use of a macro, or a round of a repeat, that has some nodes.
func (c *Checker) countCopy(nodes int) {
	c.expansion.copied += 1 + nodes/4
	c.Abridged = c.Options.Survey && c.expansion.copied > surveyKeeps
}

func (c *Checker) unfoldWhen(n *Node) {
	for _, arm := range n.Arms {
		holds, known := int64(1), !n.Bad
		if known && arm.Test != nil {
			holds, known = c.fixedNumber(arm.Test, n.Scope, "the condition of a when")
		}
		if !known {
			c.declareUnknown(n)
			return
		}
		if holds != 0 {
			n.Lines = c.Declare(arm.Body, n.Scope)
			return
		}
	}
}

// declareUnknown declares the names inside a when that could not be decided,
// so that their uses bring no more errors.
func (c *Checker) declareUnknown(n *Node) {
	c.eachProvidedName(n.Stmt, n, func(name string) {
		if n.Scope.Table.Find(name) == nil && c.builtin.Find(name) == nil {
			n.Scope.Table.add(&Symbol{Name: name, State: Done, At: n.At()})
		}
	})
}

func (c *Checker) unfoldRepeat(n *Node) {
	if n.Bad {
		return
	}
	at := n.Place(n.Args[0].Span)
	rounds, known := c.fixedNumber(n.Args[0], n.Scope, "the count of a repeat")
	if known && rounds < 0 {
		c.report.Errorf(at, "cannot repeat %d times", rounds)
	}
	// Each round takes at least its own lines; without a counter, just what an earlier one took.
	least := 1
	for _, stmt := range n.Body {
		least += int(stmt.Size)
	}
	for i := int64(0); known && i < rounds && !c.report.Stopped; i++ {
		if rounds-i > int64((MaxNodes-c.expansion.nodeCount)/least) {
			c.report.Stopf(at, "repeating this %d times passes the limit of 4 million nodes", rounds)
			return
		}
		before, round := c.expansion.nodeCount, n.Scope.Seal()
		if n.Name.Text != "" {
			AddCounter(n, round, i)
		}
		body := c.Declare(n.Body, round)
		c.countCopy(c.expansion.nodeCount - before)
		c.Expand(body)
		c.Spend(1, at)
		if len(body) > 0 && !c.Abridged {
			n.Lines = append(n.Lines, Node{Stmt: n.Stmt, Scope: n.Scope, Spliced: true, state: Done, expanded: true, Lines: body})
		}
		if i == 1 && n.Name.Text == "" {
			least = c.expansion.nodeCount - before
		}
	}
}

// AddCounter defines the counter of a repeat in one of its rounds.
func AddCounter(repeat *Node, round *Scope, i int64) *Symbol {
	counter := constant(repeat.Name.Text, i)
	counter.At, counter.Home, counter.Private = round.At(repeat.Name.Span), round, true
	round.Table.add(counter)
	return counter
}

// Each visits nodes in order, with the lines of spliced ones in their place.
func Each(nodes []Node, visit func(*Node)) {
	for i := range nodes {
		if n := &nodes[i]; n.Spliced {
			Each(n.Lines, visit)
		} else if n.Stmt != nil {
			visit(n)
		}
	}
}
