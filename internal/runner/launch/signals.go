package launch

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"
)

// timeToFinish is how long further signals are ignored, as a closing terminal sends two. After that, one kills.
const timeToFinish = 2 * time.Second

// Process is the signals and the standard streams of a running game.
type Process struct {
	// Context ends at a signal to stop, or when nobody reads standard output any more.
	Context context.Context

	stop    context.CancelFunc
	signals chan os.Signal
	onCtrlC atomic.Pointer[func()]
	// lost is the first error in writing standard output.
	lost atomic.Pointer[error]
}

// listen starts a goroutine that lasts as long as the process.
func (p *Process) listen() {
	p.Context, p.stop = context.WithCancel(context.Background())
	p.signals = make(chan os.Signal, 8)
	signal.Notify(p.signals, os.Interrupt, syscall.SIGTERM, syscall.SIGPIPE)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(p.signals, syscall.SIGHUP)
	}
	context.AfterFunc(p.Context, func() { time.AfterFunc(timeToFinish, p.StopListening) })
	go func() {
		for received := range p.signals {
			if handle := p.onCtrlC.Load(); handle != nil && received == os.Interrupt {
				(*handle)()
			} else if received != syscall.SIGPIPE { // a guest's socket raises that too, so Write deals with it
				p.stop()
			}
		}
	}()
}

// StopListening lets a signal kill the process again.
func (p *Process) StopListening() { signal.Stop(p.signals) }

// OnCtrlC makes Ctrl-C call handle, on another goroutine, and not end the game.
func (p *Process) OnCtrlC(handle func()) { p.onCtrlC.Store(&handle) }

// Interrupted returns how the command ends if it was told to stop, and otherwise nil.
func (p *Process) Interrupted() error {
	if p.Context.Err() != nil {
		return Exit{Status: StatusInterrupted}
	}
	return nil
}

// Write writes to standard output. A closed pipe counts as a signal to stop.
func (p *Process) Write(data []byte) (int, error) {
	n, err := os.Stdout.Write(data)
	if errors.Is(err, syscall.EPIPE) {
		p.stop()
		return len(data), nil
	}
	if err != nil {
		p.lost.CompareAndSwap(nil, &err)
	}
	return n, err
}

// Stdin returns standard input, which ends at a signal to stop. Its goroutine ends with the input or the process.
func (p *Process) Stdin() io.Reader {
	reader, writer := io.Pipe()
	context.AfterFunc(p.Context, func() { writer.Close() })
	go func() {
		_, err := io.Copy(writer, os.Stdin)
		writer.CloseWithError(err)
	}()
	return reader
}
