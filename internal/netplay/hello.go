package netplay

import (
	"encoding/binary"
	"fmt"
	"strings"
)

// Ticket is a random number by which a host knows a player who comes back, as
// a browser does after a reload. A guest that cannot come back has the ticket 0.
type Ticket uint64

// Hello is a guest's first message.
type Hello struct {
	Ticket Ticket
	Code   string
}

// Visitor is a guest that has shown the code.
type Visitor struct {
	Link   Link
	Ticket Ticket
}

// A hello starts with its version, and a bye keeps its layout, so that any two versions can tell each other that they differ.
func (h Hello) encode() []byte {
	data := binary.LittleEndian.AppendUint16([]byte{byte(kindHello)}, Version)
	data = binary.LittleEndian.AppendUint64(data, uint64(h.Ticket))
	return append(data, h.Code...)
}

// ReadHello reads a guest's first message. Its error is for that guest.
func ReadHello(data []byte) (Hello, error) {
	const ticketAt, codeAt = 3, 11
	if len(data) < ticketAt || kind(data[0]) != kindHello {
		return Hello{}, errMalformed
	}
	if version := binary.LittleEndian.Uint16(data[1:]); version != Version {
		return Hello{}, fmt.Errorf("the host speaks version %d of the protocol, and you version %d; open the host's link in a browser, or use the same Kocka-16", Version, version)
	}
	if len(data) < codeAt {
		return Hello{}, errMalformed
	}
	return Hello{Ticket(binary.LittleEndian.Uint64(data[ticketAt:])), string(data[codeAt:])}, nil
}

// escapes undoes what a program may do to a link that it passes on.
var escapes = strings.NewReplacer("%23", "#", "%20", " ")

// CodeIn returns the code in what a user has typed or pasted: the word after a
// link's # or a command's --code, or else the last word.
func CodeIn(text string) string {
	const longest = 64
	text = escapes.Replace(strings.ToUpper(text))
	isGap := func(char rune) bool { return (char < 'A' || char > 'Z') && (char < '0' || char > '9') }
	code := ""
	for word := range strings.FieldsFuncSeq(text, isGap) {
		code = word
	}
	for _, marker := range []string{"--CODE", "#"} {
		_, rest, _ := strings.Cut(text, marker)
		if words := strings.FieldsFunc(rest, isGap); len(words) > 0 {
			code = words[0]
		}
	}
	return code[:min(len(code), longest)]
}
