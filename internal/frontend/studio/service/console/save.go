package console

import (
	"slices"

	"kocka/cart"
	"kocka/internal/frontend/studio/service"
	"kocka/internal/runner/savefile"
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

// keepSave tells the page if the game has changed SAVE.
func (c *Console) keepSave() {
	data := savefile.Data(c.game.Machine.SaveData())
	if data != c.save.Data && !c.game.Timeline.InPast() {
		c.save.Data = data
		c.sendSave()
	}
}

// sendSave sends the event console.save, with a save file.
func (c *Console) sendSave() { c.engine.Emit("console.save", service.Payload{Bytes: c.save.Encode()}) }
