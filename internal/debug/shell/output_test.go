package shell

import (
	"os"
	"path/filepath"
	"testing"
)

type writeCounter struct{ writes, bytes int }

func (w *writeCounter) Write(data []byte) (int, error) {
	w.writes++
	w.bytes += len(data)
	return len(data), nil
}

func TestPrintedTextIsWrittenInLargePieces(t *testing.T) {
	path := filepath.Join(t.TempDir(), "main.kasm")
	source := "proc main\nfor i, 0, 30000\nst [OUT_CHAR], 'x'\nst [OUT_CHAR], 10\nend\nend\n"
	if err := os.WriteFile(path, []byte(source), 0o666); err != nil {
		t.Fatal(err)
	}
	var out writeCounter
	if err := open(t, path, false, &out).Execute(t.Context(), "continue"); err != nil {
		t.Fatal(err)
	}
	if out.bytes < 60000 || out.writes > 50 {
		t.Errorf("%d bytes took %d writes", out.bytes, out.writes)
	}
}
