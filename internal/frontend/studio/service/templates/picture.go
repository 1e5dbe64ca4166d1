package templates

import (
	"bytes"
	"image/png"
	"io/fs"

	"kocka/asm"
	"kocka/internal/toolchain/project"
	"kocka/roms"
	"kocka/vm"
)

// pictureFrame is late enough for a title screen to have faded in.
const pictureFrame = 120

type picture struct {
	// PNG is empty for a game that does not build.
	PNG []byte `json:"png"`
}

// pictureOf builds a game, and returns what it shows a moment after it starts.
func pictureOf(files fs.FS) (picture, error) {
	cartridge, _ := asm.Assemble(files, project.MainFile, asm.Options{Library: roms.Library})
	if cartridge == nil {
		return picture{}, nil
	}
	machine, err := vm.New(cartridge, vm.Boot{})
	if err != nil {
		return picture{}, err
	}
	for range pictureFrame {
		if machine.RunFrame(vm.Pads{}) != vm.FrameEnded {
			break
		}
	}
	var screen vm.Picture
	machine.Draw(&screen)
	var file bytes.Buffer
	err = png.Encode(&file, screen.Image())
	return picture{file.Bytes()}, err
}
