package pentomino

import (
	"strings"
	"testing"

	"kocka/test/harness"
	"kocka/vm"
)

// runArg runs the cartridge until it halts, and returns the last line that it wrote.
func runArg(t *testing.T, arg string) (line string, status uint16) {
	t.Helper()
	c := powerOn(t, vm.Boot{Arg: arg})
	for !c.Ended() {
		c.frame(0)
	}
	t.Logf("%d cycles", c.Cycles)
	lines := strings.Split(strings.TrimSuffix(c.Printed.String(), "\n"), "\n")
	return lines[len(lines)-1], c.Status
}

func TestPublishedCounts(t *testing.T) {
	for _, test := range []struct {
		arg, want string
		long      bool
	}{
		{"count 1x60", "0", false},
		{"count 30x2", "0", false},
		{"count 3x20", "2", false},
		{"count 20X3", "2", false},
		{"count 15x4", "368", false},
		{"count 5x12", "1010", false},
		{"count 6x10", "2339", false},
		{"count1 90x1", "0", false},
		{"count1 2x45", "0", false},
		{"count1 3x30", "46", false},
		{"count 4x15", "368", true},
		{"count 12x5", "1010", true},
		{"count 10x6", "2339", true},
		{"count1 30x3", "46", true},
	} {
		if test.long && !harness.Proving() {
			continue
		}
		t.Run(test.arg, func(t *testing.T) {
			if got, status := runArg(t, test.arg); got != test.want || status != 0 {
				t.Errorf("got %q and status %d, want %s", got, status, test.want)
			}
		})
	}
}

func TestBadArguments(t *testing.T) {
	const usage = `or "count1 WxH"`
	for arg, want := range map[string]string{
		"count":           usage,
		"solve 6x10":      usage,
		"count 6":         usage,
		"count 6x":        usage,
		"count 6x10x1":    usage,
		"count -6x-10":    usage,
		"count 0x60":      usage,
		"count 65542x10":  usage,
		"count 6x11":      "the 12 pieces cover 60 cells, but 6x11 has 66",
		"count1 6x10":     "the 18 pieces cover 90 cells, but 6x10 has 60",
		"count 2x32798":   "has 65596",
		"count 16399x4":   "has 65596",
		"count 6x10 6x10": usage,
	} {
		if got, status := runArg(t, arg); !strings.Contains(got, want) || status != 2 {
			t.Errorf("%q: got %q and status %d, want %q and 2", arg, got, status, want)
		}
	}
}
