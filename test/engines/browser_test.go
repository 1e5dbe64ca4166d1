//go:build !js

package engines

import (
	"os"
	"strings"
	"testing"

	"kocka/test/harness"
	"kocka/test/inbrowser"
)

func TestTheOtherTestsPassInChromium(t *testing.T) {
	harness.Need(t, "chromium")
	harness.DependOnSources(t)
	program, err := inbrowser.Build(t.TempDir(), ".", "test", "-c")
	if err != nil {
		t.Fatal(err)
	}
	output, err := program.Run(t.Context(), map[string]string{"KOCKA_PROVE": os.Getenv("KOCKA_PROVE")}, "-test.v", "-test.run=^Test")
	if err != nil {
		t.Fatal(err)
	}
	t.Log(output)
	if strings.Contains(output, "--- SKIP") || !strings.Contains(output, "--- PASS: TestRandomCartridgesRunTheSame") {
		t.Error("not all the tests ran")
	}
}
