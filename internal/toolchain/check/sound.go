package check

import (
	"strings"

	"kocka/internal/text/spelling"
	"kocka/internal/toolchain/assets"
	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/syntax"
)

// A sound asset is only a name for its file: it has no number and no bytes. Each of the
// file's songs and effects is constant data, which is found as a label of the asset.

// playersFile is the file of the library that a sound asset includes.
const playersFile = "song.kasm"

func isSoundAsset(stmt *syntax.Stmt) bool {
	return stmt.Kind == syntax.Asset && !stmt.Bad && strings.EqualFold(stmt.Type.Name.Text, "sound")
}

// IsSoundFile reports whether the symbol is a sound asset.
func (s *Symbol) IsSoundFile() bool { return s.Kind == SymbolAsset && isSoundAsset(s.Node.Stmt) }

// IsSound reports whether the symbol is a song or an effect of a sound asset.
func (s *Symbol) IsSound() bool { return s != nil && s.Kind == SymbolData && s.Asset != nil }

// declareSoundAsset turns a node into two: the asset, and an include of the library's players.
func (c *Checker) declareSoundAsset(n *Node) {
	n.Spliced, n.state = true, Done
	include := *n.Stmt
	include.Kind = syntax.Include
	n.Lines = []Node{{Stmt: n.Stmt, Scope: n.Scope}, {Stmt: &include, Scope: n.Scope, Spliced: true, state: Done}}
	c.define(&n.Lines[0], n.Name, SymbolAsset, n.Scope)
	if n.Scope.context != atTop || n.Scope.Use != nil {
		c.report.Errorf(n.Place(n.Type.Span), "a sound asset belongs at the top level, outside any block or macro")
	} else if file := c.Files.IncludeLibrary(playersFile, n.Place(n.Type.Span)); file != nil {
		n.Lines[1].Lines = c.declareFile(file)
	}
}

// declareSounds makes the songs and effects of an imported sound asset.
func (c *Checker) declareSounds(asset *Symbol) *Type {
	asset.Labels = &Table{}
	for _, sound := range asset.Asset.Sounds {
		s := NewSymbol("."+sound.Name, SymbolData, sound.At)
		s.Object.Name, s.Object.At = asset.Name+s.Name, asset.At
		s.Node, s.Scope, s.Home, s.State = asset.Node, asset.Scope, asset.Home, Done
		s.Asset = &assets.Asset{Bytes: sound.Bytes}
		s.Type = c.soundType(sound, asset.At)
		asset.Labels.add(s)
	}
	return c.ArrayOf(ByteType, 0, asset.At)
}

// soundType returns Tune for a song. An effect is an array that covers its steps, as a reload must move a pointer to one of them.
func (c *Checker) soundType(sound assets.Sound, at diag.Place) *Type {
	if tune := c.Library.Find("Tune"); tune != nil && sound.IsSong {
		c.Resolve(tune, at)
		return tune.Type
	}
	return c.ArrayOf(ByteType, int64(len(sound.Bytes)), at)
}

// Player returns the library's proc that plays a song or an effect of a sound asset, and "" for any other symbol.
func (s *Symbol) Player() string {
	switch {
	case !s.IsSound():
		return ""
	case s.Type.IsArray():
		return "sfx_play"
	}
	return "music_play"
}

// Sounds returns the songs and effects of a sound asset, and nothing for any other symbol.
func (s *Symbol) Sounds() []*Symbol {
	if !s.IsSoundFile() {
		return nil
	}
	return s.Labels.All()
}

func (c *Checker) noSuchSound(asset *Symbol, name string, at diag.Place) {
	if !c.report.IsNew(at) {
		return
	}
	var names []string
	for _, sound := range asset.Asset.Sounds {
		names = append(names, sound.Name)
	}
	c.report.Errorf(at, "%s has no song or effect called %s%s", asset.Asset.SoundFile, name, spelling.Hint(name, names))
}
