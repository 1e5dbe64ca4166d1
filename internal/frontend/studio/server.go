package studio

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"kocka/internal/frontend/studio/folder"
)

// Server gives the site to any browser on this computer, and a folder to the one that has its secret.
type Server struct {
	project *folder.Folder
	// address is where it listens, as HOST:PORT.
	address string
	secret  string
	// ticket can be traded for the secret, once, until ticketEnd.
	ticket     string
	ticketEnd  time.Time
	ticketUsed atomic.Bool
	site       http.Handler
}

// NewServer returns the handler for a listener with this address.
func NewServer(site Site, project *folder.Folder, address net.Addr) *Server {
	return &Server{
		project: project, address: address.String(), site: site.handler(),
		secret: rand.Text(), ticket: rand.Text(), ticketEnd: time.Now().Add(ticketTime),
	}
}

// ticketTime is how long a browser may take to start. If none does, the link that others may have read must not stay good.
const ticketTime = time.Minute

// Link opens the studio. A browser sends the part after the # to nobody; the page reads it.
func (s *Server) Link() string { return "http://" + s.address + "/#" + s.secret }

// OneTimeLink opens the studio once. It is for a browser's command line, which other users of the computer can read.
func (s *Server) OneTimeLink() string { return "http://" + s.address + ticketPath + s.ticket }

const (
	ticketPath = "/enter/"
	apiPath    = "/api/"
)

// Serve answers requests until the context ends, and then lets the writes that are under way finish.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler: s, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10,
		BaseContext: func(net.Listener) context.Context { return ctx },
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	// A browser opens connections that it never uses, and Shutdown would wait seconds for those.
	grace, cancel := context.WithTimeout(context.Background(), 500*time.Millisecond)
	defer cancel()
	if err := server.Shutdown(grace); errors.Is(err, context.DeadlineExceeded) {
		server.Close()
	}
	s.project.Close()
	return nil
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	for name, value := range map[string]string{
		"Cache-Control":                "no-store",
		"Content-Security-Policy":      "frame-ancestors 'none'",
		"Cross-Origin-Opener-Policy":   "same-origin",
		"Cross-Origin-Resource-Policy": "same-origin",
		"Referrer-Policy":              "same-origin",
		"X-Content-Type-Options":       "nosniff",
		"X-Frame-Options":              "DENY",
	} {
		w.Header().Set(name, value)
	}
	switch origin := r.Header.Get("Origin"); {
	case !s.isOwnHost(r.Host):
		http.Error(w, "The studio answers only at the address in its link.", http.StatusForbidden)
	case origin != "" && origin != "http://"+r.Host:
		http.Error(w, "The studio answers only its own page.", http.StatusForbidden)
	case strings.HasPrefix(r.URL.Path, ticketPath):
		s.enter(w, r)
	case !strings.HasPrefix(r.URL.Path, apiPath):
		s.site.ServeHTTP(w, r)
	case !equalSecrets(r.Header.Get("Authorization"), "Bearer "+s.secret):
		w.Header().Set("WWW-Authenticate", "Bearer")
		http.Error(w, "Open the link that `kocka studio` printed: it is new at each start.", http.StatusUnauthorized)
	default:
		api{s.project}.ServeHTTP(w, r)
	}
}

// isOwnHost keeps out a site that has pointed its own name at this computer.
func (s *Server) isOwnHost(host string) bool {
	if strings.LastIndex(host, ":") <= strings.LastIndex(host, "]") {
		host += ":80"
	}
	_, port, _ := net.SplitHostPort(s.address)
	return host == s.address || strings.EqualFold(host, "localhost:"+port)
}

func (s *Server) enter(w http.ResponseWriter, r *http.Request) {
	switch {
	case !equalSecrets(r.URL.Path, ticketPath+s.ticket) || time.Now().After(s.ticketEnd):
		http.Error(w, "This link is too old. Open the one that `kocka studio` printed.", http.StatusForbidden)
	case s.ticketUsed.Swap(true):
		http.Error(w, "This link works only once. If you have not used it, someone else on this computer has: stop `kocka studio`, "+
			"start it with --no-browser, and open the link that it prints.", http.StatusForbidden)
	default:
		http.Redirect(w, r, s.Link(), http.StatusSeeOther)
	}
}

func equalSecrets(a, b string) bool { return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }
