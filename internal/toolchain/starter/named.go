package starter

import (
	"strconv"
	"strings"
)

// Named gives a source whose title is "Game" and whose id is "game" those of a name.
func Named(source, name string) []byte {
	return []byte(strings.NewReplacer(
		`title "Game"`, "title "+strconv.Quote(title(name)),
		`id "game"`, "id "+strconv.Quote(id(name)),
	).Replace(source))
}
