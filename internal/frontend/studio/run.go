package studio

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"net"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"kocka/internal/frontend/studio/folder"
	"kocka/internal/runner/launch"
	"kocka/internal/text/plain"
	"kocka/internal/toolchain/project"
	"kocka/internal/toolchain/starter"
)

// Options say how to serve a folder.
type Options struct {
	Folder      string
	Listen      Address
	OpenBrowser bool
	// Link gets the link and nothing else, and Notes what is said to the author.
	Link, Notes io.Writer
}

// Run serves the site and a folder until the context ends. A folder that is missing or empty gets the starter game.
func (s Site) Run(ctx context.Context, o Options) error {
	if err := prepare(o.Folder, o.Notes); err != nil {
		return err
	}
	opened, err := folder.Open(o.Folder)
	if err != nil {
		return err
	}
	listener, err := o.Listen.listen(opened.ID(), o.Notes)
	if err != nil {
		return err
	}
	defer listener.Close()
	server := NewServer(s, opened, listener.Addr())
	fmt.Fprintf(o.Notes, "The studio for %s is at this link, which is for you alone. Ctrl+C stops it.\n", plain.Line(o.Folder))
	if _, err := fmt.Fprintln(o.Link, server.Link()); err != nil {
		return err
	}
	if o.OpenBrowser {
		go func() { // it ends with the browser, or with this program
			if err := openBrowser(server.OneTimeLink()); err != nil {
				fmt.Fprintf(o.Notes, "No browser could be opened (%v), so please open the link yourself.\n", err)
			}
		}()
	}
	return server.Serve(ctx, listener)
}

// prepare gives the starter game to a folder that has nothing but hidden files, as after `git init`.
func prepare(path string, notes io.Writer) error {
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		return fmt.Errorf("%s: this is not a folder; to open the one that it is in, use `kocka studio %s`", path, plain.ShellWord(filepath.Dir(path)))
	}
	entries, err := os.ReadDir(path)
	isEmpty := err == nil && !slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return !strings.HasPrefix(e.Name(), ".") })
	if isEmpty || errors.Is(err, fs.ErrNotExist) {
		if err := starter.Create(path); err != nil {
			return err
		}
		fmt.Fprintf(notes, "Made a small game in %s to start from.\n", plain.Line(path))
	} else if _, err := os.Stat(filepath.Join(path, project.MainFile)); errors.Is(err, fs.ErrNotExist) {
		fmt.Fprintf(notes, "%s has no %s yet. To start from a small game, name a new folder.\n", plain.Line(path), project.MainFile)
	}
	return nil
}

// Address is a place on loopback. Without a port, it stands for the folder's usual one.
type Address struct{ host, port string }

// ParseAddress reads HOST, HOST:PORT, :PORT or nothing.
func ParseAddress(text string) (Address, error) {
	host, port, err := net.SplitHostPort(text)
	if err != nil {
		host = strings.Trim(text, "[]")
	}
	if host == "" || strings.EqualFold(host, "localhost") {
		host = "127.0.0.1"
	}
	if address, err := netip.ParseAddr(host); err != nil || !address.IsLoopback() {
		return Address{}, launch.Usagef("--listen is %q, but the studio listens only on this computer: use 127.0.0.1, ::1 or localhost, with a port if you like", text)
	}
	if _, err := strconv.ParseUint(cmp.Or(port, "0"), 10, 16); err != nil {
		return Address{}, launch.Usagef("--listen has the port %q, not a number from 0 to 65535", port)
	}
	return Address{host, port}, nil
}

// A browser keeps unsaved work for each port apart, so a folder must get the same port at each start.
// These lie below the ports that systems hand out by themselves.
const (
	firstPort = 16400
	numPorts  = 4000
	portTries = 20
)

func (a Address) listen(folderID string, notes io.Writer) (listener net.Listener, err error) {
	if a.port != "" {
		return net.Listen("tcp", net.JoinHostPort(a.host, a.port))
	}
	usual := firstPort + int(crc32.ChecksumIEEE([]byte(folderID))%numPorts)
	for try := range portTries {
		if listener, err = net.Listen("tcp", net.JoinHostPort(a.host, strconv.Itoa(usual+try))); err != nil {
			continue
		}
		if try > 0 {
			fmt.Fprintf(notes, "Port %d is taken, perhaps by a studio for this same folder. Work that was left unsaved there shows only on that port.\n", usual)
		}
		break
	}
	return listener, err
}

func openBrowser(link string) error {
	opener := []string{"xdg-open"}
	switch runtime.GOOS {
	case "darwin":
		opener = []string{"open"}
	case "windows":
		opener = []string{"rundll32", "url.dll,FileProtocolHandler"}
	}
	if chosen, err := exec.LookPath(os.Getenv("BROWSER")); err == nil {
		opener = []string{chosen}
	}
	command := exec.Command(opener[0], append(opener[1:], link)...)
	detach(command)
	return command.Run()
}
