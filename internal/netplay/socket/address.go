package socket

import (
	"fmt"
	"net"
	"net/url"
	"strconv"
	"strings"
)

// DefaultPort is the year of Tetris.
const DefaultPort = "1984"

// Address is where a host is.
type Address struct {
	// URL is that of the host's WebSocket.
	URL string
	// Code is the one in a host's link, or empty.
	Code string
}

// ParseAddress reads HOST, HOST:PORT, or the link that a host prints.
func ParseAddress(text string) (Address, error) {
	text = strings.TrimSpace(text)
	bare := !strings.Contains(text, "://")
	link := text
	if bare {
		link = "http://" + text
	}
	u, err := url.Parse(link)
	if err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https" {
		return Address{}, fmt.Errorf("the address %q is not HOST, HOST:PORT or a link that starts with http:// or https://", text)
	}
	if bare && u.Port() == "" {
		u.Host = net.JoinHostPort(u.Hostname(), DefaultPort)
	}
	socket := url.URL{Scheme: u.Scheme, Host: u.Host, Path: strings.TrimSuffix(u.Path, "/") + path}
	return Address{URL: socket.String(), Code: u.Fragment}, nil
}

// ListenAddress adds the default port to an address that has none. An empty host stands for every interface.
func ListenAddress(text string) string {
	if _, _, err := net.SplitHostPort(text); err == nil {
		return text
	}
	return net.JoinHostPort(strings.Trim(text, "[]"), DefaultPort)
}

// Reachable returns an address to tell a guest: the one listened at or, if that
// stands for every interface, this machine's on its local network.
func Reachable(listening *net.TCPAddr, interfaces []net.Addr) string {
	if !listening.IP.IsUnspecified() {
		return listening.String()
	}
	best := net.IPv4(127, 0, 0, 1)
	for _, address := range interfaces {
		if network, ok := address.(*net.IPNet); ok && network.IP.To4() != nil && network.IP.IsGlobalUnicast() {
			best = network.IP
			break
		}
	}
	return net.JoinHostPort(best.String(), strconv.Itoa(listening.Port))
}
