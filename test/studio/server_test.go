package studio

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"kocka/test/browser"
	"kocka/test/fullbuild"
	"kocka/test/nettest"
)

func TestTheBrowserThatItOpensGetsInAndAnotherPageDoesNot(t *testing.T) {
	s := newStudio(browser.Chromium(t))
	opener := filepath.Join(t.TempDir(), "opener")
	s.Check(os.WriteFile(opener, []byte("#!/bin/sh\necho \"$1\" >\"$0.link\"\n"), 0o777))
	program := fullbuild.WithStudio(t)
	s.server = nettest.Start(t, "env", "BROWSER="+opener, program, "studio", s.dir)
	printed := s.server.Await(&s.server.Out, `^(http://\S+/)#(\S+)\n$`)
	s.Until(func() error {
		link, _ := os.ReadFile(opener + ".link")
		_, err := fmt.Sscanln(string(link), &s.link)
		return err
	})
	s.open()

	// Even with the secret, a page of another origin cannot use the folder.
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, "<!doctype html>")
	}))
	defer other.Close()
	s.AllowErrors("CORS policy")
	s.Navigate(other.URL)
	s.Await(`await fetch(%q, {method: "PUT", body: "x", headers: {Authorization: %q, "If-None-Match": "*"}}).then(() => false, () => true)`,
		printed[1]+"api/files/planted.txt", "Bearer "+printed[2])
	s.awaitNoFile("planted.txt")
	s.stopServer()
}
