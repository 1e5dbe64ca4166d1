package runner

import (
	"fmt"
	"slices"

	"kocka/cart"
	"kocka/internal/runner/savefile"
	"kocka/timeline"
	"kocka/vm/isa"
)

// Store is where a game keeps what outlasts it. A part that is nil keeps nothing.
type Store struct {
	// OpenSave returns the save, laid out for this cartridge. The keeper is nil unless it may be written.
	OpenSave func(c *cart.Cartridge, writable bool) (save savefile.Save, keeper Keeper, err error)
	// SaveByID is set if each id has a save of its own.
	SaveByID bool
	Slots    Slots
}

// Keeper writes one save.
type Keeper interface {
	// Update takes the save when it has changed.
	Update(save savefile.Save)
	// Backup writes a save that is about to be replaced to a safe place, and returns its name.
	Backup(save savefile.Save) (string, error)
	Close() error
}

// NumSlots is how many states a player can keep for a game.
const NumSlots = 9

// Slots holds saved states by their number, from 1.
type Slots interface {
	Read(slot int) (*timeline.Recording, error)
	Write(slot int, state *timeline.Recording) error
	// Describe completes "State N ...".
	Describe(slot int) string
}

// saves stands between a console that jumps about in time and its stored save.
//
// A jump may take SAVE back to before a record. The store keeps the record until
// the cartridge next changes SAVE itself, and then a copy of it, which is announced.
type saves struct {
	// keeper is nil if nothing is written.
	keeper Keeper
	// id is that of the cartridge whose save the keeper has.
	id string
	// stored is laid out for the running cartridge, unless barred is set.
	stored savefile.Save
	// behind is set while SAVE is atJump, which the store does not have.
	behind bool
	atJump savefile.Data
	// barred is set while the console is one that must not write this save.
	barred bool
}

// openSave puts the save of the origin's cartridge into its boot settings. A replay holds its own.
func (g *Game) openSave() (err error) {
	boot := &g.origin.Boot
	g.saves = saves{id: g.origin.Cartridge.ID}
	if g.OpenSave != nil && !g.Replay {
		g.saves.stored, g.saves.keeper, err = g.OpenSave(g.origin.Cartridge, len(boot.Defects) == 0)
		boot.Save = slices.Clone(g.saves.stored.Data[:])
	}
	return err
}

func (s *saves) close() error {
	keeper := s.keeper
	if keeper == nil {
		return nil
	}
	s.keeper = nil
	return keeper.Close()
}

// closeSave stops saving while the game goes on.
func (g *Game) closeSave() {
	if err := g.saves.close(); err != nil {
		g.Tell(err.Error())
	}
}

// jumped is called when the console has not come to its state by playing on.
func (g *Game) jumped() {
	s, m := &g.saves, g.Machine
	id, broken, wasBarred := m.Cartridge().ID, len(m.Boot().Defects) > 0, s.barred
	s.barred = id != s.id || broken
	switch {
	case !s.barred || wasBarred || s.keeper == nil:
	case broken:
		g.Tell("nothing is saved until you restart, as this state was made with --fault")
	default:
		g.Tell(fmt.Sprintf("nothing is saved until you restart, as this state has the id %q, not %q", id, s.id))
	}
	if !s.barred {
		s.stored = s.stored.For(m.Cartridge())
	}
	s.behind, s.atJump = s.differs(m.SaveData()), savefile.Data(m.SaveData())
}

// differs reports whether writing this save would change the store.
func (s *saves) differs(save []byte) bool {
	return s.keeper != nil && s.stored.Data != savefile.Data(save)
}

func (g *Game) updateSave() {
	if !g.saves.behind || g.saves.atJump != savefile.Data(g.Machine.SaveData()) {
		g.writeSave()
	}
}

// writeSave lets the store follow the console again.
func (g *Game) writeSave() {
	s, save := &g.saves, g.Machine.SaveData()
	if s.barred {
		return
	}
	replaces := s.behind && s.stored.Data != savefile.Data{}
	s.behind = false
	if !s.differs(save) {
		return
	}
	if replaces {
		backup, err := s.keeper.Backup(s.stored)
		if err != nil {
			g.Tell(fmt.Sprintf("nothing more is saved, as the save that would be replaced cannot be kept: %v", err))
			g.closeSave()
			return
		}
		g.Tell("the game has replaced its save; the one before is kept as " + backup)
	}
	s.stored.Data = savefile.Data(save)
	s.keeper.Update(s.stored)
}

// followReload is called when a console whose save was stored has been carried into a new
// build, from the save before. Only the store has the values of variables that have come back.
func (g *Game) followReload(before savefile.Save, from *cart.Cartridge) {
	s := &g.saves
	if s.keeper == nil || s.barred {
		return
	}
	for i, carried := range savefile.Carry(before.Data[:], from, g.Machine.Cartridge()) {
		if kept := s.stored.Data[i]; kept != carried {
			g.Write(timeline.Write{Addr: isa.Save + isa.Addr(i), Data: []byte{kept}})
		}
	}
	s.behind = false
	s.stored.Data = savefile.Data(g.Machine.SaveData())
	if s.stored.Data != before.Data {
		s.keeper.Update(s.stored)
	}
}
