package netplay

import (
	"encoding/binary"
	"fmt"
	"net/url"
	"regexp"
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

// codePatterns find a code in a link, in a command to join, and by itself.
var codePatterns = []*regexp.Regexp{
	regexp.MustCompile(`#\s*(\w{1,64})`),
	regexp.MustCompile(`--code\W+(\w{1,64})`),
	regexp.MustCompile(`(\w{1,64})\W*$`),
}

// CodeIn returns the code in what a user has typed or pasted, which may be any part of an invitation.
func CodeIn(text string) string {
	if unescaped, err := url.PathUnescape(text); err == nil {
		text = unescaped
	}
	for _, pattern := range codePatterns {
		if match := pattern.FindStringSubmatch(text); match != nil {
			return strings.ToUpper(match[1])
		}
	}
	return ""
}
