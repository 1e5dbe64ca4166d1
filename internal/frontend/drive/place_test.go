package drive

import (
	"fmt"
	"strings"
	"testing"

	"kocka/vm/isa"
)

func TestNames(t *testing.T) {
	for request, want := range map[string]string{
		`{"read":["BTN_A","MAP_FRONT","PAD1"]}`:                                       `"values":{"BTN_A":16,"MAP_FRONT":` + fmt.Sprint(int(isa.MapFront)) + `,"PAD1":0}`,
		`{"write":{"pairs[1]":{"b":[65536]}},"read":["pairs[1]","pairs[1].b[0].hi"]}`: `"values":{"pairs[1]":{"a":0,"b":[65536,0]},"pairs[1].b[0].hi":1}`,
		`{"read":["r1"]}`:               `there is no variable \"r1\"`,
		`{"read":["pairs[PAD1]"]}`:      `is not a name such as balls[2].y`,
		`{"write":{"BTN_A":1}}`:         `BTN_A is constant, and cannot be written`,
		`{"write":{"FRAME":1}}`:         `FRAME is constant, and cannot be written`,
		`{"write":{"VOICE_TRIGGER":1}}`: `VOICE_TRIGGER keeps no value that could be set`,
	} {
		if got := answerText(t, chatterbox, 60, request); !strings.Contains(got, want) {
			t.Errorf("%s gives %s, not %s", request, got, want)
		}
	}
}
