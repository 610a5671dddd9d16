//go:build linux || cgo

package uart

import "github.com/tarm/serial"

func openLine(path string, baud int) (line, error) {
	return serial.OpenPort(&serial.Config{Name: path, Baud: baud, ReadTimeout: readTimeout})
}
