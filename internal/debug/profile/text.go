package profile

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"kocka/inspect"
	"kocka/internal/text/plain"
)

// Text returns the report for people, with at most top procs and as many lines. It is safe for a terminal.
func (p *Profile) Text(top int) string {
	var text strings.Builder
	mean := p.Cycles / max(1, p.Frames)
	fmt.Fprintf(&text, "Cycles: %d\nFrames: %d, of which %d ran out of cycles\nMean:   %d cycles a frame, %s of the budget of %d\n",
		p.Cycles, p.Frames, p.Overruns, mean, share(mean, p.Budget), p.Budget)
	if p.Folded {
		fmt.Fprintf(&text, "The run took more than %d paths of calls, so some cycles are missing from \"with calls\".\n", maxPaths)
	}
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', tabwriter.AlignRight)
	cells := func(total Total) string {
		return fmt.Sprintf("%d\t%s\t%d\t%s\t%d\t", total.Own, share(total.Own, p.Cycles), total.All, share(total.All, p.Cycles), total.Count)
	}

	fmt.Fprint(table, "\nown cycles\t\twith calls\t\tcalled\t  proc\n")
	procs := p.Procs()
	for _, total := range procs[:min(top, len(procs))] {
		fmt.Fprintf(table, "%s  %s\n", cells(total), oneCell(plain.Line(total.Name)))
	}

	fmt.Fprint(table, "\nown cycles\t\twith calls\t\trun\t  line\n")
	lines, width := p.Lines(), 0
	lines = lines[:min(top, len(lines))]
	for _, total := range lines {
		width = max(width, len(total.Name))
	}
	for _, total := range lines {
		fmt.Fprintf(table, "%s  %-*s  %.60s\n", cells(total), width, oneCell(total.Name), oneCell(inspect.Statement(p.cart, total.Addr)))
	}

	fmt.Fprint(table, "\nworst frames\tcycles\tbudget\t  most expensive proc\n")
	for _, frame := range p.Worst {
		fmt.Fprintf(table, "%d\t%d\t%s\t  %s, %s\n", frame.Number, frame.Cycles, share(frame.Cycles, p.Budget),
			oneCell(plain.Line(frame.TopProc)), share(frame.TopProcCycles, frame.Cycles))
	}
	table.Flush()
	return text.String()
}

func share(part, whole uint64) string {
	return fmt.Sprintf("%.1f%%", 100*float64(part)/float64(max(1, whole)))
}

func oneCell(text string) string { return strings.Join(strings.Fields(text), " ") }
