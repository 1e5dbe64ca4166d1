package console

import (
	"fmt"
	"slices"

	"kocka/asm"
	"kocka/internal/debug/debugger"
	"kocka/timeline"
	"kocka/vm"
)

// TestName names a test block.
type TestName struct {
	Name string `json:"name"`
}

// debuggedTest is a test that has taken the game's place.
type debuggedTest struct {
	*debugger.Session
	TestName
	translated bool
	// gameWasPlaying says what the game goes back to.
	gameWasPlaying bool
}

// debugTest builds the project with its tests, and runs one to its end or to a breakpoint.
func (c *Console) debugTest(name TestName) error {
	program, err := c.engine.BuildTests()
	if err != nil {
		return fmt.Errorf("the tests do not build: %w", err)
	}
	i := slices.IndexFunc(program.Tests, func(test asm.Test) bool { return test.Name == name.Name })
	if i < 0 {
		return fmt.Errorf("there is no test %.80q", name.Name)
	}
	t, err := timeline.New(program.Cartridge, vm.Boot{})
	if err != nil {
		return err
	}
	test := &debuggedTest{Session: debugger.NewTest(t, program, program.Tests[i]), TestName: name, gameWasPlaying: c.playing}
	if c.test != nil {
		test.gameWasPlaying = c.test.gameWasPlaying
	}
	c.test = test
	c.takeOver()
	c.run()
	return nil
}

// leaveTest goes back to the game, where it was.
func (c *Console) leaveTest() (Loaded, error) {
	switch {
	case c.test == nil:
		return Loaded{}, nil
	case c.game == nil:
		return Loaded{}, c.restart(false)
	}
	c.playing, c.test = c.test.gameWasPlaying, nil
	if c.game.Cartridge != c.latest.cartridge {
		return c.reload(c.playing)
	}
	c.takeOver()
	if c.playing && !c.game.Machine.Ended() {
		c.run()
	} else {
		c.stopped(c.game.Stop())
	}
	return Loaded{}, nil
}
