package studio

import (
	"fmt"
	"strings"
	"testing"

	"kocka/cart"
	"kocka/internal/toolchain/assets/sound"
	"kocka/test/browser"
	"kocka/test/harness"
	"kocka/vm"
	"kocka/vm/isa"
)

const soundFile = "sounds.ksound"

// soundEar notes the pitch of each frame of sound that the page plays, as a MIDI number. A test's Firefox
// has no sound device, so there it listens to what the pane's worker hands to the page.
const soundEar = `{
  globalThis.heard = [];
  const listen = (level) => {
    const rises = Array.from({ length: 600 }, (_, i) => i + 100).filter((i) => level(i - 1) < 0 && level(i) >= 0);
    if (rises.length > 1) heard.push(Math.round(69 + 12 * Math.log2(48000 * (rises.length - 1) / (rises.at(-1) - rises[0]) / 440)));
  };
  if (navigator.userAgent.includes("Firefox")) {
    globalThis.Worker = class extends Worker {
      constructor(address, options) {
        super(address, options);
        this.addEventListener("message", ({ data }) => {
          const samples = new Int16Array(options.name === "sound" && data.bytes ? data.bytes.slice().buffer : 0);
          for (let at = 0; at < samples.length; at += 1600) listen((i) => samples[at + 2 * i]);
        });
      }
    };
  } else {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (time) {
      const samples = this.buffer.getChannelData(0);
      listen((i) => samples[i]);
      start.call(this, time);
    };
  }
}`

// soundHear does something, and waits until it has played these notes one after another.
func (s *studio) soundHear(do func(), notes ...int) {
	s.Helper()
	s.Do("heard.length = 0")
	do()
	s.Await(`(" " + heard.filter((note, i) => note !== heard[i - 1]).join(" ") + " ").includes(%q)`, " "+strings.Trim(fmt.Sprint(notes), "[]")+" ")
}

// soundAwait waits until the sound file on the disk is described as wanted.
func (s *studio) soundAwait(want string, describe func(*sound.File) any) {
	s.Helper()
	s.Until(func() error {
		file, mistakes := sound.Parse(string(s.readFile(soundFile)))
		if file == nil {
			s.Fatalf("the file has mistakes: %v", mistakes)
		}
		if got := fmt.Sprint(describe(file)); got != want {
			return fmt.Errorf("the file has %q, want %q", got, want)
		}
		return nil
	})
}

// soundAwaitVoice waits for a voice of the last pattern, given as the cells that are not empty, each after its row.
func (s *studio) soundAwaitVoice(voice int, want string) {
	s.Helper()
	s.soundAwait(want, func(f *sound.File) any {
		var cells []string
		for i, row := range f.Patterns[len(f.Patterns)-1].Rows {
			if cell := row.Cells[voice]; cell != (sound.Cell{}) {
				cells = append(cells, fmt.Sprint(i, " ", strings.Join(strings.Fields(cell.String()), " ")))
			}
		}
		return strings.Join(cells, ", ")
	})
}

func soundSpot(row, voice, field int) string {
	return fmt.Sprintf(`[data-spot="%d %d %d"]`, row, voice, field)
}

func TestSound(t *testing.T) {
	inBrowsers(t, func(b *browser.Tab) {
		b.Prepare(soundEar)
		s := openStudio(b, files{"main.kasm": "func main\n    loop\n        end_frame()\n    end\nend\ninclude \"frame.kasm\"\n"})
		s.showPane("Sound")
		soundWriteATune(s)
		soundPlayItInTheGame(s)
		soundDrawAnEffect(s)
		soundRenameAndDelete(s)
		soundLeaveDuringAnEdit(s)
	})
}

// An edit is in neither the file nor a draft until a worker has written it.
func soundLeaveDuringAnEdit(s *studio) {
	const asksFirst = `!dispatchEvent(new Event("beforeunload", { cancelable: true }))`
	s.storeAwaitState("saved")
	s.Await("!" + asksFirst)
	s.Do(`const { postMessage } = Worker.prototype;
		Worker.prototype.postMessage = function (message) {
			const send = () => postMessage.call(this, message);
			message.method === "sound.write" ? (globalThis.release = send) : send();
		}`)
	s.Click(soundSpot(1, 0, 0))
	s.Press("N")
	s.storeAwaitState("saving")
	s.Await("globalThis.release && " + asksFirst)
	theirs := strings.Replace(string(s.readFile(soundFile)), "tempo 225", "tempo 200", 1)
	s.awaitReload(func() { s.writeFile(soundFile, theirs) })
	s.Do("release()")
	s.AwaitText("Your last edit was not made")
	s.storeAwaitState("saved")
	s.storeExpectFile(soundFile, theirs)
}

func soundWriteATune(s *studio) {
	s.Click("text=New sound file")
	s.Click("dialog >> text=Create")
	s.awaitFileText("main.kasm", `asset sounds = sound("sounds.ksound")`)

	// Keys of both rows, the piano, another octave, and the end of a note.
	s.Click(soundSpot(0, 0, 0))
	s.soundHear(func() { s.Press("N") }, 69)
	s.Press("Q")
	s.Click(".sound-keys >> label=E5")
	s.Press("]", "B", "[", "A")
	s.soundAwaitVoice(0, "0 A4 lead, 2 C5 lead, 4 E5 lead, 6 G5 lead, 8 off")
	s.Await(`find(%q).textContent === "G5"`, soundSpot(6, 0, 0))
	s.Await(`findAll(".sound-grid .cursor").map((field) => field.dataset.spot).join() === "10 0 0"`)

	// A volume, an instrument, rows that move, and undo with an entry right behind it.
	s.Press("Home", "ArrowRight", "ArrowRight", "5", "ArrowLeft", "3", "Insert", "Insert", "Shift+Backspace", "Alt+ArrowUp")
	s.soundAwaitVoice(0, "0 A4 lead 5, 2 C5 bell, 5 E5 lead, 7 G5 lead, 9 off")
	s.Press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Ctrl+Z", "ArrowUp", "ArrowUp", "1")
	const tune = "0 A4 lead 5, 2 C5 lead, 4 E5 lead, 6 G5 lead, 8 off"
	s.soundAwaitVoice(0, tune)

	// A selection by the mouse is copied, and one by the keys is transposed and cut.
	s.Drag(browser.Left, s.Target(soundSpot(0, 0, 0)), s.Target(soundSpot(2, 0, 1)))
	s.Await(`findAll(".sound-cell.selected").length === 3`)
	s.Press("Ctrl+C", "Escape", "Tab", "Ctrl+V", "Shift+ArrowDown", "Shift+ArrowDown", "Alt+Shift+ArrowDown")
	s.soundAwaitVoice(1, "2 A3 lead 5, 4 C4 lead")
	s.Click("label=Edit")
	s.Click("label=Cut")
	s.soundAwaitVoice(1, "")

	s.Fill("label=Rows", "12")
	s.Press("Enter")
	s.Fill("label=Tempo", "225")
	s.Press("Enter")
	s.Click("label=Solo voice 0")
	s.soundHear(func() { s.Press("Space") }, 69, 72, 76, 79, 69)
	s.AwaitShown(".sound-playhead")
	s.Photograph("tracker")
	s.Click(soundSpot(4, 0, 0))
	s.soundHear(func() { s.Press("W") }, 69, 72, 74, 79)
	s.Press("Space")
	s.AwaitGone(".sound-playhead")

	s.Click("label=Add a copy of this pattern")
	s.Click("label=Loop from here")
	s.Click("label=Triangle")
	envelope := s.BoxOf("label=Envelope")
	s.Drag(browser.Left, envelope.At(0.005, 0.5), envelope.At(0.005, -0.05))
	s.soundAwait("225 [part1 part2] 1 12 triangle 255", func(f *sound.File) any {
		var order []string
		for _, play := range f.Songs[0].Order {
			order = append(order, play.Pattern)
		}
		return fmt.Sprintf("%d %v %d %d %s %d", f.Songs[0].Tempo, order, f.Songs[0].Loop, len(f.Patterns[0].Rows), f.Instruments[0].Wave, f.Instruments[0].Volume)
	})
}

func soundPlayItInTheGame(s *studio) {
	s.Click("text=Play when the game starts")
	s.awaitFileText("main.kasm", "music_play(sounds.theme)")
	s.awaitNumber("_song_player.position", 1)

	built, err := cart.Decode(s.build())
	s.Check(err)
	console := harness.Start(s.TB, built, vm.Boot{})
	for row, want := range []int{69, 72, 74, 79} {
		for range 8 { // two rows, at this tempo
			console.Run(1, 0)
			if int(console.Word(isa.VoicePitch)) != want<<8 {
				s.Errorf("row %d of the built game has pitch %d, want note %d", 2*row, console.Word(isa.VoicePitch), want)
			}
		}
	}

	// The running game takes an edit without starting again.
	frame := browser.Evaluate[int](s.Tab, "kocka.game.frame()")
	s.Click(soundSpot(6, 0, 0))
	s.awaitReload(func() { s.Press("I") })
	if position := s.number("_song_player.position"); position != 1 || browser.Evaluate[int](s.Tab, "kocka.game.frame()") < frame {
		s.Errorf("the song has gone back to place %d", position)
	}
	s.awaitNumber("_music_tracks[0].pitch", 84<<8)
}

func soundDrawAnEffect(s *studio) {
	s.Click("label=New effect")
	s.Fill("dialog >> label=Name", "zap")
	s.Press("Enter")
	s.AwaitText("sfx_play(sounds.zap)")
	s.soundHear(func() { s.Click("text=Coin") }, 81, 88)
	s.Click("text=Blip")
	s.Fill("label=Frames each", "8")
	s.Press("Enter")
	steps := func(f *sound.File) any {
		var all []string
		for _, effect := range f.Effects {
			for _, step := range effect.Steps {
				all = append(all, fmt.Sprint(step.Note, ":", step.Volume))
			}
		}
		return all
	}
	s.soundAwait("[A5:140 A5:132 A5:109 A5:70]", steps)

	// One quick stroke passes over all four steps, and is undone as a whole.
	pitch, volume := s.BoxOf("label=Pitch curve"), s.BoxOf("label=Volume curve")
	heightOf := func(note float64) float64 { return 1 - (note-11.5)/108 }
	s.soundHear(func() { s.Drag(browser.Left, pitch.At(0.1, heightOf(72)), pitch.At(0.9, heightOf(90))) }, 72, 78, 84, 90)
	s.Drag(browser.Left, volume.At(0.6, 0.5), volume.At(0.6, -0.03))
	const drawn = "[C5:140 F#5:132 C6:255 F#6:70]"
	s.soundAwait(drawn, steps)
	s.Await(`find("label=Waveform").querySelector("polyline").getBBox().height > 8000`)
	s.Photograph("effect")
	s.Click("text=Vary")
	s.awaitFile(soundFile, func(data []byte) bool { return !strings.Contains(string(data), "C5    8 140") })
	s.Press("Ctrl+Z")
	s.soundAwait(drawn, steps)
	s.Press("Ctrl+Z", "Ctrl+Z")
	s.soundAwait("[A5:140 A5:132 A5:109 A5:70]", steps)
}

func soundRenameAndDelete(s *studio) {
	// A mistake from another editor is shown, and its comments outlast the pane's edits.
	s.AwaitText("Saved")
	text := string(s.readFile(soundFile))
	s.writeFile(soundFile, strings.Replace(text, "ksound 1", "ksound 2", 1))
	s.AwaitText("Line 1: this sound file has version 2")
	s.writeFile(soundFile, strings.Replace(text, "song theme", "; My first song.\nsong theme", 1))

	s.DoubleClick("label=Songs >> text=theme")
	s.Fill("dialog >> label=Name", "title")
	s.Press("Enter")
	s.awaitFileText(soundFile, "; My first song.\nsong title\n")
	s.awaitFileText("main.kasm", "music_play(sounds.title)")
	s.build()
	s.Click("label=Undo")
	s.awaitFileText("main.kasm", "music_play(sounds.theme)")
	s.awaitFileText(soundFile, "song theme\n")

	s.RightClick("label=Songs >> text=theme")
	s.Click("label=Delete the song")
	s.AwaitText("The code uses it (main.kasm, line ")
	s.Click("dialog >> text=Cancel")
	s.RightClick("label=Effects >> text=zap")
	s.Click("label=Delete the effect")
	s.soundAwait("1 0", func(f *sound.File) any { return fmt.Sprint(len(f.Songs), len(f.Effects)) })
	s.build()
}
