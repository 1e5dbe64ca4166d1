package cart

import (
	"fmt"
	"slices"
	"strings"

	"kocka/vm/isa"
)

// section is a part of a version 2 file, whose body is that of version 1 and then
// sections up to its end: each a name and a content, both as texts.
type section struct {
	name string
	// needed reports whether a cartridge has anything to put in the section.
	needed func(*Cartridge) bool
	layout func(*codec, *Cartridge)
}

// debugPrefix begins the name of a section that a reader may skip if it does not know it.
const debugPrefix = "debug."

var sections = []section{{
	name:   "revision",
	needed: func(c *Cartridge) bool { return c.Revision != isa.Revision1 },
	layout: func(c *codec, cartridge *Cartridge) {
		stored := uint8(cartridge.Revision.Number())
		number(c, &stored)
		if c.reading {
			cartridge.Revision = isa.Revision(stored - 1)
		}
	},
}, {
	name:   "buttons",
	needed: func(c *Cartridge) bool { return c.Buttons.Named() != 0 },
	layout: func(c *codec, cartridge *Cartridge) {
		for i := range cartridge.Buttons {
			text(c, &cartridge.Buttons[i])
		}
	},
}, {
	name:   debugPrefix + "bindings",
	needed: func(c *Cartridge) bool { return c.Debug != nil && len(c.Debug.Bindings) > 0 },
	layout: func(c *codec, cartridge *Cartridge) {
		list(c, &cartridge.Debug.Bindings, anyLength, func(b *Binding) {
			text(c, &b.Name)
			number(c, &b.Symbol)
			number(c, &b.First)
			number(c, &b.Last)
		})
	},
}, funcsSection, resultsSection}

// writeSections adds the sections that a cartridge needs, and returns the file's version.
func (c *codec) writeSections(cartridge *Cartridge) (version uint16) {
	version = Version
	for _, s := range sections {
		if s.needed(cartridge) {
			content := codec{items: c.items}
			s.layout(&content, cartridge)
			c.items = content.items
			c.fail(content.err)
			text(c, &s.name)
			text(c, &content.data)
			version = NewestVersion
		}
	}
	return version
}

func (c *codec) readSections(cartridge *Cartridge) {
	for c.err == nil && len(c.data) > 0 {
		var name string
		content := codec{reading: true, items: c.items}
		text(c, &name)
		text(c, &content.data)
		index := slices.IndexFunc(sections, func(s section) bool { return s.name == name })
		switch isDebug := strings.HasPrefix(name, debugPrefix); {
		case isDebug && (index < 0 || cartridge.Debug == nil):
		case index < 0:
			c.fail(fmt.Errorf("it has a section %.40q, which needs a newer version of Kocka-16", name))
		default:
			sections[index].layout(&content, cartridge)
			c.items = content.items
			c.fail(content.err)
		}
	}
}
