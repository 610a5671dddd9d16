// Package uart reaches a board over a serial port.
package uart

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/driver/link"
)

// DefaultBaud is a rate that the USB bridge of every listed board makes exactly.
const DefaultBaud = 1_000_000

// Bauds lists the rates that the serial library can set on Linux, from 9600 up.
var Bauds = []int{
	9600, 19200, 38400, 57600, 115200, 230400, 460800, 500000, 576000, 921600,
	1000000, 1152000, 1500000, 2000000, 2500000, 3000000, 3500000, 4000000,
}

// CheckBaud refuses a rate that Open could not set.
func CheckBaud(baud int) error {
	if !slices.Contains(Bauds, baud) {
		return fmt.Errorf("a serial port cannot run at %d baud: choose one of %v", baud, Bauds)
	}
	return nil
}

const (
	bitsPerByte = 10
	// readTimeout is the library's shortest. With none, closing would wait for a byte.
	readTimeout = 100 * time.Millisecond
)

// Open locks a serial port, and greets the board on it.
func Open(ctx context.Context, path string, baud int, limits link.Limits) (*link.Device, error) {
	if err := CheckBaud(baud); err != nil {
		return nil, err
	}
	p, err := openPort(path, baud)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	built := fmt.Sprintf("that the bitstream was built for %d baud (name another baud rate as uart:PORT@RATE)", baud)
	return link.Open(ctx, p, link.Medium{
		Link: driver.LinkUART, Name: path, ByteTime: bitsPerByte * time.Second / time.Duration(baud),
		Silent:  "load a bitstream with `pqbench board flash`; check " + built + ", and that this is the board's serial port, often the second of two",
		Garbled: "check " + built + ", that it came from `pqbench board build`, and the cable",
	}, limits)
}

// line is a port of the serial library.
type line interface {
	io.ReadWriteCloser
	Flush() error // discards what waits in both directions
}

type port struct {
	line   line
	lock   *flock.Flock
	buffer [4096]byte
}

// openPort locks first, so that it never changes the rate under another user of the port.
func openPort(path string, baud int) (*port, error) {
	if info, err := os.Stat(path); err != nil {
		return nil, explain(err)
	} else if info.Mode()&fs.ModeCharDevice == 0 {
		return nil, errNoSerialPort
	}
	lock := flock.New(path, flock.SetFlag(os.O_RDWR|syscall.O_NOCTTY|syscall.O_NONBLOCK))
	if locked, err := lock.TryLock(); err != nil {
		return nil, explain(err)
	} else if !locked {
		return nil, explain(syscall.EBUSY)
	}
	opened, err := openLine(path, baud)
	if err != nil {
		return nil, errors.Join(explain(err), lock.Close())
	}
	p := &port{line: opened, lock: lock}
	if err := opened.Flush(); err != nil {
		return nil, errors.Join(err, p.Close())
	}
	return p, nil
}

var (
	errNoSerialPort = errors.New("this is not a serial port: look for the board's under /dev/serial/by-id/")
	errUnplugged    = errors.New("the port is gone: the board was unplugged or switched off")
)

func explain(err error) error {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return errors.New("no such port: plug the board in, and look for it under /dev/serial/by-id/")
	case errors.Is(err, fs.ErrPermission):
		return errors.New("permission denied: join the port's group, usually with `sudo usermod -aG dialout $USER`, and log in again")
	case errors.Is(err, syscall.EBUSY):
		return errors.New("the port is in use by another program: wait for it, or close it")
	case errors.Is(err, syscall.ENOTTY):
		return errNoSerialPort
	case errors.Is(err, syscall.EIO), errors.Is(err, syscall.ENXIO), errors.Is(err, syscall.ENODEV):
		return errUnplugged
	}
	return err
}

func (p *port) Send(data []byte) error {
	_, err := p.line.Write(data)
	return explain(err)
}

// Receive tells a time-out from a hang-up, which both read as the end of a file, by their speed.
func (p *port) Receive() ([]byte, error) {
	began := time.Now()
	n, err := p.line.Read(p.buffer[:])
	switch {
	case !errors.Is(err, io.EOF):
		return p.buffer[:n], explain(err)
	case time.Since(began) < readTimeout/4:
		return nil, errUnplugged
	}
	return nil, nil
}

// Close discards unsent bytes first, for which the system would wait.
func (p *port) Close() error {
	_ = p.line.Flush() // fails on a port that is gone
	return errors.Join(p.lock.Close(), p.line.Close())
}
