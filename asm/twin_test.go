package asm_test

import (
	"io/fs"
	"reflect"
	"testing"
	"testing/fstest"

	"kocka/asm"
	"kocka/roms"
)

const padding = `data _data: word = 0, 0, 0, 0, 0, 0, 0, 0
asset _asset = data
    byte 0
end
proc _code
    nop
    nop
end
`

func TestATwinIsTheSourceWithPaddingInFront(t *testing.T) {
	for _, name := range roms.Names() {
		source, _ := roms.Source(name)
		files := fstest.MapFS{}
		fs.WalkDir(source, ".", func(path string, _ fs.DirEntry, _ error) error {
			if data, err := fs.ReadFile(source, path); err == nil {
				files[path] = &fstest.MapFile{Data: data}
			}
			return nil
		})
		plain, _ := asm.Assemble(files, "main.kasm", asm.Options{Library: roms.Library})
		program := asm.Build(files, "main.kasm", asm.Options{Library: roms.Library, Twin: true})
		if !reflect.DeepEqual(program.Cartridge, plain) {
			t.Errorf("%s: making the twin changes the cartridge", name)
		}
		main := files["main.kasm"]
		main.Data = append([]byte(padding), main.Data...)
		want, _ := asm.Assemble(files, "main.kasm", asm.Options{Library: roms.Library})
		twin := program.Twin
		got := []any{twin.Entry, twin.Code[3:], twin.Const, twin.Assets}
		if err := twin.Validate(); err != nil || !reflect.DeepEqual(got, []any{want.Entry, want.Code[3:], want.Const, want.Assets}) {
			t.Errorf("%s: the twin differs (%v)", name, err)
		}
	}
}
