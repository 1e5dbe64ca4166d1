package translate

import (
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"
	"weak"
)

// Code is a translation that the host has loaded.
type Code interface {
	// Run runs a console from the gate at its PC, within its [Guards.Budget].
	Run(console unsafe.Pointer)
}

// Host can run translated code.
type Host interface {
	// Thorough reports whether the host wants a thorough plan; see [Analyse].
	Thorough() bool
	// Load translates a plan for this host.
	Load(*Plan) (Code, error)
	// Background does some work soon, without holding up its caller.
	Background(work func())
}

// Installed is set as package native starts, if the program has it and the host has a back end.
var Installed Host

// OnlyOnRequest is set with Installed on a system where translated code is not known to be safe to try.
var OnlyOnRequest bool

// Translation is what all the consoles of a cartridge share.
type Translation struct {
	// Plan and Code may be used once the translation is ready.
	Plan *Plan
	Code Code

	source Source
	finish func() error
	ready  atomic.Bool
}

// Ready reports whether the code can run.
func (t *Translation) Ready() bool { return t.ready.Load() }

// Wait finishes the translation, and returns why it cannot run, if it cannot.
func (t *Translation) Wait() error { return t.finish() }

// quickSource is the most instructions that are not worth a wait in the background.
const quickSource = 512

var shared struct {
	sync.Mutex
	inUse []weak.Pointer[Translation]
	// newest outlives its consoles, for those that come one after another.
	newest *Translation
}

// Start returns the translation of a source for a host, and starts it if no console has it.
// It goes by contents, since one cartridge is often decoded twice.
func Start(host Host, source Source, layout *Layout) *Translation {
	shared.Lock()
	defer shared.Unlock()
	shared.inUse = slices.DeleteFunc(shared.inUse, func(p weak.Pointer[Translation]) bool { return p.Value() == nil })
	for _, p := range shared.inUse {
		if t := p.Value(); t != nil && t.source.equal(source) {
			return t
		}
	}
	source.Code, source.Const = slices.Clone(source.Code), slices.Clone(source.Const)
	t := &Translation{source: source}
	t.finish = sync.OnceValue(func() (err error) {
		t.Plan = Analyse(source, layout, host.Thorough())
		t.Code, err = host.Load(t.Plan)
		t.ready.Store(err == nil)
		return err
	})
	shared.inUse, shared.newest = append(shared.inUse, weak.Make(t)), t
	// A console whose translation fails is interpreted; Wait has the error for one that insists.
	work := func() { _ = t.finish() }
	if len(source.Code) <= quickSource {
		work()
	} else {
		host.Background(work)
	}
	return t
}

func (s Source) equal(other Source) bool {
	return s.Entry == other.Entry && slices.Equal(s.Const, other.Const) && slices.Equal(s.Code, other.Code)
}
