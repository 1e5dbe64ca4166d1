package reload

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"kocka/roms"
	"kocka/test/harness"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

// shifting is an edit that changes no behaviour, but moves every address.
func shifting(n int) string {
	return fmt.Sprintf("data shift_data: byte = %q\nvar shift_var: byte[%d]\nasset shift_asset%d = data\nbyte 1\nend\nproc shift_code\n%send\n",
		strings.Repeat("x", 1+7*n), 1+n, n, strings.Repeat("nop\n", 5*n))
}

// TestBuiltinsPlayOnAsIfNothingHadHappened mashes buttons on two consoles, one of
// which is reloaded again and again. They must look and sound the same.
func TestBuiltinsPlayOnAsIfNothingHadHappened(t *testing.T) {
	reloads := 4
	if harness.Proving() {
		reloads = 60
	}
	for _, name := range roms.Names() {
		t.Run(name, func(t *testing.T) {
			p := &game{t: t, main: filepath.Join(t.TempDir(), "main.kasm")}
			folder, _ := roms.Source(name)
			if err := os.CopyFS(filepath.Dir(p.main), folder); err != nil {
				t.Fatal(err)
			}
			source, _ := os.ReadFile(p.main)
			p.start(string(source))
			plain, _ := timeline.New(p.Machine.Cartridge(), vm.Boot{})
			random := rand.New(rand.NewPCG(1, 2))
			for n := 0; n < reloads && !plain.Machine.Ended(); n++ {
				for frames := 0; frames < 40 || !AtWait(plain.Machine) && !plain.Machine.Ended(); frames++ {
					pads := vm.Pads{isa.Buttons(random.Uint32() & random.Uint32() & random.Uint32())}
					plain.RunFrame(pads)
					p.play(1, pads)
					for _, port := range []isa.Addr{isa.AudioSum, isa.VideoSum} {
						if frames%4 == 0 && p.Machine.Peek(port) != plain.Machine.Peek(port) {
							t.Fatalf("after %d reloads, %s differs in frame %d\n%s", n, isa.PortAt(port).Name, plain.Machine.Frame, &p.output)
						}
					}
				}
				p.reload(shifting(n%5) + string(source))
				if strings.Contains(p.output.String(), "restarted") && !plain.Machine.Ended() {
					t.Fatal(&p.output)
				}
			}
		})
	}
}
