package harness

import "testing"

// stopped notes how a test would have been stopped.
type stopped struct {
	testing.TB
	how string
}

func (s *stopped) Skipf(string, ...any)  { s.how = "skipped" }
func (s *stopped) Fatalf(string, ...any) { s.how = "failed" }

func TestAMissingToolFailsOnlyInCI(t *testing.T) {
	for ci, want := range map[string]string{"": "skipped", "true": "failed"} {
		t.Setenv("CI", ci)
		test := &stopped{TB: t}
		Need(test, "no-such-program")
		if test.how != want {
			t.Errorf("with CI=%s, the test is %q, not %s", ci, test.how, want)
		}
	}
}
