// Package blank puts a game into the player's page. Package web makes the blank page; this one
// is small enough for the studio's engine, so that the studio exports just what `kocka export` does.
package blank

import (
	"cmp"
	"encoding/json"
	"html"
	"strings"
)

// The marks in a blank page. The second is the last member of its configuration.
const (
	TitleMark = "The title goes here"
	GameMark  = "The game goes here"
)

// Game is what one page has that another has not.
type Game struct {
	Title string `json:"-"`
	// Recording holds the cartridge and its boot settings. It is nil in the page that joins an online game.
	Recording []byte `json:"game"`
	// RandomSeed takes a new seed at each visit.
	RandomSeed bool `json:"randomSeed"`
	// SaveName names the save in the browser's storage. Without one, none is kept.
	SaveName string `json:"saveName"`
}

// Fill returns a blank page with the game in it. The game's texts stay text.
func (g Game) Fill(page []byte) []byte {
	object, _ := json.Marshal(g) // which escapes what would end a script
	return []byte(strings.NewReplacer(
		TitleMark, html.EscapeString(cmp.Or(g.Title, "Kocka-16")),
		`"game":"`+GameMark+`"}`, string(object[1:]),
	).Replace(string(page)))
}
