package reload

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"kocka/cart"
	"kocka/internal/toolchain/project"
	"kocka/timeline"
	"kocka/vm"
	"kocka/vm/isa"
)

// game is a source on the disk, and the console that runs it.
type game struct {
	*timeline.Timeline
	t       *testing.T
	main    string
	session *Session
	output  strings.Builder
}

func (p *game) build(source string) Build {
	p.t.Helper()
	if err := os.WriteFile(p.main, []byte(source), 0o666); err != nil {
		p.t.Fatal(err)
	}
	build, _ := buildProject(p.main, project.Options{}, stamps{})
	if build.Err != nil {
		p.t.Fatal(build.Err)
	}
	return build
}

func start(t *testing.T, source string) *game {
	t.Helper()
	p := &game{t: t, main: filepath.Join(t.TempDir(), "main.kasm")}
	p.start(source)
	return p
}

func (p *game) start(source string) {
	p.t.Helper()
	build := p.build(source)
	var err error
	if p.Timeline, err = timeline.New(build.Cartridge, vm.Boot{}); err != nil {
		p.t.Fatal(err)
	}
	p.Output, p.session = &p.output, &Session{Build: build}
	p.session.Restarted(p.Timeline)
}

func (p *game) play(frames int, pads vm.Pads) {
	for ; frames > 0 && !p.Machine.Ended(); frames-- {
		p.RunFrame(pads)
		p.session.Follow(p.Timeline)
	}
	if fault := p.Machine.Fault(); fault != nil {
		p.output.WriteString("fault: " + fault.Cause.String() + "\n")
	}
}

func (p *game) reload(source string) {
	p.t.Helper()
	p.session.Build = p.build(source)
	next, restart, err := p.session.Reload(p.Timeline)
	if err != nil {
		p.t.Fatal(err)
	}
	p.Timeline, next.Output = next, &p.output
	if restart != nil {
		p.output.WriteString("-> restarted: " + restart.Error() + "\n")
	} else {
		p.output.WriteString("-> reloaded\n")
	}
}

// printing is appended to each case's source.
const printing = `
macro show(value)
    st   [OUT_NUM], value
    st   [OUT_CHAR], ' '
end
macro show_word(address)
    ld   r4, [address]
    show r4
end
macro end_line()
    st   [OUT_CHAR], '\n'
end
`

// version returns one build's source. A line that starts with digits and a bar is only in the builds that they name.
func version(source string, number byte) (text string, named bool) {
	for line := range strings.Lines(source) {
		builds, rest, marked := strings.Cut(line, "|")
		if !marked || strings.Trim(builds, "123456789 ") != "" {
			text += line
		} else if strings.Contains(builds, string('0'+number)) {
			text, named = text+rest, true
		}
	}
	return text + printing, named
}

// TestCases plays three frames of each build of testdata/*.txtar. With UPDATE=1 it rewrites what they print.
func TestCases(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			source, want := string(archive.Files[0].Data), &archive.Files[1].Data
			text, _ := version(source, 1)
			p := start(t, text)
			for number, more := byte(2), true; more; number++ {
				p.play(3, vm.Pads{})
				text, more = version(source, number)
				if more {
					p.reload(text)
				}
			}
			got := strings.ReplaceAll(p.output.String(), " \n", "\n")
			if os.Getenv("UPDATE") == "1" {
				*want = []byte(got)
				if err := os.WriteFile(path, txtar.Format(archive), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			if got != string(*want) {
				t.Errorf("got:\n%swant:\n%s", got, *want)
			}
		})
	}
}

// chooser points at whichever letter the pad last chose.
const chooser = `
2 |data padding: byte = 1, 2, 3
data a: byte = 'a'
data b: byte = 'b'
var chosen: word
proc main
    st   [chosen], a
    loop
        ld   r1, [PAD1]
        if r1 != 0
            st   [chosen], b
        end
        ld   r1, [chosen]
        ldb  r1, [r1]
        st   [OUT_CHAR], r1
        wait
    end
end
`

func TestTheTwinFollowsARewind(t *testing.T) {
	first, _ := version(chooser, 1)
	second, _ := version(chooser, 2)
	p := start(t, first)
	p.play(2, vm.Pads{})
	p.play(1, vm.Pads{1})
	p.Seek(timeline.FrameStart(2))
	p.Branch()
	p.play(1, vm.Pads{})
	p.reload(second)
	p.play(1, vm.Pads{})
	if got, want := p.output.String(), "aaba-> reloaded\na"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWithoutATwinNothingIsGuessed(t *testing.T) {
	first, _ := version(chooser, 1)
	second, _ := version(chooser, 2)
	p := start(t, first)
	p.play(1, vm.Pads{1})
	p.session.twin = nil
	p.reload(strings.Replace(first, "loop", "loop\nnop", 1))
	p.play(1, vm.Pads{})
	p.reload(second)
	p.play(1, vm.Pads{})
	want := "b-> reloaded\nb-> restarted: data or procs have moved, and it is not known which variables point to them\na"
	if got := p.output.String(); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestATwinThatComesLateCatchesUp(t *testing.T) {
	first, _ := version(chooser, 1)
	second, _ := version(chooser, 2)
	p := start(t, first)
	p.play(1, vm.Pads{})
	build := p.build(second)
	p.session.Build = BuildOf(build.Cartridge)
	next, err := p.session.Resume(p.Timeline)
	if err != nil {
		t.Fatal(err)
	}
	p.Timeline, next.Output = next, &p.output
	p.play(1, vm.Pads{1})
	p.session.SetTwin(build.twin)
	p.reload(first)
	p.play(1, vm.Pads{})
	if got, want := p.output.String(), "ab-> reloaded\nb"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// Without the write, the twin would hold 16 more than the console, as it does for an address.
func TestTheTwinRepeatsADebuggersWrite(t *testing.T) {
	const source = `
2 |data padding: byte = 1, 2, 3
data a: byte = 'a'
var count: word
proc main
    st   [count], 272
    loop
        ld   r1, [a]
2 |     ld   r1, [padding]
        show_word count
        wait
    end
end
`
	first, _ := version(source, 1)
	second, _ := version(source, 2)
	p := start(t, first)
	p.play(1, vm.Pads{})
	p.Step(vm.Pads{})
	p.Write(timeline.Write{Addr: isa.Addr(p.symbol("count")), Data: []byte{0, 1}})
	p.play(1, vm.Pads{})
	p.reload(second)
	p.play(1, vm.Pads{})
	if got, want := p.output.String(), "272 256 -> reloaded\n256 "; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func (p *game) symbol(name string) int64 {
	symbols := p.Machine.Cartridge().Debug.Symbols
	return symbols[slices.IndexFunc(symbols, func(s cart.Symbol) bool { return s.Name == name })].Value
}
