// Package cart holds a Kocka-16 cartridge with its debug information, and
// reads and writes the .k16 file.
package cart

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"kocka/vm/isa"
)

// A cartridge's limits, in bytes except for MaxAssets.
const (
	MaxFileSize   = 16 << 20
	MaxAssetSize  = 65535
	MaxAssetTotal = 4 << 20
	MaxAssets     = 65535
	MaxTitleSize  = 256
)

// Cartridge is a program for the console. Its text is untrusted: escape it
// before it reaches a terminal or a page.
type Cartridge struct {
	Title string
	// ID names the save file. Without one, the cartridge keeps no save.
	ID string
	// Revision is the console that it needs, and that it runs on. The zero value is the first.
	Revision isa.Revision
	// Buttons says what each button of a pad does, from bit 0. One that the cartridge does not use has no name.
	Buttons ButtonNames
	// Entry is what power-on calls.
	Entry isa.CodeAddr
	// Code[0] is the instruction at code address 1.
	Code []isa.Instr
	// Const lies at [isa.DataStart], and cannot be written.
	Const []byte
	// VarSize and SaveSize are the bytes that the source declared, after Const and in SAVE.
	VarSize, SaveSize int
	// Assets are numbered from 0.
	Assets [][]byte
	// Debug is nil in a stripped cartridge.
	Debug *Debug
}

// ValidID reports whether id may name a cartridge.
func ValidID(id string) bool {
	return len(id) >= 1 && len(id) <= 32 && strings.Trim(id, "abcdefghijklmnopqrstuvwxyz0123456789_-") == ""
}

// ConstEnd returns the first address after the constant data.
func (c *Cartridge) ConstEnd() isa.Addr { return isa.DataStart + isa.Addr(len(c.Const)) }

// HasCode reports whether there is an instruction at addr.
func (c *Cartridge) HasCode(addr isa.CodeAddr) bool { return addr >= 1 && int(addr) <= len(c.Code) }

// Stripped returns the cartridge without its debug information.
func (c *Cartridge) Stripped() *Cartridge {
	stripped := *c
	stripped.Debug = nil
	return &stripped
}

// Validate checks every limit and every reference, so that what passes can be
// run and debugged without further checks.
func (c *Cartridge) Validate() error {
	switch {
	case c.Revision > isa.NewestRevision:
		return fmt.Errorf("it is for %s of the console, which needs a newer version of Kocka-16", c.Revision)
	case len(c.Title) > MaxTitleSize:
		return fmt.Errorf("the title is %d bytes long; the limit is %d", len(c.Title), MaxTitleSize)
	case !utf8.ValidString(c.Title):
		return errors.New("the title is not UTF-8")
	case c.ID != "" && !ValidID(c.ID):
		return fmt.Errorf("the id %.40q is not 1 to 32 of a-z, 0-9, _ and -", c.ID)
	case len(c.Code) > isa.MaxInstructions:
		return fmt.Errorf("it has %d instructions; the limit is %d", len(c.Code), isa.MaxInstructions)
	case !c.HasCode(c.Entry):
		return fmt.Errorf("it starts at code address %d, outside its %d instructions", c.Entry, len(c.Code))
	case c.VarSize < 0 || len(c.Const)+c.VarSize > isa.DataSize:
		return fmt.Errorf("its data and variables take %d bytes; the limit is %d", len(c.Const)+c.VarSize, isa.DataSize)
	case c.SaveSize < 0 || c.SaveSize > isa.SaveSize:
		return fmt.Errorf("its saved variables take %d bytes; the limit is %d", c.SaveSize, isa.SaveSize)
	case len(c.Assets) > MaxAssets:
		return fmt.Errorf("it has %d assets; the limit is %d", len(c.Assets), MaxAssets)
	}
	for bit, name := range c.Buttons {
		if err := ValidateButtonName(name); err != nil {
			return fmt.Errorf("button %s: %w", isa.ButtonNames[bit], err)
		}
	}
	for i, in := range c.Code {
		if err := in.Validate(); err != nil {
			return fmt.Errorf("instruction %d: %w", i+1, err)
		}
		if needed := in.Op.Revision(); needed > c.Revision {
			return fmt.Errorf("instruction %d: %s needs %s, and the cartridge is for %s", i+1, in.Op, needed, c.Revision)
		}
	}
	total := 0
	for i, asset := range c.Assets {
		if len(asset) > MaxAssetSize {
			return fmt.Errorf("asset %d takes %d bytes; the limit is %d", i, len(asset), MaxAssetSize)
		}
		total += len(asset)
	}
	if total > MaxAssetTotal {
		return fmt.Errorf("its assets take %d bytes; the limit is 4 MiB", total)
	}
	if c.Debug != nil {
		if err := c.Debug.validate(c); err != nil {
			return fmt.Errorf("debug information: %w", err)
		}
	}
	return nil
}
