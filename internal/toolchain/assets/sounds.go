package assets

import (
	"kocka/internal/toolchain/assets/sound"
	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/syntax"
)

// Sound is a song or an effect of a sound file.
type Sound struct {
	Name string
	// At is its name in the sound file.
	At     diag.Place
	IsSong bool
	Bytes  []byte
}

// sounds reports a sound file's mistakes at their own lines.
func (im *Importer) sounds(r Request) *Asset {
	data, read := im.read(r.File, sound.MaxFileSize)
	if !read {
		return nil
	}
	shown := &diag.File{Path: im.files.Stored(r.File.Path), File: syntax.Plain(string(data)), Index: r.At.File.Index, IncludedAt: r.File.At}
	place := func(span sound.Span) diag.Place { return diag.Place{File: shown, Span: syntax.Span(span)} }
	file, mistakes := sound.Parse(string(data))
	for _, mistake := range mistakes {
		im.report.Errorf(place(mistake.Span), "%s", mistake.Message)
	}
	if file == nil {
		return nil
	}
	a := &Asset{SoundFile: shown.Name}
	for _, song := range file.Songs {
		data, err := file.SongData(&song)
		if err != nil {
			im.report.Errorf(place(song.At), "%v", err)
			return nil
		}
		a.Sounds = append(a.Sounds, Sound{song.Name, place(song.At), true, data})
	}
	for _, effect := range file.Effects {
		a.Sounds = append(a.Sounds, Sound{effect.Name, place(effect.At), false, effect.Data()})
	}
	return a
}
