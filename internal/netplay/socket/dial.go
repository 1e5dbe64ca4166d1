package socket

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"

	"github.com/coder/websocket"

	"kocka/internal/netplay"
)

// client follows no redirect, with which a host could send its guest's requests elsewhere.
var client = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// Dial connects to a host. The channel is signalled when a message has come. Close the link, and wait for it.
func Dial(ctx context.Context, address Address) (*Link, <-chan struct{}, error) {
	ctx, cancel := context.WithTimeout(ctx, netplay.Silence)
	defer cancel()
	wake := make(chan struct{}, 1)
	link := newLink(address.URL, wake)
	guard := link.controlGuard()
	conn, response, err := websocket.Dial(ctx, address.URL, &websocket.DialOptions{
		HTTPClient:     client,
		OnPingReceived: guard,
		OnPongReceived: func(ctx context.Context, payload []byte) { guard(ctx, payload) },
	})
	if err != nil {
		return nil, nil, dialError(response, err)
	}
	link.start(conn)
	return link, wake, nil
}

func dialError(response *http.Response, err error) error {
	if response != nil {
		return fmt.Errorf("the server at that address is not a Kocka-16 host (HTTP status %d)", response.StatusCode)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("no answer came within %v", netplay.Silence)
	}
	if failure, ok := errors.AsType[*net.OpError](err); ok {
		return failure.Err
	}
	return err
}
