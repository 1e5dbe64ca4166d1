package drive

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"kocka/asm"
	"kocka/internal/runner"
	"kocka/timeline"
	"kocka/vm"
)

const chatterbox = `
struct Pair
    a: byte
    b: long[2]
end
var pairs: Pair[3]
proc main
    loop
        st   [OUT_NUM], 65535
    end
end
`

func serve(t testing.TB, clock int, input string) (answers []answer) {
	t.Helper()
	for line := range strings.Lines(answerText(t, chatterbox, clock, input)) {
		var a answer
		if err := json.Unmarshal([]byte(line), &a); err != nil {
			t.Fatalf("%.100q: %v", line, err)
		}
		answers = append(answers, a)
	}
	return answers
}

func answerText(t testing.TB, source string, clock int, input string) string {
	t.Helper()
	c, problems := asm.Assemble(fstest.MapFS{"main.kasm": {Data: []byte(source)}}, "main.kasm", asm.Options{})
	if c == nil {
		t.Fatal(problems)
	}
	game, err := runner.PowerOn(&timeline.Recording{Cartridge: c, Boot: vm.Boot{Clock: clock}}, runner.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := New(game).Serve(strings.NewReader(input), &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestOutputComesInWholeHarmlessCharacters(t *testing.T) {
	const byteAFrame = `
const TEXT = "ž\u009b\u202e\x7f\xc5"
proc main
    repeat len(TEXT), i
        stb  [OUT_CHAR], TEXT[i]
        wait
    end
end`
	got := answerText(t, byteAFrame, 0, `{"frames":1,"save":1}
{"frames":1,"screenshot":"no/such/folder.png"}
{"frames":1}
{"load":1,"frames":8}
{"frames":1}`)
	lines := strings.Split(got, "\n")
	for i, want := range map[int]string{
		0: `{"frame":1}`,
		2: `{"frame":2,"output":"ž"}`,
		3: `{"frame":9,"output":"ž\u009b\u202e\u007f"}`,
		4: `{"frame":9,"output":"\ufffd","halted":0}`,
	} {
		if lines[i] != want {
			t.Errorf("answer %d is %q, want %q", i, lines[i], want)
		}
	}
}

func TestWholeNumbersAsProgramsWriteThem(t *testing.T) {
	for request, valid := range map[string]bool{
		`{"frames":2.0,"pads":[16.0,0],"write":{"pairs[0].a":-1.0},"save":1e3}`: true,
		`{"frames":2.5}`:    false,
		`{"save":1e300}`:    false,
		`{"pads":[null]}`:   false,
		`{"pads":[65536]}`:  false,
		`{"pads":[0,"16"]}`: false,
	} {
		if a := serve(t, 60, request)[0]; (a.Error == "") != valid || (a.Frame == 2) != valid {
			t.Errorf("%s: got %+v", request, a)
		}
	}
}

func TestLinesAsProgramsWriteThem(t *testing.T) {
	const request = `{"frames":1}`
	padded := func(size int) string { return request + strings.Repeat(" ", size-len(request)) }
	answers := serve(t, 60, "\uFEFF"+request+"\r\n"+padded(maxLine)+"\r\n"+padded(maxLine+1)+"\n"+padded(3*maxLine)+"\n"+request)
	var got []string
	for _, a := range answers {
		got = append(got, fmt.Sprint(a.Frame, strings.Contains(a.Error, "1 MiB")))
	}
	if want := "1 false,2 false,2 true,2 true,3 false"; strings.Join(got, ",") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestTheLimitOnSavedStates(t *testing.T) {
	var input strings.Builder
	for id := range maxStates + 1 {
		fmt.Fprintf(&input, "{\"frames\":1,\"save\":%d}\n", id)
	}
	answers := serve(t, 60, input.String()+`{"load":9,"save":0}`)
	if over, again := answers[maxStates], answers[maxStates+1]; !strings.Contains(over.Error, "4096") || over.Frame != maxStates || again.Frame != 10 {
		t.Errorf("got %+v, then %+v", over, again)
	}
}

func TestAFloodOfOutputIsCounted(t *testing.T) {
	a := serve(t, 0, `{"frames":10}`)[0]
	if len(a.Output) != maxOutput || a.OutputDropped != 5_000_000-maxOutput {
		t.Errorf("kept %d bytes and dropped %d", len(a.Output), a.OutputDropped)
	}
}

func FuzzRequest(f *testing.F) {
	f.Add(`{"write":{"pairs":[{"b":[1,-1]}],"pairs[2].b[1].hi":3},"pads":[1,2],"frames":2,"read":["pairs[1].b"],"save":1}`)
	f.Fuzz(func(t *testing.T, line string) {
		var keys map[string]json.RawMessage
		_ = json.Unmarshal([]byte(strings.TrimPrefix(line, "\uFEFF")), &keys)
		if strings.Contains(line, "\n") || keys["screenshot"] != nil {
			t.Skip("more than one request, or one that writes a file")
		}
		const look = "{\"read\":[\"pairs\"]}\n"
		answers := serve(t, 60, look+line+"\n"+look)
		if len(answers) != 3 {
			t.Fatalf("got %d answers", len(answers))
		}
		before, after := answers[0], answers[2]
		if answers[1].Error != "" && (after.Frame != 0 || string(after.Values["pairs"]) != string(before.Values["pairs"])) {
			t.Errorf("a bad request changed the console: %+v", after)
		}
	})
}
