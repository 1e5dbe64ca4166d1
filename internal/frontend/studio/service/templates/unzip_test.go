package templates

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"kocka/internal/frontend/studio/limits"
)

// zipOf makes a zip in which each file holds its own name.
func zipOf(names ...string) []byte {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, name := range names {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, NonUTF8: true}
		if strings.HasSuffix(name, ".link") {
			header.SetMode(fs.ModeSymlink)
		}
		file, _ := archive.CreateHeader(header)
		fmt.Fprint(file, name)
	}
	archive.Close()
	return data.Bytes()
}

// declaring makes a zip whose files each hold a mebibyte of zeros, whatever their header says.
func declaring(files int, header zip.FileHeader) []byte {
	var packed, data bytes.Buffer
	packer, _ := flate.NewWriter(&packed, flate.BestSpeed)
	packer.Write(make([]byte, 1<<20))
	packer.Close()
	archive := zip.NewWriter(&data)
	for i := range files {
		own := header
		own.Name = strings.Repeat("x", i) + "main.kasm"
		own.CompressedSize64 = max(own.CompressedSize64, uint64(packed.Len()))
		file, _ := archive.CreateRaw(&own)
		file.Write(packed.Bytes())
	}
	archive.Close()
	return data.Bytes()
}

func TestZipsAsPeopleMakeThem(t *testing.T) {
	for _, c := range []struct{ about, names, files, skipped string }{
		{"flat", "main.kasm art/a.png", "main.kasm art/a.png", ""},
		{"one folder", "game/ game/art/ game/main.kasm game/art/a.png", "main.kasm art/a.png", ""},
		{"from a Mac", "game/main.kasm game/.DS_Store __MACOSX/game/._main.kasm game/žába.png", "main.kasm žába.png", ""},
		{"from Windows", "game\\ game\\main.kasm game\\art\\Thumbs.db game\\art\\b\x84r.png", "main.kasm art/bär.png", ""},
		{"a checkout", "game/.git/HEAD game/.gitignore game/main.kasm game/tools/main.kasm", "main.kasm tools/main.kasm", ""},
		{"dots and roots", "./main.kasm /a.png art//b.png art/../c.png", "main.kasm a.png art/b.png c.png", ""},
		{"deep", "repo/README.md repo/src/main.kasm", "main.kasm", "repo/README.md"},
		{"ways out", `main.kasm ../a a/../../b ..\c C:\d e.link`, "main.kasm", "../a a/../../b ../c C:/d e.link"},
		{"accents", "main.kasm e\u0301.png é.png", "main.kasm é.png", "é.png"},
		{"too deep", "main.kasm " + strings.Repeat("a/", 16) + "b", "main.kasm", strings.Repeat("a/", 16) + "b"},
		{"clashes", "main.kasm main.kasm a.png A.png b b/c d/e d D/f d/g", "main.kasm a.png b d/e d/g", "main.kasm A.png b/c d D/f"},
	} {
		result, err := unzip(zipOf(strings.Fields(c.names)...), true)
		var files, skipped []string
		for _, file := range result.Files {
			files = append(files, file.Path)
		}
		for _, file := range result.Skipped {
			skipped = append(skipped, file.Path)
		}
		if err != nil || strings.Join(files, " ") != c.files || strings.Join(skipped, " ") != c.skipped {
			t.Errorf("%s: got %q, skipped %q, %v", c.about, files, skipped, err)
		}
	}
	if len(oldLetters) != 128 {
		t.Errorf("half a code page has %d letters", len(oldLetters))
	}
}

func TestFilesToAddNeedNoMainFile(t *testing.T) {
	result, err := unzip(zipOf("art/a.png", "art/b.png"), false)
	if err != nil || string(result.files()["art/b.png"].Data) != "art/b.png" {
		t.Errorf("got %v, %v", result.Files, err)
	}
}

func TestBadZipsAreRefused(t *testing.T) {
	many := []string{"main.kasm"}
	for i := range limits.Files {
		many = append(many, fmt.Sprint(i))
	}
	for want, data := range map[string][]byte{
		"it is not a zip":          zipOf("main.kasm")[:60],
		"it has no main.kasm":      zipOf("game.kasm"),
		"such as a/ and b/":        zipOf("a/main.kasm", "b/main.kasm", "c/main.kasm"),
		"it has 2001 files":        zipOf(many...),
		"larger than 16 MiB":       declaring(1, zip.FileHeader{Method: zip.Deflate, UncompressedSize64: 1 << 40}),
		"larger than 128 MiB":      declaring(9, zip.FileHeader{Method: zip.Deflate, UncompressedSize64: limits.FileSize}),
		"main.kasm is damaged":     declaring(1, zip.FileHeader{Method: zip.Deflate, UncompressedSize64: 10}),
		"or it is damaged":         declaring(4, zip.FileHeader{Method: zip.Deflate, CompressedSize64: 4000}),
		"needs a password":         declaring(1, zip.FileHeader{Method: zip.Deflate, Flags: 1}),
		"compressed in an unusual": declaring(1, zip.FileHeader{Method: 14}),
	} {
		if _, err := unzip(data, true); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func FuzzUnzip(f *testing.F) {
	f.Add(zipOf("game/main.kasm", `game\art\a.png`, "../b", "/"))
	f.Fuzz(func(t *testing.T, data []byte) {
		result, _ := unzip(data, false)
		for name := range result.files() {
			if !fs.ValidPath(name) || name == "." {
				t.Errorf("a file has the path %q", name)
			}
		}
	})
}
