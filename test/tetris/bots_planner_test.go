package tetris

import (
	"errors"
	"fmt"
	"slices"

	"kocka/inspect"
	"kocka/vm"
	"kocka/vm/isa"
)

// sight is what a player sees when a piece has appeared, except for the board.
type sight struct {
	falling, hold piece
	// coming holds the pieces behind it, to the end of the bag.
	coming []piece
}

// decision is what the cartridge's choose_move returns.
type decision struct {
	move uint16
	swap bool
}

// carried is all that the planner may remember from one bag to the next.
type carried struct{ bag, placed, stateOffset int }

// planner runs the cartridge's choose_move by itself, under a watch that lets it
// read nothing of the game but a [sight], and write nothing.
type planner struct {
	*Console
	chooseMove           isa.CodeAddr
	player, queue        isa.Addr
	falling, hold, lost  []byte
	method, plan, offset []byte
}

func newPlanner(c *Console) *planner {
	p := &planner{
		Console: c, chooseMove: isa.CodeAddr(c.Get("choose_move")), player: c.Value("p1").Addr,
		falling: c.Bytes("p1.piece"), hold: c.Bytes("p1.hold"), lost: c.Bytes("method.lost"),
		method: c.Bytes("method"), plan: c.Bytes("plan"), offset: c.Bytes("state_offset"),
	}
	for _, field := range c.Value("p1").Parts() {
		span, forbidden := field.Span(), vm.Read|vm.Write
		switch field.Name {
		case "piece", "hold":
			forbidden = vm.Write
		case "queue":
			p.queue = span.Addr
		}
		c.Watch(span, forbidden)
	}
	return p
}

func (p *planner) carried() carried {
	return carried{p.Get("method.bag"), p.Get("method.placed"), p.Get("state_offset")}
}

// recall gives the planner a memory, and fills the rest of its variables with junk.
func (p *planner) recall(memory carried, junk byte) {
	for _, name := range []string{"method.order", "method.playing", "method.moves", "method.weave", "plan"} {
		variable := p.Bytes(name)
		for i := range variable {
			variable[i] = junk
		}
	}
	p.Set("method.bag", memory.bag)
	p.Set("method.placed", memory.placed)
	p.Set("state_offset", memory.stateOffset)
}

// appendMind appends all of the planner's variables, for setMind.
func (p *planner) appendMind(mind []byte) []byte {
	return append(append(append(mind, p.method...), p.plan...), p.offset...)
}

func setMind(c *Console, mind []byte) {
	for _, name := range []string{"method", "plan", "state_offset"} {
		mind = mind[copy(c.Bytes(name), mind):]
	}
}

func (p *planner) decide(s sight) (decision, error) {
	p.falling[0], p.hold[0] = byte(s.falling), byte(s.hold)
	visible := s.coming[:min(len(s.coming), previews)]
	for i, next := range visible {
		p.Mem[int(p.queue)+i] = byte(next)
	}

	// Call it as power-on calls main, so that its return halts the console.
	p.Phase, p.Left, p.PC = vm.InFrame, isa.DefaultClock/isa.FramesPerSecond, p.chooseMove
	p.Depth, p.Calls[0] = 1, vm.Call{SP: p.Regs[isa.SP]}
	p.Regs[1] = uint16(p.player)
	stop := p.RunFrame(vm.Pads{})
	for ; stop == vm.Watchpoint; stop = p.RunFrame(vm.Pads{}) {
		read, _ := p.NextAccess()
		if read.Addr < p.queue || int(read.Addr-p.queue)+read.Len > len(visible) {
			return decision{}, fmt.Errorf("the planner touches what it may not, at %s", inspect.Where(p.Cartridge(), p.PC))
		}
		p.Step(vm.Pads{})
	}
	if stop != vm.Halted {
		return decision{}, fmt.Errorf("the planner does not return: %v %v", stop, p.Fault())
	}
	if slices.Max(p.lost) != 0 {
		return decision{}, errors.New("the planner gives up")
	}
	return decision{p.Regs[1], p.Regs[2] != 0}, nil
}
