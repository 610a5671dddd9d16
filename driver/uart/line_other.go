//go:build !linux && !cgo

package uart

import "errors"

func openLine(string, int) (line, error) {
	return nil, errors.New("on this system the serial library needs cgo: build pqbench with CGO_ENABLED=1")
}
