package netplay

import (
	"fmt"
	"strings"
)

// News is what a host tells its watchers about the players.
type News uint8

// The first three are the states of pad 2. The others come just before the end of the game.
const (
	SeatTaken News = iota
	SeatKept
	SeatFree
	HostQuit
	GuestQuit
	GuestLost
	PlayersDiffer

	numNews
)

var newsTexts = [numNews]string{
	SeatTaken:     "a guest plays pad 2",
	SeatKept:      fmt.Sprintf("the player of pad 2 is away, and has %v to come back", seatKeptFor),
	SeatFree:      "the player of pad 2 has left; join again to take that pad",
	HostQuit:      "the host has ended the game",
	GuestQuit:     "the player of pad 2 has ended the game",
	GuestLost:     "the player of pad 2 is lost, so the game has stopped",
	PlayersDiffer: "the two players' consoles differ, so the game has stopped",
}

func (n News) String() string { return newsTexts[n] }

// Sentence gives a message of this package a capital letter. None is empty, and each starts with a letter of our own.
func Sentence(message string) string { return strings.ToUpper(message[:1]) + message[1:] }
