package local

import (
	"fmt"

	"kocka/internal/runner/savefile"
	"kocka/vm"
)

// saves stands between a console that jumps about in time and its save on the disk.
//
// A jump may take SAVE back to before a record. The disk keeps the record until
// the cartridge next changes SAVE itself, and then a copy of it, which is announced.
type saves struct {
	keeper *savefile.Keeper
	// id is that of the cartridge whose save the keeper has.
	id   string
	tell func(message string)

	onDisk savefile.Data
	// behind is set while SAVE is atJump, which the disk does not have.
	behind bool
	atJump savefile.Data
	// barred is set while the console is one that must not write this save.
	barred bool
}

// jump takes a console that has not come to its state by playing on.
func (s *saves) jump(m *vm.Machine) {
	wasBarred := s.barred
	id, broken := m.Cartridge().ID, len(m.Boot().Defects) > 0
	switch s.barred = id != s.id || broken; {
	case !s.barred || wasBarred || s.keeper == nil:
	case broken:
		s.tell("nothing is saved until you restart, as this state was made with --fault")
	default:
		s.tell(fmt.Sprintf("nothing is saved until you restart, as this state has the id %q, not %q", id, s.id))
	}
	s.behind, s.atJump = s.keeper.Differs(m.SaveData()), savefile.Data(m.SaveData())
}

// update takes SAVE at the end of a frame.
func (s *saves) update(save []byte) {
	if !s.behind || string(save) != string(s.atJump[:]) {
		s.write(save)
	}
}

// write lets the disk follow the console again.
func (s *saves) write(save []byte) {
	if s.keeper == nil || s.barred {
		return
	}
	if s.behind && s.keeper.Differs(save) && s.onDisk != (savefile.Data{}) {
		backup, err := s.keeper.Backup()
		if err != nil {
			s.tell(fmt.Sprintf("nothing more is saved, as the save that would be replaced cannot be kept: %v", err))
			s.keeper = nil
			return
		}
		s.tell("the game has replaced its save; the one before is kept as " + backup)
	}
	s.behind = false
	copy(s.onDisk[:], save)
	s.keeper.Update(save)
}

// forRestart returns what a console finds in SAVE if this one is switched off and on.
func (s *saves) forRestart(m *vm.Machine) []byte {
	if s.keeper == nil {
		return m.SaveData()
	}
	return s.onDisk[:]
}
