package tests

import (
	"strings"
	"testing"

	"kocka/internal/frontend/studio/service"
)

const source = `include "sign.kasm"
var small: byte[2]
test func "passes"
    print("hello")
    expect sign(5) == 1
end
test func "misses"
    expect sign(1) == 2
end
test func "faults in the compiler's code"
    small[0] = 1.5 / real(small[1]) > 0
end
`

const signSource = `func sign(n) -> sword
    if n < 0
        return -1
    end
    return 1
end
`

func TestRun(t *testing.T) {
	for _, c := range []struct {
		main, params string
		results      int
		want         []string
	}{
		{source, `{}`, 3, []string{
			`{"name":"passes","warnings":[],"output":"hello\n"`,
			`"place":{"path":"main.kasm","line":8},"problem":"expect failed","details":["sign(1) is 1 (sword), but should be == 2`,
			`"place":{"path":"main.kasm","line":11},"problem":"fault: `,
			`{"path":"sign.kasm","reached":[2,5],"missed":[3`,
		}},
		{source, `{"names":["misses"]}`, 1, []string{`tests.started {"name":"misses"}`}},
		{source, `{"names":["absent"]}`, 0, []string{`has no test "absent"`}},
		{"const A = B", `{}`, 0, []string{"main.kasm:1:11: B is not defined"}},
	} {
		var log strings.Builder
		e := service.New(func(event string, m service.Message) { log.WriteString(event + " " + string(m.JSON) + "\n") })
		Register(e)
		e.Files.Put("main.kasm", []byte(c.main))
		e.Files.Put("sign.kasm", []byte(signSource))
		coverage, err := e.Call(t.Context(), "tests.run", service.Message{JSON: []byte(c.params)})
		log.Write(coverage.JSON)
		if err != nil {
			log.WriteString(err.Error())
		}
		if got := strings.Count(log.String(), "tests.result"); got != c.results {
			t.Errorf("%s gives %d results, want %d", c.params, got, c.results)
		}
		for _, want := range c.want {
			if !strings.Contains(log.String(), want) {
				t.Errorf("%s does not give %s, but:\n%s", c.params, want, &log)
			}
		}
	}
}
