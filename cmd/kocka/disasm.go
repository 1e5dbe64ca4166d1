package main

import (
	"io"

	"github.com/urfave/cli/v2"

	"kocka/asm"
)

func disasmCommand() *cli.Command {
	return &cli.Command{
		Name:      "disasm",
		Usage:     "print source that assembles to a cartridge's code, data and assets",
		ArgsUsage: "CART",
		Flags:     sourceFlags(),
		Action: func(ctx *cli.Context) error {
			c, _, err := openCartridge(ctx)
			if err == nil {
				_, err = io.WriteString(ctx.App.Writer, asm.Disassemble(c))
			}
			return err
		},
	}
}
