package simboard

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"syscall"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
	"golang.org/x/term"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/driver/xdma"
)

// A Socket is the board's end of a link, whose other end a driver opens by Path.
// Hosts may come and go.
type Socket struct {
	io.Reader
	io.Writer
	Path  string
	Baud  func() int // the rate that the host has set
	Close func() error
}

// Listen makes a socket for a link. Where the host's rate cannot be told, baud stands for it.
func Listen(link string, baud int) (*Socket, error) {
	if link == driver.LinkXDMA {
		return listenOnFIFOs()
	}
	blocking, slave, err := pty.Open()
	if err != nil {
		return nil, err
	}
	defer blocking.Close()
	master, err := pollable(blocking)
	if err != nil {
		return nil, errors.Join(err, slave.Close())
	}
	// The slave stays open, or the master would fail between hosts. It must not echo.
	fd := int(slave.Fd())
	s := &Socket{
		Reader: master, Writer: master, Path: slave.Name(),
		Baud:  func() int { return lineRate(fd, baud) },
		Close: func() error { return errors.Join(master.Close(), slave.Close()) },
	}
	if _, err := term.MakeRaw(fd); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// pollable copies a file so that closing the copy ends a read in progress.
func pollable(file *os.File) (*os.File, error) {
	fd, err := unix.FcntlInt(file.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	if err := unix.SetNonblock(fd, true); err != nil {
		return nil, errors.Join(err, unix.Close(fd))
	}
	return os.NewFile(uintptr(fd), file.Name()), nil
}

func listenOnFIFOs() (*Socket, error) {
	dir, err := os.MkdirTemp("", "pqbench-xdma")
	if err != nil {
		return nil, err
	}
	prefix := filepath.Join(dir, "xdma0")
	toCard, toErr := makeFIFO(prefix + xdma.ToCard)
	fromCard, fromErr := makeFIFO(prefix + xdma.FromCard)
	s := &Socket{
		Reader: toCard, Writer: fromCard, Path: prefix,
		Baud:  func() int { return 1 },
		Close: func() error { return errors.Join(toCard.Close(), fromCard.Close(), os.RemoveAll(dir)) },
	}
	if err := errors.Join(toErr, fromErr); err != nil {
		_ = s.Close()
		return nil, err
	}
	return s, nil
}

// makeFIFO opens both ends, so that the FIFO neither waits for a host nor ends with one.
func makeFIFO(path string) (*os.File, error) {
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		return nil, err
	}
	return os.OpenFile(path, os.O_RDWR, 0)
}
