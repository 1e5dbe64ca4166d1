package studio

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"kocka/test/browser"
	"kocka/test/harness"
)

// mapData returns the data element of a layer of 6 by 4 cells in each encoding, by the name of a file for Tiled to save it as.
func mapData() map[string]string {
	cells := make([]uint32, 6*4)
	cells[0], cells[1], cells[23] = 2, 1<<31+7, 4
	list := strings.Trim(fmt.Sprint(cells), "[]")
	packed := func(compression string, wrap func(io.Writer) io.Writer) string {
		var data bytes.Buffer
		w := wrap(&data)
		binary.Write(w, binary.LittleEndian, cells) // a buffer takes everything
		if closer, closes := w.(io.Closer); closes {
			closer.Close()
		}
		return fmt.Sprintf(`<data encoding="base64" compression=%q>%s</data>`, compression, base64.StdEncoding.EncodeToString(data.Bytes()))
	}
	csv := `<data encoding="csv">` + strings.ReplaceAll(list, " ", ",") + `</data>`
	return map[string]string{
		"csv.tmx":    csv,
		"xml.tmx":    `<data><tile gid="` + strings.ReplaceAll(list, " ", `"/><tile gid="`) + `"/></data>`,
		"base64.tmx": packed("", func(w io.Writer) io.Writer { return w }),
		"zlib.tmx":   packed("zlib", func(w io.Writer) io.Writer { return zlib.NewWriter(w) }),
		"list.tmj":   csv,
		"gzip.tmj":   packed("gzip", func(w io.Writer) io.Writer { return gzip.NewWriter(w) }),
	}
}

// mapsSavedByTiled returns a project with the same map in each format, and the maps' names.
func mapsSavedByTiled(t *testing.T) (files, []string) {
	folder, project := t.TempDir(), files{"tiles.png": mapTileset()}
	read := func(path string) string {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	project["outside.tsx"], project["coin.tx"] = read("testdata/maps/outside.tsx"), read("testdata/maps/coin.tx")
	for name, text := range project {
		write(name, text)
	}
	data := mapData()
	names := slices.Sorted(maps.Keys(data))
	source := "enum COIN\n"
	for i, name := range names {
		write("rich.tmx", strings.Replace(read("testdata/maps/rich.tmx"), "DATA", data[name], 1))
		runTiled(t, folder, "tiled", "--export-map", map[string]string{".tmx": "tmx", ".tmj": "json"}[filepath.Ext(name)], "rich.tmx", name)
		project[name] = read(filepath.Join(folder, name))
		source += fmt.Sprintf("asset cells%d = map(%q)\nasset things%[1]d = objects(%[2]q)\n", i, name)
	}
	project["main.kasm"] = source + "proc main\nend\n"
	return project, names
}

func linesThatDiffer(a, b string) (count int) {
	first, second := strings.Split(a, "\n"), strings.Split(b, "\n")
	for i := range max(len(first), len(second)) {
		if i >= min(len(first), len(second)) || first[i] != second[i] {
			count++
		}
	}
	return count
}

func TestMapsKeepsWhatTiledWrote(t *testing.T) {
	harness.Need(t, "tiled", "tmxrasterizer")
	project, names := mapsSavedByTiled(t)
	project["cut.tmx"] = project["csv.tmx"][:700]
	project["zstd.tmx"] = strings.Replace(project["zlib.tmx"], `"zlib"`, `"zstd"`, 1)
	inStudio(t, project, func(s *studio) {
		s.showPane("Maps")
		s.choose("File", "cut.tmx")
		s.AwaitText("Its XML is damaged at line")
		s.choose("File", "zstd.tmx")
		s.mapDrag(browser.Left, 2, 2)
		s.AwaitText("It is compressed with zstd")

		for _, name := range names {
			s.choose("File", name)
			s.mapDrag(browser.Left, 2, 2)
		}
		for _, name := range names {
			painted := s.awaitFile(name, func(data []byte) bool { return string(data) != project[name] })
			if count := linesThatDiffer(project[name], string(painted)); count != 1 {
				s.Errorf("painting a cell of %s changed %d lines:\n%s", name, count, painted)
			}
			s.choose("File", name)
			s.choose("Add a layer", "Tile layer…")
			s.Press("Enter")
			s.AwaitGone("dialog")
			s.mapDrag(browser.Left, 4, 0)
			s.Click("label=Lower the layer")
		}

		// Tiled reads the same from each of them.
		var first string
		for _, name := range names {
			s.awaitFile(name, func(data []byte) bool {
				added := bytes.Index(data, []byte(`"Ground"`))
				return added >= 0 && added < bytes.Index(data, []byte(`da"`))
			})
			out := filepath.Join(s.TempDir(), "out.csv")
			runTiled(s.TB, s.dir, "tiled", "--export-map", "csv", name, out)
			var layers string
			for _, layer := range []string{"out_Near_Ground.csv", "out_Near_Pôda.csv"} {
				data, err := os.ReadFile(filepath.Join(filepath.Dir(out), layer))
				s.Check(err)
				layers += string(data)
			}
			if first == "" {
				first = layers
			} else if layers != first {
				s.Errorf("Tiled reads %s as\n%s\nand %s as\n%s", name, layers, names[0], first)
			}
		}
		drawn := s.drawnByTiled("gzip.tmj")
		got := []string{drawn(2*mapSide+12, 2*mapSide), drawn(4*mapSide+12, 0), drawn(mapSide+12, 0), drawn(mapSide, 0), drawn(3*mapSide, 0)}
		if want := []string{mapTileColours[0], mapTileColours[0], "#ffffff", mapTileColours[2], ""}; !slices.Equal(got, want) {
			s.Errorf("Tiled draws %q, not %q", got, want)
		}
		again := "again.tmx"
		runTiled(s.TB, s.dir, "tiled", "--export-map", "tmx", "csv.tmx", again)
		if ours, its := s.readFile("csv.tmx"), s.readFile(again); !bytes.Equal(ours, its) {
			s.Errorf("the studio wrote\n%s\nwhich Tiled saves as\n%s", ours, its)
		}

		// The source named no layer, which was enough while each map had only one.
		s.awaitFileText("main.kasm", fmt.Sprintf(`map(%q, "Pôda")`, names[len(names)-1]))
		s.build()
		for _, name := range []string{"cut.tmx", "zstd.tmx", "outside.tsx", "coin.tx"} {
			if string(s.readFile(name)) != project[name] {
				s.Errorf("%s was changed", name)
			}
		}
	})
}
