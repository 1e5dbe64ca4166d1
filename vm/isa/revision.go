package isa

import "strconv"

// Revision is a model of the console. Each has all that the one before it has.
// The zero value is the first, so compare with the constants and not with numbers.
type Revision uint8

// The revisions.
const (
	Revision1 Revision = iota
	Revision2

	NewestRevision = Revision2
)

// Number returns what people call the revision, from 1.
func (r Revision) Number() int { return int(r) + 1 }

func (r Revision) String() string { return "revision " + strconv.Itoa(r.Number()) }

// Revision returns the first revision that has the operation.
func (op Op) Revision() Revision {
	if op >= Chk {
		return Revision2
	}
	return Revision1
}

// IsFirstMnemonic reports whether a lower-case word is a mnemonic of revision 1.
// Later mnemonics give way to whatever a source has called by their names.
func IsFirstMnemonic(word string) bool {
	ops := Lookup(word)
	return ops != nil && ops[0].Revision() == Revision1
}

// The reasons that [Chknz] can give in x. With any other, the fault shows the number.
const (
	ReasonNullReference = 0
	ReasonNotLive       = 1
)
