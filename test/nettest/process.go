package nettest

import (
	"bytes"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"
)

// Process is a kocka that runs beside a test, and ends with it at the latest.
type Process struct {
	*exec.Cmd
	Out, Err Text
	t        testing.TB
	done     chan struct{}
}

// Text is what a process has written so far.
type Text struct {
	mu      sync.Mutex
	written bytes.Buffer
}

func (t *Text) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.written.Write(data)
}

func (t *Text) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.written.String()
}

// Start runs a program in a folder of its own, which is also its home.
func Start(t testing.TB, program string, args ...string) *Process {
	p := &Process{Cmd: exec.Command(program, args...), t: t, done: make(chan struct{})}
	p.Dir, p.Stdout, p.Stderr = t.TempDir(), &p.Out, &p.Err
	p.Env = append(p.Environ(), "HOME="+p.Dir, "XDG_CONFIG_HOME="+p.Dir)
	if err := p.Cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		p.Wait()
		close(p.done)
	}()
	t.Cleanup(func() {
		p.Process.Kill()
		<-p.done
	})
	return p
}

// Host starts a headless host on loopback, and returns the address and the code that it prints.
func Host(t testing.TB, program string, args ...string) (p *Process, address, code string) {
	t.Helper()
	p = Start(t, program, append([]string{"host", "--headless", "--listen", "127.0.0.1:0"}, args...)...)
	invitation := p.Await(&p.Out, `kocka join (\S+) --code (\S+)\n`)
	return p, invitation[1], invitation[2]
}

// Await waits until the process has written a pattern, and returns the match and its groups.
func (p *Process) Await(text *Text, pattern string) []string {
	p.t.Helper()
	compiled := regexp.MustCompile(pattern)
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
		ended := p.ended()
		if match := compiled.FindStringSubmatch(text.String()); match != nil {
			return match
		} else if ended || time.Now().After(deadline) {
			p.t.Fatalf("%v has not written %q, but:\n%s%s", p.Args, pattern, &p.Out, &p.Err)
		}
	}
}

func (p *Process) ended() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

// Finish waits for the process to exit with a status, and returns its last line.
func (p *Process) Finish(status int) string {
	p.t.Helper()
	<-p.done
	if got := p.ProcessState.ExitCode(); got != status {
		p.t.Fatalf("%v exits with %d, not %d:\n%s", p.Args, got, status, &p.Err)
	}
	lines := strings.Split(strings.TrimSuffix(p.Out.String(), "\n"), "\n")
	return lines[len(lines)-1]
}
