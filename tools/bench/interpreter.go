package main

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

const workloads = "tools/bench/workloads/"

// measureInterpreter times whole processes, so Kocka's figure includes assembling.
func measureInterpreter() error {
	dir, err := os.MkdirTemp("", "kocka-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	native := filepath.Join(dir, "peers")
	if out, err := exec.Command("gcc", "-O2", "-o", native, workloads+"peers.c").CombinedOutput(); err != nil {
		return fmt.Errorf("gcc: %w\n%s", err, out)
	}
	names, product := []string{"sieve", "fib", "sort", "crc"}, 1.0
	for _, name := range names {
		times, err := race(
			[]string{kockaPath, "run", "--headless", workloads + name + ".kasm"},
			[]string{"lua5.4", workloads + "peers.lua", name},
			[]string{"luajit", workloads + "peers.lua", name},
			[]string{native, name},
		)
		if err != nil {
			return err
		}
		ratio := times[1].Seconds() / times[0].Seconds()
		product *= ratio
		figure(name, "Kocka %v, Lua 5.4 %v (%.2f×), LuaJIT %v, C %v", short(times[0]), short(times[1]), ratio, short(times[2]), short(times[3]))
	}
	mean := math.Pow(product, 1/float64(len(names)))
	target(mean >= 1.25, "speed beside Lua 5.4, geometric mean", "%.2f× (target: 1.25×)", mean)
	return nil
}

// race runs commands in turn, several times, and returns the fastest time of
// each. They must all print the same.
func race(commands ...[]string) ([]time.Duration, error) {
	times := make([]time.Duration, len(commands))
	var want []byte
	for round := range 5 {
		for i, command := range commands {
			start := time.Now()
			out, err := exec.Command(command[0], command[1:]...).Output()
			if took := time.Since(start); round == 0 || took < times[i] {
				times[i] = took
			}
			if want == nil {
				want = out
			}
			if err != nil {
				return nil, fmt.Errorf("%v: %w", command, err)
			} else if string(out) != string(want) {
				return nil, fmt.Errorf("%v printed %q, and %v printed %q", command, out, commands[0], want)
			}
		}
	}
	return times, nil
}

// measurePentomino counts the solutions of 6×10 on the console, and by the same method in Lua.
func measurePentomino() error {
	times, err := race(
		[]string{kockaPath, "run", "--headless", "--arg", "count 6x10", "pentomino"},
		[]string{"lua5.4", workloads + "pentomino.lua"},
	)
	if err != nil {
		return err
	}
	figure("the 2,339 solutions of 6×10", "Kocka %v, Lua 5.4 %v (%.2f×)", short(times[0]), short(times[1]), times[1].Seconds()/times[0].Seconds())
	return nil
}
