package limits

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestThePageHasTheSameLimits(t *testing.T) {
	page, err := os.ReadFile("../page/project/limits.ts")
	if err != nil {
		t.Fatal(err)
	}
	for name, value := range map[string]int{
		"MOST_FILES": Files, "MOST_FILE_MIB": FileSize >> 20, "MOST_PROJECT_MIB": ProjectSize >> 20,
		"MOST_PATH_PARTS": PathParts, "MOST_NAME_BYTES": NameSize,
	} {
		if want := fmt.Sprintf("const %s = %d;", name, value); !strings.Contains(string(page), want) {
			t.Errorf("limits.ts lacks %q", want)
		}
	}
}
