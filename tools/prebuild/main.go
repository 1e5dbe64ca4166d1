// Prebuild assembles the built-in cartridges into a folder. A kocka that is built
// with the tag "prebuilt" embeds them, and so starts without assembling.
package main

import (
	"log"
	"os"
	"path/filepath"

	"kocka/cart"
	"kocka/internal/toolchain/project"
	"kocka/roms"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: prebuild FOLDER")
	}
	for _, name := range roms.Names() {
		if err := write(name, filepath.Join(os.Args[1], name+".k16")); err != nil {
			log.Fatal(err)
		}
	}
}

func write(name, path string) error {
	built, err := project.Cartridge(name, project.Options{})
	if err != nil {
		return err
	}
	file, err := cart.Encode(built.Cartridge)
	if err != nil {
		return err
	}
	return os.WriteFile(path, file, 0o644)
}
