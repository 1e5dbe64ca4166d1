package sound

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"kocka/internal/frontend/studio/service"
	"kocka/internal/frontend/studio/service/servicetest"
	"kocka/internal/toolchain/assets/sound"
	"kocka/internal/toolchain/starter"
	"kocka/test/harness"
	"kocka/vm"
)

// pane calls the service as the page does, with the starter's sound file.
type pane struct {
	servicetest.Page
	text []byte
	sound.File
}

func openPane(t *testing.T) *pane {
	p := &pane{Page: servicetest.Page{T: t, Engine: service.New(nil)}, text: starter.Files("game")[2].Data}
	Register(p.Engine)
	p.File = *servicetest.Call[Reading](p, "sound.read", service.Payload{Bytes: p.text}).File
	return p
}

func (p *pane) render(frames int) Rendering {
	return servicetest.Call[Rendering](p, "sound.render", RenderParams{"song", frames})
}

func (p *pane) renderTrial(frames int) Rendering {
	return servicetest.Call[Rendering](p, "sound.render", RenderParams{"trial", frames})
}

// cartridgeSound returns what a game gives that has the pane's file, and starts with some lines.
func (p *pane) cartridgeSound(start string, frames int) (heard []byte) {
	source := "asset sounds = sound(\"a.ksound\")\nfunc main\n" + start + "\nloop\nend_frame()\nend\nend\n"
	text := servicetest.Call[service.Payload](p, "sound.write", p.File).Bytes
	c := harness.From(fstest.MapFS{"main.kasm": {Data: []byte(source)}, "a.ksound": {Data: text}}).PowerOn(p.T, vm.Boot{})
	for range frames {
		c.Run(1, 0)
		var samples vm.Samples
		c.Sound(&samples)
		heard, _ = binary.Append(heard, binary.LittleEndian, samples[:]) // words always encode
	}
	if isSilent(heard) {
		p.T.Fatal("the cartridge is silent")
	}
	return heard
}

func isSilent(heard []byte) bool { return slices.Max(heard) == 0 }

func TestThePaneSoundsAsTheBuiltCartridge(t *testing.T) {
	p := openPane(t)
	const pastTheLoop = 1100
	p.Send("sound.song", SongParams{Instruments: p.Instruments, Patterns: p.Patterns, Song: p.Songs[0], From: &Place{}})
	if r := p.render(pastTheLoop); !bytes.Equal(r.Bytes, p.cartridgeSound("music_play(sounds.theme)", pastTheLoop)) || *r.Place != (Place{0, 8}) {
		t.Errorf("the song differs, and is at %v", r.Place)
	}
	p.Send("sound.song", SongParams{Instruments: p.Instruments, Patterns: p.Patterns, Song: p.Songs[0], From: &Place{2, 30}})
	if !bytes.Equal(p.render(60).Bytes, p.cartridgeSound("music_play(sounds.theme)\nsong_jump(2, 30)", 60)) {
		t.Error("the song differs from the cursor on")
	}
	for _, effect := range p.Effects {
		p.Send("sound.effect", effect)
		if r := p.renderTrial(30); !bytes.Equal(r.Bytes, p.cartridgeSound("sfx_play(sounds."+effect.Name+")", 30)) || r.Place != nil {
			t.Errorf("%s differs, or has not ended", effect.Name)
		}
	}
}

func TestEditsAndMutesAreHeardAsTheSongPlays(t *testing.T) {
	p := openPane(t)
	p.Send("sound.song", SongParams{Instruments: p.Instruments, Patterns: p.Patterns, Song: p.Songs[0], From: &Place{}})
	heard := p.render(10).Bytes
	p.Patterns[0].Rows[3].Cells[0] = sound.Cell{Note: 90, Instrument: "flute"}
	p.Send("sound.song", SongParams{Instruments: p.Instruments, Patterns: p.Patterns[:1], Song: p.Songs[0]})
	heard = append(heard, p.render(40).Bytes...)
	if !bytes.Equal(heard, p.cartridgeSound("music_play(sounds.theme)", 50)) {
		t.Error("the edited song differs")
	}
	p.Send("sound.song", SongParams{Instruments: p.Instruments, Song: p.Songs[0], Muted: [...]bool{true, true, true, true}})
	p.render(9)
	if r := p.render(40); !isSilent(r.Bytes) || r.Place == nil {
		t.Error("a muted song should go on in silence")
	}
	p.Send("sound.song", SongParams{Instruments: p.Instruments, Song: p.Songs[0]})
	if isSilent(p.render(20).Bytes) {
		t.Error("the voices do not come back")
	}
}

func TestAKeySoundsInItsFirstFrameAsItsNoteWill(t *testing.T) {
	p := openPane(t)
	p.Patterns[0].Rows = []sound.Row{{Cells: [...]sound.Cell{{Note: 69, Instrument: "lead"}, {}, {}, {}}}, {}, {}, {}}
	p.Send("sound.note", NoteParams{p.Instruments[0], 69})
	if !bytes.Equal(p.renderTrial(20).Bytes, p.cartridgeSound("music_play(sounds.theme)", 20)) {
		t.Error("the note differs")
	}
	if p.renderTrial(180).Place != nil {
		t.Error("a note whose key is never let go should end")
	}
}

func TestAnOutlineFollowsTheVolume(t *testing.T) {
	for _, frames := range []int{1, 255} {
		loud := sound.Step{Wave: "square", Note: 119, Frames: frames, Volume: 255}
		silent := sound.Step{Wave: "square", Note: 119, Frames: frames}
		o := servicetest.Call[Outline](openPane(t), "sound.outline", sound.Effect{Steps: []sound.Step{silent, loud, silent, loud}})
		const quarter = outlineColumns / 4
		if slices.Max(o.Highs[:quarter]) != 0 || slices.Max(o.Highs[3*quarter:]) < 4000 || slices.Min(o.Lows[quarter:2*quarter]) > -4000 {
			t.Errorf("steps of %d frames give %v", frames, o)
		}
	}
}

func TestReadingAndWriting(t *testing.T) {
	p := openPane(t)
	if written := servicetest.Call[service.Payload](p, "sound.write", p.File).Bytes; !bytes.Equal(written, p.text) {
		t.Errorf("the starter's file comes back as:\n%s", written)
	}
	if r := servicetest.Call[Reading](p, "sound.template", service.None{}); r.File == nil || len(r.File.Instruments) == 0 {
		t.Errorf("the template: %v", r.Problems)
	}
	if r := servicetest.Call[Reading](p, "sound.read", service.Payload{Bytes: []byte("; new\r\nksound 2\r\n")}); r.File != nil || r.Problems[0].Line != 2 {
		t.Errorf("a newer file gives %v", r)
	}
	p.Instruments = p.Instruments[1:]
	if _, err := servicetest.Try[service.Payload](p, "sound.write", p.File); err == nil || !strings.Contains(err.Error(), "no instrument") {
		t.Errorf("a file without an instrument that it uses gives %v", err)
	}
}
