package web

import (
	"net/http"
	"strconv"
)

// Lobby returns the handler of the page that joins a host's game. Anyone may
// fetch it, so it holds nothing of the cartridge. If there is no such page, the
// error says why, and so does the handler.
func Lobby() (http.Handler, error) {
	page, err := render(built, "", config{})
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if err != nil {
			http.Error(w, "This host has no web player. Join it with `kocka join`.", http.StatusNotImplemented)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Content-Length", strconv.Itoa(len(page)))
		w.Header().Set("Cache-Control", "no-store")
		w.Write(page)
	}), err
}
