package sound

import (
	_ "embed"
	"errors"
	"sync"
	"testing/fstest"

	"kocka/asm"
	"kocka/cart"
	"kocka/internal/toolchain/assets/sound"
	"kocka/roms"
	"kocka/vm"
	"kocka/vm/isa"
)

//go:embed player.kasm
var playerSource []byte

// playerCartridge is built once. Songs and effects hold no addresses, so they are copied into its memory.
var playerCartridge = sync.OnceValues(func() (*cart.Cartridge, error) {
	options := asm.Options{Library: roms.Library, Defines: map[string]int64{"ROOM": max(sound.MaxSongSize, sound.MaxEffectSize)}}
	c, diagnostics := asm.Assemble(fstest.MapFS{"player.kasm": {Data: playerSource}}, "player.kasm", options)
	if c == nil {
		return nil, errors.New(diagnostics.String())
	}
	return c, nil
})

// Place is a row of a song.
type Place struct {
	Position int `json:"position"`
	Row      int `json:"row"`
}

// player is a console that plays one song or effect.
type player struct {
	*vm.Machine
	variables map[string]isa.Addr
}

func playEffect(data []byte) (*player, error) {
	c, err := playerCartridge()
	if err != nil {
		return nil, err
	}
	m, err := vm.New(c, vm.Boot{})
	if err != nil {
		return nil, err
	}
	p := &player{m, map[string]isa.Addr{}}
	for _, symbol := range c.Debug.Symbols {
		if symbol.Kind == cart.SymbolVar {
			p.variables[symbol.Name] = isa.Addr(symbol.Value)
		}
	}
	p.load(data)
	return p, nil
}

func playSong(data []byte, from Place) (*player, error) {
	p, err := playEffect(data)
	if err == nil {
		p.SetWord(p.variables["is_song"], 1)
		p.SetWord(p.variables["position"], uint16(from.Position))
		p.SetWord(p.variables["row"], uint16(from.Row))
	}
	return p, err
}

// load may also replace a song as it plays.
func (p *player) load(data []byte) { copy(p.Mem[p.variables["room"]:], data) }

// advance runs a frame, and reports whether there is sound in it.
func (p *player) advance() bool {
	return p.RunFrame(vm.Pads{}) == vm.FrameEnded && p.Word(p.variables["busy"]) != 0
}

func (p *player) place() Place {
	return Place{int(p.Word(p.variables["position"])), int(p.Word(p.variables["row"]))}
}
