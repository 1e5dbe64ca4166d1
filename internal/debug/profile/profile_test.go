package profile

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	pprof "github.com/google/pprof/profile"

	"kocka/cart"
	"kocka/test/harness"
	"kocka/timeline"
	"kocka/vm"
)

// A call of leaf takes 12 cycles, and one of nest(n) 7n + 5.
const source = `var buffer: byte[80]
proc main
    call leaf
    wait
    call nest(3)
    call leaf
    wait
    halt 0
end
proc leaf
    fill buffer, 0, 80
end
proc nest(n)
    if n > 0
        call nest(n - 1)
    end
end
`

func profiled(t *testing.T, c *cart.Cartridge, boot vm.Boot) *Profile {
	t.Helper()
	line, err := timeline.New(c, boot)
	if err != nil {
		t.Fatal(err)
	}
	p := Run(t.Context(), line, timeline.Forever)
	if p.Cycles != line.Machine.Cycles {
		t.Errorf("the profile has %d cycles, and the console %d", p.Cycles, line.Machine.Cycles)
	}
	return p
}

func summary(totals []Total) (rows []string) {
	for _, total := range totals {
		rows = append(rows, fmt.Sprint(total.Name, " ", total.Own, total.All, total.Count))
	}
	return rows
}

func TestCountsAreExact(t *testing.T) {
	c := harness.Source(source).Cartridge(t)
	p := profiled(t, c, vm.Boot{})
	for _, test := range []struct{ got, want []string }{
		{summary(p.Procs()), []string{"nest 26 26 4", "leaf 24 24 2", "main 7 57 0"}},
		{summary(p.Lines())[:4], []string{"main.kasm:11 22 22 2", "main.kasm:13 8 8 4", "main.kasm:17 8 8 4", "main.kasm:15 6 21 3"}},
		{summary(profiled(t, c.Stripped(), vm.Boot{}).Procs()), []string{"code_10 26 26 4", "code_8 24 24 2", "code_1 7 57 0"}},
	} {
		if !slices.Equal(test.got, test.want) {
			t.Errorf("the totals are %q, not %q", test.got, test.want)
		}
	}
	if want := []Frame{{1, 42, "nest", 26}, {0, 14, "leaf", 12}, {2, 1, "main", 1}}; !slices.Equal(p.Worst, want) || p.Overruns != 0 {
		t.Errorf("the worst frames are %v with %d overruns, not %v with none", p.Worst, p.Overruns, want)
	}
	if slow := profiled(t, c, vm.Boot{Clock: 20 * 60}); slow.Overruns != 2 {
		t.Errorf("42 cycles overrun %d frames of 20, not 2", slow.Overruns)
	}
}

func TestPprofHoldsEachChainOfCalls(t *testing.T) {
	file, err := profiled(t, harness.Source(source).Cartridge(t), vm.Boot{}).Pprof()
	if err != nil {
		t.Fatal(err)
	}
	parsed, err := pprof.Parse(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	cycles := map[string]int64{}
	for _, sample := range parsed.Sample {
		var chain []string
		for _, location := range sample.Location {
			chain = append(chain, fmt.Sprint(location.Line[0].Function.Name, ":", location.Line[0].Line))
		}
		cycles[strings.Join(chain, " ")] += sample.Value[0]
	}
	if cycles["leaf:11 main:3"] != 11 || cycles["leaf:11 main:6"] != 11 || cycles["nest:14 nest:15 nest:15 nest:15 main:5"] != 1 {
		t.Errorf("the cycles are %v", cycles)
	}
}

func TestEndlessPathsKeepTheirCycles(t *testing.T) {
	p := profiled(t, harness.Source(`proc main
    call both(16)
end
proc both(n)
    return if n == 0
    call both(n - 1)
    call both(n - 1)
end`).Cartridge(t), vm.Boot{})
	if both := p.Procs()[0]; !p.Folded || len(p.paths) > maxPaths+len(p.cart.Code) || both.Own != p.Cycles-3 || both.Count != 1<<17-1 {
		t.Errorf("with %d paths, both has %+v of %d cycles", len(p.paths), both, p.Cycles)
	}
}
