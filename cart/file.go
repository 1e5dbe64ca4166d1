package cart

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"

	"kocka/internal/files/header"
	"kocka/vm/isa"
)

// The versions of the format. Encode writes Version unless the cartridge has something
// that needs a section, which came with version 2. Decode reads up to NewestVersion.
const (
	Version       = 1
	NewestVersion = 2
)

// Magic begins every cartridge file.
const Magic = "\x89K16"

// The header is the magic, a 16-bit version, and the 32-bit length and CRC of the body.
const headerSize = header.Size + 4 + 4

var format = header.Format{Name: "cartridge", Magic: Magic, Version: NewestVersion}

// Encode returns the cartridge as a .k16 file. Equal cartridges give equal bytes.
func Encode(c *Cartridge) ([]byte, error) {
	if err := c.Validate(); err != nil {
		return nil, err
	}
	var body codec
	body.cartridge(c)
	version := body.writeSections(c)
	if body.err != nil {
		return nil, fmt.Errorf("the debug information is too large: %w", body.err)
	}
	if size := headerSize + len(body.data); size > MaxFileSize {
		return nil, fmt.Errorf("the cartridge would take %d bytes; the limit is 16 MiB", size)
	}
	file := format.Begin(version)
	file = binary.LittleEndian.AppendUint32(file, uint32(len(body.data)))
	file = binary.LittleEndian.AppendUint32(file, crc32.ChecksumIEEE(body.data))
	return append(file, body.data...), nil
}

// Decode reads a .k16 file and validates what it holds.
func Decode(file []byte) (*Cartridge, error) {
	version, data, err := checkedBody(file)
	if err != nil {
		return nil, err
	}
	c, body := new(Cartridge), codec{reading: true, data: data}
	body.cartridge(c)
	if version > Version {
		body.readSections(c)
	}
	if body.err == nil && len(body.data) > 0 {
		body.err = errors.New("stray bytes follow its last part")
	}
	if body.err == nil {
		body.err = c.Validate()
	}
	if body.err != nil {
		return nil, fmt.Errorf("the cartridge is not valid: %w", body.err)
	}
	return c, nil
}

func checkedBody(file []byte) (version uint16, body []byte, err error) {
	version, rest, err := format.Cut(file)
	switch {
	case len(file) == 0:
		return 0, nil, errors.New("the file is empty, not a cartridge")
	case err != nil:
		return 0, nil, err
	case len(file) > MaxFileSize:
		return 0, nil, errors.New("the cartridge is larger than the limit of 16 MiB")
	case len(file) < headerSize:
		return 0, nil, fmt.Errorf("the cartridge is cut short: its header ends after %d bytes", len(file))
	}
	body = file[headerSize:]
	switch size := int64(binary.LittleEndian.Uint32(rest)); {
	case int64(len(body)) < size:
		return 0, nil, fmt.Errorf("the cartridge is cut short: it has %d of its %d bytes", len(file), int64(headerSize)+size)
	case version == 0 || int64(len(body)) > size || crc32.ChecksumIEEE(body) != binary.LittleEndian.Uint32(rest[4:]):
		return 0, nil, errors.New("the cartridge is damaged: it does not match its checksum")
	}
	return version, body, nil
}

// These methods lay out the body. Each serves for both reading and writing.

func (c *codec) cartridge(cartridge *Cartridge) {
	text(c, &cartridge.Title)
	text(c, &cartridge.ID)
	number(c, &cartridge.Entry)
	list(c, &cartridge.Code, isa.MaxInstructions, c.instr)
	text(c, &cartridge.Const)
	number(c, &cartridge.VarSize)
	number(c, &cartridge.SaveSize)
	list(c, &cartridge.Assets, MaxAssets, func(asset *[]byte) { text(c, asset) })
	hasDebug := cartridge.Debug != nil
	c.flag(&hasDebug)
	if hasDebug {
		if c.reading {
			cartridge.Debug = new(Debug)
		}
		c.debug(cartridge.Debug)
	}
}

func (c *codec) debug(d *Debug) {
	list(c, &d.Files, anyLength, func(file *File) {
		text(c, &file.Name)
		text(c, &file.Text)
		c.flag(&file.Library)
	})
	list(c, &d.Lines, isa.MaxInstructions, func(line *Line) {
		for _, field := range [...]*int{&line.File, &line.Line, &line.Origin.File, &line.Origin.Line} {
			number(c, field)
		}
		c.flag(&line.Starts)
	})
	list(c, &d.Procs, isa.MaxInstructions, c.proc)
	list(c, &d.Symbols, anyLength, func(symbol *Symbol) {
		text(c, &symbol.Name)
		number(c, &symbol.Kind)
		number(c, &symbol.Value)
		number(c, &symbol.Type)
	})
	list(c, &d.Types, anyLength, c.definedType)
}

func (c *codec) proc(proc *Proc) {
	text(c, &proc.Name)
	number(c, &proc.First)
	number(c, &proc.Last)
	number(c, &proc.Body)
	number(c, &proc.Saved)
	list(c, &proc.Locals, anyLength, c.local)
}

func (c *codec) local(local *Local) {
	text(c, &local.Name)
	number(c, &local.Reg)
	number(c, &local.Type)
	c.flag(&local.Param)
	number(c, &local.First)
	number(c, &local.Last)
}

func (c *codec) definedType(t *Type) {
	number(c, &t.Kind)
	text(c, &t.Name)
	number(c, &t.Size)
	number(c, &t.Elem)
	number(c, &t.Len)
	list(c, &t.Fields, anyLength, func(field *Field) {
		text(c, &field.Name)
		number(c, &field.Offset)
		number(c, &field.Type)
	})
}
