package studio

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"

	"kocka/test/browser"
)

func (s *studio) exportAs(item string) (path string, data []byte) {
	s.Helper()
	path = s.Download(func() {
		s.Click("label=Export")
		s.Click("label=" + item)
	})
	data, err := os.ReadFile(path)
	s.Check(err)
	return path, data
}

// expectExport compares an export with what a command writes for the files on the disk.
func (s *studio) expectExport(item string, command ...string) string {
	s.Helper()
	path, exported := s.exportAs(item)
	s.kocka(append(command, ".", "-o", "../made")...)
	if made := s.readFile("../made"); !bytes.Equal(exported, made) {
		s.Errorf("%s has %d bytes, which differ from the %d of kocka %v", path, len(exported), len(made), command)
	}
	return path
}

func TestExportGivesWhatTheCommandsGive(t *testing.T) {
	const title = `<b>"Tom" & žaba</b>`
	project := starterFiles()
	source := strings.Replace(project["main.kasm"], `title "game"`, `title "<b>\"Tom\" & žaba</b>"`, 1)
	project["main.kasm"] = source + "this is wrong\n"
	inStudio(t, project, func(s *studio) {
		s.Click("label=Export")
		s.Photograph("export")
		s.Click("label=Cartridge (.k16)")
		s.AwaitText("nothing was exported")
		s.awaitReload(func() { s.writeFile("main.kasm", source) })

		s.expectExport("Cartridge (.k16)", "build")
		if slices.ContainsFunc(s.Requests(), func(url string) bool { return strings.Contains(url, "player") }) {
			s.Error("the player was fetched before it was needed")
		}
		s.Click("label=Export")
		s.Click("label=Include the source in these")
		page := s.expectExport("Web page (.html)", "export", "--strip")

		s.Navigate("file://" + page)
		s.Await("kocka.frame() > 10 && document.title === %q", title)
	})
}

func TestTheStaticSiteExportsAPage(t *testing.T) {
	s := openStaticStudio(browser.Chromium(t))
	s.Click("label=New game")
	s.Click("text=Create")
	s.awaitStart()
	page, _ := s.exportAs("Web page (.html)")
	s.Navigate("file://" + page)
	s.Await("kocka.frame() > 10")
}
