package funcs

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"kocka/inspect"
	"kocka/test/harness"
	"kocka/vm"
	"kocka/vm/isa"
)

// poolModel is a pool of records that each hold a number.
type poolModel struct {
	live    []bool
	numbers []int
	made    int
	printed strings.Builder
}

func (m *poolModel) add() {
	m.made++
	if i := slices.Index(m.live, false); i >= 0 {
		m.live[i], m.numbers[i] = true, m.made
	}
}

func (m *poolModel) count() (n int) {
	for _, live := range m.live {
		if live {
			n++
		}
	}
	return n
}

// poolStatements returns some lines for a pool p, and what they do.
func poolStatements(random *rand.Rand, depth int) (string, func(m *poolModel)) {
	var source strings.Builder
	var actions []func(*poolModel)
	emit := func(lines string, action func(*poolModel)) {
		source.WriteString(lines + "\n")
		actions = append(actions, action)
	}
	for range 2 + random.IntN(5) {
		switch choice := random.IntN(20); {
		case choice == 0:
			emit("clear(p)", func(m *poolModel) { clear(m.live) })
		case choice < 10 || depth == 2:
			emit("add_item(p)", func(m *poolModel) { m.add() })
		default:
			body, act := poolStatements(random, depth+1)
			freed, stop := 1+random.IntN(3), 2+random.IntN(9)
			const loop = `for t in p
				print(f"{t.n} of {count(p)}")
				break if t.n %% %d == 0
				if t.n %% %d == 0
					free(p, t)
				end
				%send`
			emit(fmt.Sprintf(loop, stop, freed, body), func(m *poolModel) {
				for t := range m.live {
					if !m.live[t] {
						continue
					}
					fmt.Fprintf(&m.printed, "%d of %d\n", m.numbers[t], m.count())
					if m.numbers[t]%stop == 0 {
						break
					}
					m.live[t] = m.numbers[t]%freed != 0
					act(m)
				}
			})
		}
	}
	return source.String(), func(m *poolModel) {
		for _, action := range actions {
			action(m)
		}
	}
}

const poolProgram = `struct Item
	filler: byte[%d]
	n: word
end
var items: pool Item[%d]
var made: word
func add_item(p: pool Item[%[2]d])
	local t = new(p)
	made += 1
	if t
		t.n += made ; a new record is zeroed
	end
end
func main
	%s
	%s
end
`

func TestPoolsGiveWhatTheModelGives(t *testing.T) {
	t.Parallel()
	visits := 0
	for seed := range uint64(harness.Effort(100, 3000)) {
		random := rand.New(rand.NewPCG(seed, 16))
		size := 1 + random.IntN(9)
		body, act := poolStatements(random, 0)
		// The pool is at a known address, or behind a reference.
		named := [...]string{"const p = items", "local p = items"}[seed%2]
		source := fmt.Sprintf(poolProgram, 1+random.IntN(6), size, named, body)
		model := poolModel{live: make([]bool, size), numbers: make([]int, size)}
		act(&model)
		console := harness.Start(t, harness.Source(source).Cartridge(t), vm.Boot{Clock: isa.MaxClock})
		console.RunFrame(vm.Pads{})
		if fault := console.Fault(); fault != nil {
			t.Fatal(source, inspect.FaultReport(console.Cartridge(), fault))
		}
		if got, want := console.Printed.String(), model.printed.String(); got != want {
			t.Fatalf("%s\nprints:\n%s\nwant:\n%s", source, got, want)
		}
		visits += strings.Count(model.printed.String(), "\n")
	}
	if visits == 0 {
		t.Error("no loop visited a record")
	}
}
