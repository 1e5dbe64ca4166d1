//go:build !cgo

package desktop

import (
	"errors"

	"kocka/internal/frontend/player/device"
)

// Open fails, as SDL needs cgo.
func Open(device.Config) (device.Device, error) {
	return nil, errors.New("this kocka was built without cgo, so it has no window; use --headless, or build it with CGO_ENABLED=1 and SDL 2")
}
