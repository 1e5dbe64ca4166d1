package online

import (
	"path/filepath"
	"strings"
	"testing"

	"kocka/internal/netplay"
	"kocka/test/nettest"
	"kocka/timeline"
	"kocka/vm"
)

func TestBothRecordingsOfAMismatchAreKept(t *testing.T) {
	t.Chdir(t.TempDir())
	own, other := nettest.PlayAlone(nettest.Duel(), vm.Boot{}, nettest.Mash(1, 30), nil), nettest.PlayAlone(nettest.Duel(), vm.Boot{}, nettest.Mash(2, 30), nil)
	told := keepRecordings(&netplay.Mismatch{Frame: 30, Own: own.Recording(), Other: other.Recording()}, 1, false)
	for name, want := range map[string]*timeline.Timeline{"guest": own, "host": other} {
		paths, _ := filepath.Glob("mismatch-*/" + name + ".krec")
		if len(paths) != 1 || !strings.Contains(told.Error(), paths[0]) {
			t.Fatalf("the %s's recordings are %v, and the message is %q", name, paths, told)
		}
		if r, err := timeline.ReadFile(paths[0]); err != nil || r.Verify(want.Machine) != nil {
			t.Errorf("the %s's recording is another: %v", name, err)
		}
	}
}
