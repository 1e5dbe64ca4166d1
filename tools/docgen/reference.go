package main

import (
	"fmt"
	"strings"

	"kocka/vm/isa"
)

// card holds the rows of the reference card's tables.
type card struct {
	Instructions []instructionRow
	Memory       []nameRow
	Ports        []portRow
	Names        []nameRow
	Buttons      []nameRow
}

type instructionRow struct {
	Opcode              int
	Form, Cost, Meaning string
}

type portRow struct {
	nameRow
	Access string
}

type nameRow struct {
	Name, Value, Meaning string
}

func referencePage() (string, error) {
	var c card
	for op := range isa.NumOps {
		info, cost := op.Info(), "1"
		if info.Class == isa.ClassBlock {
			cost = fmt.Sprintf("1 + bytes/%d", isa.BlockBytesPerCycle)
		}
		c.Instructions = append(c.Instructions, instructionRow{int(op), info.Form(), cost, info.Meaning})
	}
	access := map[isa.Direction]string{isa.Readable: "read", isa.Writable: "write", isa.ReadWrite: "both"}
	for _, port := range isa.Ports {
		meaning := port.Meaning
		if port.ReadCycles != 0 {
			meaning += fmt.Sprintf("; costs %d cycles", port.ReadCycles)
		}
		c.Ports = append(c.Ports, portRow{nameRow{port.Name, hex(int64(port.Addr)), meaning}, access[port.Direction]})
	}
	for _, name := range isa.Names {
		c.addName(name)
	}
	return render("reference.md", c)
}

func (c *card) addName(name isa.Name) {
	row := nameRow{name.Name, fmt.Sprint(name.Value), name.Meaning}
	switch {
	case isa.PortAt(isa.Addr(name.Value)) != nil:
	case name.Value >= int64(isa.Tiles):
		row.Value = hex(name.Value)
		c.Memory = append(c.Memory, row)
	case strings.HasPrefix(name.Name, "BTN_"):
		c.Buttons = append(c.Buttons, row)
	default:
		c.Names = append(c.Names, row)
	}
}

func hex(address int64) string { return fmt.Sprintf("0x%04X", address) }
