package controls

import "slices"

// Table is a part of the bindings.
type Table uint8

// The tables. The keys of a player are Pad1Keys plus 0 or 1.
const (
	Pad1Keys Table = iota
	Pad2Keys
	HotKeys
	GamepadInputs
)

// Job is what a key or a gamepad's input can be bound to.
type Job struct {
	Table Table
	// Index is a button's bit or, in HotKeys, an [Action].
	Index int
}

// Jobs lists every job.
var Jobs = func() (jobs []Job) {
	for table, size := range [...]int{Pad1Keys: NumButtons, Pad2Keys: NumButtons, HotKeys: int(NumActions), GamepadInputs: NumButtons} {
		for index := range size {
			jobs = append(jobs, Job{Table(table), index})
		}
	}
	return jobs
}()

// Keys returns the list of a job that is not a gamepad's.
func (b *Bindings) Keys(job Job) *[]Key {
	if job.Table == HotKeys {
		return &b.Hotkeys[job.Index]
	}
	return &b.Keyboard[job.Table][job.Index]
}

// JobOfKey returns what a key does, if anything.
func (b *Bindings) JobOfKey(key Key) (Job, bool) {
	for _, job := range Jobs {
		if job.Table != GamepadInputs && slices.Contains(*b.Keys(job), key) {
			return job, true
		}
	}
	return Job{}, false
}

// JobOfInput returns what a gamepad's input does, if anything.
func (b *Bindings) JobOfInput(input PadInput) (Job, bool) {
	button := slices.IndexFunc(b.Gamepad[:], func(inputs []PadInput) bool { return slices.Contains(inputs, input) })
	return Job{GamepadInputs, button}, button >= 0
}

// BindKey makes a key the only one for a job, and takes it from any other. Copies of the bindings do not change.
func (b *Bindings) BindKey(job Job, key Key) {
	if old, taken := b.JobOfKey(key); taken {
		*b.Keys(old) = without(*b.Keys(old), key)
	}
	*b.Keys(job) = []Key{key}
}

// BindInput is like BindKey, for a gamepad.
func (b *Bindings) BindInput(job Job, input PadInput) {
	if old, taken := b.JobOfInput(input); taken {
		b.Gamepad[old.Index] = without(b.Gamepad[old.Index], input)
	}
	b.Gamepad[job.Index] = []PadInput{input}
}

func without[T comparable](list []T, unwanted T) []T {
	return slices.DeleteFunc(slices.Clone(list), func(item T) bool { return item == unwanted })
}
