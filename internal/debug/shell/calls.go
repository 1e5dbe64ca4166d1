package shell

import (
	"fmt"
	"math"

	"kocka/cart"
	"kocka/inspect"
)

func (sh *Shell) backtrace(r request) error {
	calls := sh.Backtrace()
	if r.args != "" && r.args != "full" && r.args != "-full" {
		count, err := sh.number(r.args, "the count", 1, math.MaxInt32)
		if err != nil {
			return err
		}
		calls = calls[:min(len(calls), int(count))]
	}
	for _, call := range calls {
		sh.showCall(call)
		for _, local := range call.Locals() {
			if !local.Local.Param {
				sh.say("      %s = %s", local.Name, local.Brief())
			}
		}
	}
	return nil
}

func (sh *Shell) showCall(call inspect.Scope) {
	if line, found := sh.Debug.LineAt(call.PC); found {
		sh.say("#%-2d %s at %s", call.Level, call.String(), sh.Debug.Where(line.Pos))
	} else {
		sh.say("#%-2d %s: %s", call.Level, call.String(), sh.Disassemble(call.PC))
	}
}

func (sh *Shell) selectCall(r request) error {
	if r.args == "" {
		return sh.selectLevel(sh.Scope().Level)
	}
	level, err := sh.number(r.args, "the number", 0, math.MaxInt32)
	if err != nil {
		return err
	} else if err = sh.selectLevel(int(level)); err != nil {
		return fmt.Errorf("%w; for the console's frame %d, use goto frame %[2]d", err, level)
	}
	return nil
}

func selectBy(sign int) func(*Shell, request) error {
	return func(sh *Shell, r request) error {
		count, err := sh.number(r.args, "the count", 1, math.MaxInt32)
		if err != nil {
			return err
		}
		return sh.selectLevel(sh.Scope().Level + sign*int(count))
	}
}

func (sh *Shell) selectLevel(level int) error {
	if err := sh.Select(level); err != nil {
		return err
	}
	sh.Focus.Line, sh.listed = cart.Pos{}, cart.Pos{}
	sh.showCall(sh.Scope())
	if !sh.Panes && sh.Debug != nil {
		sh.showStatement(sh.Scope().PC)
	}
	return nil
}
