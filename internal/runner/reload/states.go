package reload

import (
	"kocka/cart"
	"kocka/timeline"
	"kocka/vm"
)

// keptTwin is the twin of a saved state, which the state's file does not hold.
type keptTwin struct {
	// checksum is the saved state's.
	checksum  uint64
	cartridge *cart.Cartridge
	state     vm.State
	transfers []transfer
}

// Saved notes that the console's state has been saved in a slot.
func (s *Session) Saved(slot int, t *timeline.Timeline) {
	s.Follow(t)
	if s.twin != nil {
		s.kept[slot] = &keptTwin{t.Machine.Checksum(), s.twin.Machine.Cartridge(), s.twin.Machine.State, s.twin.history()}
	}
}

// Loaded takes the console of a slot's state, and moves it into the latest
// build. If it cannot, it returns the console as it is, and the reason.
func (s *Session) Loaded(slot int, t *timeline.Timeline) (*timeline.Timeline, error) {
	s.twin = nil
	if kept := s.kept[slot]; kept != nil && kept.checksum == t.Machine.Checksum() {
		s.twin, _ = startTwin(kept.cartridge, t.Machine.Boot(), &kept.state, kept.transfers) // as in Restarted
	}
	next, err := s.Resume(t)
	if err != nil {
		return t, err
	}
	return next, nil
}
