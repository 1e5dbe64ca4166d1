package console

import (
	"slices"

	"kocka/cart"
	"kocka/internal/frontend/studio/service"
	"kocka/internal/runner/savefile"
	"kocka/timeline"
	"kocka/vm/isa"
)

// saveInterval is how many frames pass between two looks at SAVE.
const saveInterval = 15

// keptSave is SAVE as the game last had it at the end of its history. Going back does not change it.
type keptSave struct{ savefile.Save }

// layOut moves the save into a build, and returns its bytes.
func (s *keptSave) layOut(c *cart.Cartridge) []byte {
	s.Save = s.For(c)
	return slices.Clone(s.Data[:])
}

// follow moves the save into the build of a console that has been carried there, and gives
// that the values of the variables that have come back, which only the save still has.
func (s *keptSave) follow(from *cart.Cartridge, t *timeline.Timeline) {
	to := t.Machine.Cartridge()
	carried := savefile.Carry(s.Data[:], from, to)
	for i, kept := range s.layOut(to) {
		if kept != carried[i] {
			t.Write(timeline.Write{Addr: isa.Save + isa.Addr(i), Data: []byte{kept}})
		}
	}
}

// keepSave tells the page if the game has changed SAVE.
func (c *Console) keepSave() {
	data := savefile.Data(c.game.Machine.SaveData())
	if data != c.save.Data && !c.game.Timeline.InPast() {
		c.save.Data = data
		c.sendSave()
	}
}

// sendSave sends the event console.save, with a save file. As everywhere, a cartridge without an id keeps none.
func (c *Console) sendSave() {
	if c.latest.cartridge.ID != "" {
		c.engine.Emit("console.save", service.Payload{Bytes: c.save.Encode()})
	}
}
