package reload

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"kocka/vm"
)

func TestASongGoesOnAsItsFileIsEdited(t *testing.T) {
	const source = printing + `
asset sounds = sound("all.ksound")
proc main
    call sfx_play(sounds.blip)
    call music_play(sounds.theme)
    loop
        call wait_frames(1)
        ld   r1, [VOICE_PITCH]
        shr  r1, 8
        show r1
    end
end`
	p := &game{t: t, main: filepath.Join(t.TempDir(), "main.kasm")}
	// At tempo 225, a row lasts two frames.
	write := func(tempo, rows, order string) {
		text := "ksound 1\ninstrument a\nend\neffect blip\nsaw C4 1 9\nend\npattern other\nC2 a\nC#2\nend\npattern verse\n" + strings.ReplaceAll(rows, " ", " a\n") +
			"end\nsong theme\nbeat 8\ntempo " + tempo + "\nloop\n" + order + "\nend\n"
		if err := os.WriteFile(filepath.Join(filepath.Dir(p.main), "all.ksound"), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	write("225", "C4 D4 E4 F4 G4 A4 ", "play verse")
	p.start(source)
	p.play(4, vm.Pads{})
	for _, edit := range [][3]string{
		{"225", "C4 D4 E5 F5 G4 A4 ", "play verse\nplay other"}, // the next notes
		{"225", "C4 D4 ", "play verse\nplay other"},             // the pattern ends before the row that is playing
		{"112", "C3 D3 ", "play verse"},                         // so does the order, at half the tempo
	} {
		write(edit[0], edit[1], edit[2])
		p.reload(source)
		p.play(4, vm.Pads{})
	}
	const want = "60 60 62 -> reloaded\n62 76 76 77 -> reloaded\n77 36 36 37 -> reloaded\n37 48 48 48 "
	if got := p.output.String(); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}
