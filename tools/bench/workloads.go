package main

import (
	"fmt"
	"math"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

const workloads = "tools/bench/workloads/"

// workload is one piece of work in each language.
type workload struct {
	name        string
	kocka       []string
	script, inC []string
}

// allWorkloads compiles the peers in C into a folder.
func allWorkloads(folder string) ([]workload, error) {
	for _, name := range []string{"peers", "pentomino"} {
		if out, err := exec.Command("gcc", "-O2", "-o", filepath.Join(folder, name), workloads+name+".c").CombinedOutput(); err != nil {
			return nil, fmt.Errorf("gcc: %w\n%s", err, out)
		}
	}
	var all []workload
	for _, name := range []string{"sieve", "fib", "sort", "crc"} {
		all = append(all, workload{name, []string{workloads + name + ".kasm"}, []string{workloads + "peers.lua", name}, []string{filepath.Join(folder, "peers"), name}})
	}
	return append(all, workload{
		"pentomino", []string{"pentomino", "--arg", "count 6x10"}, []string{workloads + "pentomino.lua"}, []string{filepath.Join(folder, "pentomino")},
	}), nil
}

func (w workload) onConsole(engine string) runner {
	return headless(kockaPath, slices.Concat(w.kocka, []string{"--engine", engine})...)
}

func (w workload) inLua(program string) runner {
	return runner{work: command{args: append([]string{program}, w.script...)}, start: command{args: []string{program, "-e", ""}}}
}

// measureWorkloads holds translated code to LuaJIT's speed, and the interpreter to Lua's.
func measureWorkloads() error {
	return inTemporaryFolder(func(folder string) error {
		all, err := allWorkloads(folder)
		if err != nil {
			return err
		}
		var toJIT, toLua []float64
		for _, w := range all {
			inC := runner{work: command{args: w.inC}, start: command{args: []string{filepath.Join(folder, "peers"), "nothing"}}}
			times, err := race(7, w.onConsole("auto"), w.inLua("luajit"), inC, w.onConsole("interpreter"), w.inLua("lua5.4"))
			if err != nil {
				return err
			}
			speed := ratio(times[1], times[0])
			toJIT, toLua = append(toJIT, speed), append(toLua, ratio(times[4], times[3]))
			target(speed >= 0.75, w.name, "%v, LuaJIT %v: %.2f× (target: 0.75×); C %v", short(times[0]), short(times[1]), speed, short(times[2]))
			figure(w.name+", interpreted", "%v, Lua 5.4 %v: %.2f×", short(times[3]), short(times[4]), ratio(times[4], times[3]))
		}
		target(geometricMean(toJIT) >= 1.5, "speed beside LuaJIT, geometric mean", "%.2f× (target: 1.5×)", geometricMean(toJIT))
		target(geometricMean(toLua) >= 1, "interpreted, beside Lua 5.4, geometric mean", "%.2f× (target: 1×)", geometricMean(toLua))
		return nil
	})
}

func ratio(a, b time.Duration) float64 { return a.Seconds() / b.Seconds() }

func geometricMean(values []float64) float64 {
	product := 1.0
	for _, value := range values {
		product *= value
	}
	return math.Pow(product, 1/float64(len(values)))
}
