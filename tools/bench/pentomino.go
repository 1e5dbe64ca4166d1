package main

func init() { sections["pentomino"] = measurePentomino }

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
