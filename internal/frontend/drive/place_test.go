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

const rocks = `struct Rock
    x:    real
    next: ref Rock
end
var rocks: pool Rock[4], target: ref Rock, debt: slong
const HALF = 0.5
proc main
    st   [target], rocks + sizeof(Rock) + 1
    loop
        wait
    end
end
`

func TestRealsPoolsAndReferences(t *testing.T) {
	const fill = `{"frames":1,"write":{"rocks":[null,{"x":-1.25},null,{"x":0.1},null]}}`
	filled := strings.Replace(fill, ",null]", "]", 1) + "\n"
	for request, want := range map[string]string{
		`{"read":["rocks","target.x","HALF"]}`:                       `{"HALF":0.5,"rocks":[],"target.x":null}`,
		`{"frames":1,"read":["target.x"]}`:                           `{"target.x":0.0}`,
		`{"write":{"debt":-70000},"read":["debt"]}`:                  `{"debt":-70000}`,
		filled + `{"read":["rocks"]}`:                                `[null,{"x":-1.25,"next":0},null,{"x":0.1,"next":0}]`,
		filled + `{"read":["count(rocks)","len(rocks)","target.x"]}`: `{"count(rocks)":2,"len(rocks)":4,"target.x":-1.25}`,
		filled + `{"write":{"rocks":[{}]},"read":["rocks"]}`:         `[{"x":0.0,"next":0}]}`,
		filled + `{"write":{"rocks[3].x":1e2},"read":["rocks[3]"]}`:  `{"x":100.0,"next":0}`,
		fill:                           `rocks has room for 4 records, not 5`,
		`{"write":{"rocks[0].x":4e4}}`: `4e4 does not fit a real`,
		`{"write":{"rocks[0].x":"1"}}`: `is not a number`,
		`{"write":{"debt":0.5}}`:       `is not a whole number`,
		`{"write":{"target.x":1}}`:     `leads through a reference`,
		`{"write":{"count(rocks)":1}}`: `cannot be written`,
		`{"read":["target.y"]}`:        `has no field`,
	} {
		if got := answerText(t, rocks, 0, request); !strings.Contains(got, want) {
			t.Errorf("%s gives %s, not %s", request, got, want)
		}
	}
}
