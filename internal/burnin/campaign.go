package burnin

import (
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"strings"
	"text/tabwriter"

	"golang.org/x/sync/errgroup"

	"kocka/cart"
	"kocka/vm"
)

// MaxFaults is the most faults in one campaign.
const MaxFaults = 1_000_000

// Tally counts what became of some faults.
type Tally struct {
	Kind         string `json:"kind"`
	Faults       int    `json:"faults"`
	NamedRightly int    `json:"named_rightly"`
	NamedWrongly int    `json:"named_wrongly"`
	Crashed      int    `json:"crashed"`
	Hung         int    `json:"hung"`
	Missed       int    `json:"missed"`
	// ExposedByPlay counts the faults that plain play would have shown.
	ExposedByPlay int `json:"exposed_by_play"`
	// LeftOut counts the harmless faults that came up. Others took their place, so they are not among Faults.
	LeftOut int `json:"left_out"`
}

// Trial is one fault, and what became of it.
type Trial struct {
	Fault   string  `json:"fault"`
	Outcome Outcome `json:"outcome"`
	Verdict string  `json:"verdict"`

	defect  vm.Defect
	exposed bool
	leftOut int
}

// Campaign is the result of injecting many faults, one at a time.
type Campaign struct {
	Seed  uint64             `json:"seed"`
	Kinds [vm.NumParts]Tally `json:"kinds"`
	Total Tally              `json:"total"`
	// NotNamed lists the faults that were not named rightly.
	NotNamed []Trial `json:"not_named"`
}

// RunCampaign injects random faults, the kinds in turn, into consoles that are
// otherwise as boot says. Its seed picks the faults. It works on all cores, and
// calls progress, from any of them, after each fault.
func RunCampaign(tetris *cart.Cartridge, boot vm.Boot, faults int, progress func()) (*Campaign, error) {
	if healthy, err := runSelfTest(tetris, boot); err != nil {
		return nil, err
	} else if !healthy.passed() {
		return nil, fmt.Errorf("the self-test does not pass with no fault injected: %s", healthy.verdict())
	}
	glances, err := playHealthy(tetris, boot)
	if err != nil {
		return nil, err
	}
	trials := drawTrials(tetris, boot.Seed, faults)
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i := range trials {
		workers.Go(func() error {
			defer progress()
			return trials[i].run(tetris, boot, glances)
		})
	}
	if err := workers.Wait(); err != nil {
		return nil, err
	}
	return summarise(boot.Seed, trials), nil
}

func drawTrials(tetris *cart.Cartridge, seed uint64, count int) []Trial {
	random, trials := rand.New(rand.NewPCG(seed, 0)), make([]Trial, count)
	for i := range trials {
		t, part := &trials[i], vm.Part(i%int(vm.NumParts))
		for t.defect = drawFault(random, part); isHarmless(tetris, t.defect); t.leftOut++ {
			t.defect = drawFault(random, part)
		}
	}
	return trials
}

func (t *Trial) run(tetris *cart.Cartridge, boot vm.Boot, healthy []glance) error {
	boot.Defects = []vm.Defect{t.defect}
	r, err := runSelfTest(tetris, boot)
	if err != nil {
		return err
	}
	t.Fault, t.Outcome, t.Verdict = t.defect.String(), r.outcome(t.defect), strings.Clone(r.verdict())
	_, t.exposed, err = play(tetris, boot, healthy)
	return err
}

func summarise(seed uint64, trials []Trial) *Campaign {
	c := &Campaign{Seed: seed, Total: Tally{Kind: "all"}, NotNamed: []Trial{}}
	for part := range vm.NumParts {
		c.Kinds[part].Kind = part.String()
	}
	for _, t := range trials {
		c.Kinds[t.defect.Part].add(t)
		c.Total.add(t)
		if t.Outcome != NamedRightly {
			c.NotNamed = append(c.NotNamed, t)
		}
	}
	return c
}

func (tally *Tally) add(t Trial) {
	tally.Faults++
	tally.LeftOut += t.leftOut
	if t.exposed {
		tally.ExposedByPlay++
	}
	switch t.Outcome {
	case NamedRightly:
		tally.NamedRightly++
	case NamedWrongly:
		tally.NamedWrongly++
	case Crashed:
		tally.Crashed++
	case Hung:
		tally.Hung++
	case Missed:
		tally.Missed++
	}
}

// WriteTable writes the campaign for people to read.
func (c *Campaign) WriteTable(w io.Writer) error {
	const mostListed = 20
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "kind\tfaults\tnamed rightly\tnamed wrongly\tcrashed\thung\tmissed\tplay exposes\tleft out\t")
	for _, t := range append(c.Kinds[:], c.Total) {
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\t%d\t%d\t%d\t%d\t\n",
			t.Kind, t.Faults, t.NamedRightly, t.NamedWrongly, t.Crashed, t.Hung, t.Missed, t.ExposedByPlay, t.LeftOut)
	}
	table.Flush()

	// Rounding down keeps a near miss from reading as 100%.
	share := func(count int) float64 { return float64(1000*count/c.Total.Faults) / 10 }
	fmt.Fprintf(&text, "\nThe self-test caught %.1f%% and named %.1f%% rightly; %d seconds of plain play exposed %.1f%%.\n",
		share(c.Total.Faults-c.Total.Missed), share(c.Total.NamedRightly), playSeconds, share(c.Total.ExposedByPlay))
	for i, t := range c.NotNamed {
		if i == mostListed {
			fmt.Fprintf(&text, "and %d more, which --json lists\n", len(c.NotNamed)-i)
			break
		}
		fmt.Fprintf(&text, "--fault %s: %s (%s)\n", t.Fault, t.Outcome, t.Verdict)
	}
	_, err := io.WriteString(w, text.String())
	return err
}
