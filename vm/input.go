package vm

import (
	"math/bits"

	"kocka/vm/isa"
)

// NumPlayers is how many players have a pad and a pointer.
const NumPlayers = len(Pads{})

// Input is all that reaches a console in one frame. Revision 1 has only the pads.
// It is plain data of a fixed size.
type Input struct {
	Pads     Pads
	Pointers [NumPlayers]Pointer
	// Order says how the buttons that are new in this frame went down. Any others in it
	// are ignored, and new ones that it leaves out follow from bit 0. If it is 0, several new
	// buttons went down together, and the cartridge is told no order for them.
	Order [NumPlayers]PressOrder
	// Assisted is set in a frame that the player came to with help, such as rewind.
	// The console remembers it until a run starts.
	Assisted bool
}

// Pointer is a mouse or a finger, in pixels of the screen. It may lie outside the screen.
type Pointer struct {
	X, Y    int16
	Buttons isa.PointerButtons
}

// PlayerInput is one player's part of an [Input].
type PlayerInput struct {
	Buttons isa.Buttons
	Pointer Pointer
	Order   PressOrder
}

// Player returns the part of a player, who is 0 or 1.
func (in Input) Player(player int) PlayerInput {
	return PlayerInput{in.Pads[player], in.Pointers[player], in.Order[player]}
}

// SetPlayer replaces the part of a player, who is 0 or 1.
func (in *Input) SetPlayer(player int, part PlayerInput) {
	in.Pads[player], in.Pointers[player], in.Order[player] = part.Buttons, part.Pointer, part.Order
}

// For returns the input without the parts that a revision does not have.
func (in Input) For(revision isa.Revision) Input {
	if revision == isa.Revision1 {
		return Input{Pads: in.Pads}
	}
	return in
}

// PressOrder lists up to four buttons. Each takes four bits, the first the
// lowest, and is its bit's number plus 1.
type PressOrder uint16

// Then returns the order with more buttons at its end, from bit 0. It leaves out
// those that are there already, and those that there is no room for.
func (o PressOrder) Then(buttons isa.Buttons) PressOrder {
	for rest := o; rest != 0; rest >>= 4 {
		buttons &^= rest.first()
	}
	for buttons &= isa.AllButtons; buttons != 0; buttons &= buttons - 1 {
		usedBits := (bits.Len16(uint16(o)) + 3) &^ 3
		o |= PressOrder(bits.TrailingZeros16(uint16(buttons))+1) << usedBits
	}
	return o
}

func (o PressOrder) first() isa.Buttons { return isa.Buttons(1 << (o & 15) >> 1) }

// RunFrameWith is like [Machine.RunFrame], with every kind of input.
func (m *Machine) RunFrameWith(in Input) Stop {
	m.StartFrameWith(in)
	return m.RunFrame(in.Pads)
}

// StartFrame starts a frame with these pads, if the console is between frames.
// The methods that run the console call it themselves.
func (m *Machine) StartFrame(pads Pads) {
	if m.Phase == BetweenFrames {
		m.StartFrameWith(Input{Pads: pads})
	}
}

// StartFrameWith is like [Machine.StartFrame], with every kind of input. Any
// method that runs the console then goes on with that frame, and ignores its pads.
func (m *Machine) StartFrameWith(in Input) {
	if m.Phase != BetweenFrames {
		return
	}
	m.advanceVoices()
	if m.cart.Revision >= isa.Revision2 {
		m.readSecondInputs(&in)
	}
	for i, held := range in.Pads {
		held &= isa.AllButtons
		m.Pressed[i] |= held &^ m.Held[i]
		m.Held[i] = held
	}
	clock, inSecond := int64(m.boot.Clock), int64(m.Frame%isa.FramesPerSecond)
	m.Left += (inSecond+1)*clock/isa.FramesPerSecond - inSecond*clock/isa.FramesPerSecond
	m.Phase = InFrame
	m.startDefects()
}

// The inputs of revision 2 are kept in their ports' places in Mem.

func orderPort(player int) isa.Addr { return isa.Pad1Order + isa.Addr(2*player) }

func pointerPort(first isa.Addr, player int) isa.Addr {
	return first + isa.Addr(player)*(isa.Pointer2X-isa.PointerX)
}

func (m *Machine) readSecondInputs(in *Input) {
	for player := range NumPlayers {
		order, fresh := PressOrder(m.Word(orderPort(player))), in.Pads[player]&^m.Held[player]
		for given := in.Order[player]; given != 0; given >>= 4 {
			order = order.Then(given.first() & fresh)
		}
		if in.Order[player] != 0 || bits.OnesCount16(uint16(fresh)) == 1 {
			order = order.Then(fresh)
		}
		m.SetWord(orderPort(player), uint16(order))

		before, pressed := m.Pointer(player), pointerPort(isa.PointerPressed, player)
		m.SetPointer(player, in.Pointers[player])
		m.SetWord(pressed, m.Word(pressed)|uint16(m.Pointer(player).Buttons&^before.Buttons))
	}
	if in.Assisted {
		m.Assist()
	}
}

// forgetPresses does for revision 2's inputs what a wait does to [Core.Pressed].
func (m *Machine) forgetPresses() {
	for player := 0; player < NumPlayers && m.cart.Revision >= isa.Revision2; player++ {
		m.SetWord(orderPort(player), 0)
		m.SetWord(pointerPort(isa.PointerPressed, player), 0)
	}
}

// Pointer returns the pointer of player 0 or 1, as the cartridge sees it.
func (m *Machine) Pointer(player int) Pointer {
	word := func(port isa.Addr) uint16 { return m.Word(pointerPort(port, player)) }
	return Pointer{int16(word(isa.PointerX)), int16(word(isa.PointerY)), isa.PointerButtons(word(isa.PointerHeld))}
}

// SetPointer moves a pointer from outside the console, until the next frame starts. It presses nothing.
func (m *Machine) SetPointer(player int, p Pointer) {
	if m.cart.Revision >= isa.Revision2 {
		m.SetWord(pointerPort(isa.PointerX, player), uint16(p.X))
		m.SetWord(pointerPort(isa.PointerY, player), uint16(p.Y))
		m.SetWord(pointerPort(isa.PointerHeld, player), uint16(p.Buttons&isa.AllPointerButtons))
	}
}

// Assist sets ASSISTED from outside the console, as a debugger's write does.
func (m *Machine) Assist() {
	if m.cart.Revision >= isa.Revision2 {
		m.SetWord(isa.Assisted, 1)
	}
}

// OwnPause returns [isa.PauseReady] or [isa.PauseShown] if a host should pause by pressing START, and otherwise 0.
func (m *Machine) OwnPause() uint16 {
	if m.pauseState() == isa.PauseEnding {
		return isa.PauseReady
	}
	return m.pauseState()
}

// InOwnPause reports whether the game stands still in its own pause, or in the count that ends it.
func (m *Machine) InOwnPause() bool { return m.pauseState() >= isa.PauseShown }

func (m *Machine) pauseState() uint16 {
	if state := m.Word(isa.OwnPause); m.cart.Revision >= isa.Revision2 && !m.Ended() && state <= isa.PauseEnding {
		return state
	}
	return 0
}
