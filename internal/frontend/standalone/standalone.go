// Package standalone makes a copy of this program that plays one cartridge, and finds that cartridge again.
//
// The game follows the program in its file: a recording with no frames, a byte of flags,
// the recording's length in four bytes (little-endian), and the mark.
package standalone

import (
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"slices"

	"kocka/internal/files"
	"kocka/internal/runner/launch"
	"kocka/timeline"
)

// mark needs no version, as the program that reads it is a copy of the one that wrote it.
const mark = "\x00Kocka-16 game\x00"

type trailer struct {
	SeedGiven bool
	Length    uint32
	Mark      [len(mark)]byte
}

// Export writes the executable to path.
func Export(c launch.Config, path string, strip bool) error {
	if c.Replay != "" || c.Save != "" || c.Boot.Defects != nil {
		return launch.Usage("--native cannot be used with --replay, --save or --fault")
	}
	origin, err := c.Open()
	if err != nil {
		return err
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	var guard launch.Guard
	guard.Protect("the program is made from this file", append(origin.Files, self)...)
	if err := guard.Claim("-o", path); err != nil {
		return err
	}
	if strip {
		origin.Recording.Cartridge = origin.Recording.Cartridge.Stripped()
	}
	game, err := origin.Recording.Encode()
	if err != nil {
		return err
	}
	program, err := os.ReadFile(self)
	if err != nil {
		return err
	}
	end := trailer{c.SeedGiven, uint32(len(game)), [len(mark)]byte([]byte(mark))}
	file, err := binary.Append(slices.Concat(program, game), binary.LittleEndian, end)
	if err != nil {
		return err
	}
	if err := files.Write(path, file); err != nil {
		return err
	}
	return makeExecutable(path)
}

// makeExecutable lets whoever may read a file run it.
func makeExecutable(path string) error {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return err
	}
	return os.Chmod(path, info.Mode()|info.Mode()&0o444>>2)
}

// Game returns what this program was exported with, or nil if it is Kocka itself.
func Game() (*launch.Config, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, nil // an exported game always has a file
	}
	file, err := os.Open(self)
	if err != nil {
		return nil, nil // Kocka may be installed without the right to read it
	}
	defer file.Close()
	var end trailer
	at, err := file.Seek(-int64(binary.Size(end)), io.SeekEnd)
	if err != nil || binary.Read(file, binary.LittleEndian, &end) != nil || string(end.Mark[:]) != mark {
		return nil, nil
	}
	data, err := io.ReadAll(io.NewSectionReader(file, max(0, at-int64(end.Length)), min(at, int64(end.Length), timeline.MaxRecordingSize)))
	if err != nil {
		return nil, err
	}
	game, err := timeline.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: the game in this program is damaged: %w", self, err)
	}
	return &launch.Config{Cart: self, Cartridge: game.Cartridge, Boot: game.Boot, SeedGiven: end.SeedGiven}, nil
}
