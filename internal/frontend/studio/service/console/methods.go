package console

import (
	"cmp"
	"context"
	"errors"

	"kocka/cart"
	"kocka/internal/debug/debugger"
	"kocka/internal/frontend/player/controls"
	"kocka/internal/frontend/studio/service"
	"kocka/internal/runner/savefile"
	"kocka/vm"
)

// mostFrames is the most that one call plays.
const mostFrames = 60

// Cartridge is a .k16 file, with the number of its build.
type Cartridge struct {
	service.Payload
	Build int `json:"build"`
}

type playParams struct {
	Frames int `json:"frames"`
}

type restartParams struct {
	ClearSave bool `json:"clearSave"`
}

type expression struct {
	Expression string `json:"expression"`
}

// Value is what an expression comes to.
type Value struct {
	Text   string  `json:"text"`
	Number float64 `json:"number"`
}

// Register adds the console's methods. page/game/protocol.ts has their types.
func Register(e *service.Engine) *Console {
	c := newConsole(e)
	c.registerBuilds()
	c.registerOrders()
	c.registerControls()
	service.Handle(e, "console.setBreakpoints", func(ctx context.Context, p Breakpoints) (service.None, error) {
		return service.None{}, c.hand(ctx, c.jobs, func() error {
			c.setBreakpoints(p.Breakpoints)
			return nil
		})
	})
	service.Handle(e, "console.value", func(ctx context.Context, p expression) (value Value, err error) {
		err = c.Look(ctx, func(s *debugger.Session) error {
			v, err := s.Scope().Evaluate(p.Expression)
			if err == nil {
				value = Value{v.String(), v.Float()}
			}
			return err
		})
		return value, err
	})
	return c
}

func (c *Console) registerBuilds() {
	service.Handle(c.engine, "console.load", func(ctx context.Context, p Cartridge) (loaded Loaded, err error) {
		cartridge, err := cart.Decode(p.Bytes)
		if err != nil {
			return loaded, err
		} else if cartridge.Debug == nil {
			return loaded, errors.New("the cartridge is stripped of its lines and names")
		}
		c.orders.Add(1)
		err = c.hand(ctx, c.jobs, func() (err error) {
			loaded, err = c.load(build{number: p.Build, cartridge: cartridge})
			return err
		})
		return loaded, err
	})
	service.Handle(c.engine, "console.loadTwin", func(ctx context.Context, p Cartridge) (service.None, error) {
		twin, err := cart.Decode(p.Bytes)
		if err != nil {
			return service.None{}, err
		}
		return service.None{}, c.loadTwin(ctx, p.Build, twin)
	})
	// The save comes before the first build.
	service.Handle(c.engine, "console.loadSave", func(ctx context.Context, p service.Payload) (service.None, error) {
		return service.None{}, c.hand(ctx, c.jobs, func() (err error) {
			c.save.Save, err = savefile.Decode(p.Bytes)
			return err
		})
	})
}

func (c *Console) registerOrders() {
	for name, order := range map[string]func(){"console.run": c.run, "console.pause": c.pause, "console.stepFrame": c.stepFrame} {
		service.Handle(c.engine, name, func(ctx context.Context, _ service.None) (service.None, error) {
			return service.None{}, c.order(ctx, func(*debugger.Session) error {
				order()
				return nil
			})
		})
	}
	service.Handle(c.engine, "console.play", func(_ context.Context, p playParams) (service.None, error) {
		c.play(max(0, min(p.Frames, mostFrames)))
		return service.None{}, nil
	})
	service.Handle(c.engine, "console.restart", func(ctx context.Context, p restartParams) (service.None, error) {
		return service.None{}, c.order(ctx, func(*debugger.Session) error {
			if c.test != nil && !p.ClearSave {
				return c.debugTest(c.test.TestName)
			}
			return c.restart(p.ClearSave)
		})
	})
	// A library's tests can be debugged although there is no game.
	service.Handle(c.engine, "console.debugTest", func(ctx context.Context, name TestName) (service.None, error) {
		c.orders.Add(1)
		return service.None{}, c.hand(ctx, c.jobs, func() error {
			c.byEdit = false
			return c.debugTest(name)
		})
	})
	service.Handle(c.engine, "console.leaveTest", func(ctx context.Context, _ service.None) (loaded Loaded, err error) {
		err = c.order(ctx, func(*debugger.Session) (err error) {
			loaded, err = c.leaveTest()
			return err
		})
		return loaded, err
	})
}

// Control is a key, or else an input of a gamepad.
type Control struct {
	// Code is a KeyboardEvent.code, and Typed what the key types, if that is known.
	Code    string            `json:"code"`
	Typed   string            `json:"typed"`
	Input   controls.PadInput `json:"input"`
	PadName string            `json:"padName"`
}

// Label is what the user sees on a control, and what a prompt shows for it.
type Label struct {
	Label  string `json:"label"`
	Prompt string `json:"prompt"`
}

func labelOf(c Control) Label {
	switch key := controls.KeyWithCode(c.Code); {
	case key != 0:
		return Label{key.Label(c.Typed), key.Prompt(c.Typed)}
	case c.Code == "" && c.Input < controls.NumPadInputs:
		label := c.Input.Label(controls.PadStyleOf(c.PadName))
		return Label{label, label}
	}
	return Label{c.Code, c.Code}
}

type promptsParams struct {
	// Labels has "" for a button that nothing works.
	Labels vm.Labels `json:"labels"`
}

func (c *Console) registerControls() {
	service.Handle(c.engine, "console.bindings", func(context.Context, service.None) (controls.BrowserBindings, error) {
		return controls.ForBrowser(), nil
	})
	service.Handle(c.engine, "console.label", func(_ context.Context, control Control) (Label, error) { return labelOf(control), nil })
	service.Handle(c.engine, "console.setInput", func(_ context.Context, in Input) (service.None, error) {
		c.input.set(in)
		return service.None{}, nil
	})
	service.Handle(c.engine, "console.setPrompts", func(ctx context.Context, p promptsParams) (service.None, error) {
		for player := range p.Labels {
			for bit, label := range p.Labels[player] {
				p.Labels[player][bit] = cmp.Or(label, controls.Unbound)
			}
		}
		return service.None{}, c.hand(ctx, c.looks, func() error {
			c.prompts = vm.NewPrompts(p.Labels)
			if s := c.session(); s != nil && c.motion == nil {
				c.show(s.Machine, nil)
			}
			return nil
		})
	})
}
