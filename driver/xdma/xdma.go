// Package xdma reaches a board over PCIe, through the stream devices of Xilinx's XDMA driver.
// A pair of FIFOs with the same names stands in for them on a simulated board.
package xdma

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/driver/link"
)

// The nodes of a card are its prefix, such as /dev/xdma0, with these endings.
const (
	ToCard   = "_h2c_0"
	FromCard = "_c2h_0"
	control  = "_control"
)

// Open locks a card's first channel, and greets the shell on it.
func Open(ctx context.Context, prefix string, limits link.Limits) (*link.Device, error) {
	p, err := openPort(prefix)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", prefix, err)
	}
	const reload = "load a bitstream from `pqbench board build`, then reboot, or rescan the PCIe bus and reload the xdma module"
	return link.Open(ctx, p, link.Medium{
		Link: driver.LinkXDMA, Name: prefix, ByteTime: time.Microsecond, Silent: reload, Garbled: reload,
	}, limits)
}

// transferBytes is a multiple of 64, as the IP demands of every read.
const transferBytes = 16 << 10

type port struct {
	toCard, fromCard  *os.File
	sending, received []byte
}

func openPort(prefix string) (*port, error) {
	toCard, err := openNode(prefix+ToCard, os.O_WRONLY)
	if err != nil {
		return nil, explain(err)
	}
	// The driver lets any number of writers in.
	if err := unix.Flock(int(toCard.Fd()), unix.LOCK_EX|unix.LOCK_NB); err != nil {
		return nil, errors.Join(explain(err), toCard.Close())
	}
	if err := checkStreamMode(prefix + control); err != nil {
		return nil, errors.Join(err, toCard.Close())
	}
	// To this driver O_TRUNC means that a read ends with a packet.
	fromCard, err := openNode(prefix+FromCard, os.O_RDONLY|os.O_TRUNC)
	if err != nil {
		return nil, errors.Join(explain(err), toCard.Close())
	}
	return &port{toCard: toCard, fromCard: fromCard, sending: aligned(), received: aligned()}, nil
}

// openNode looks before it opens, since O_TRUNC would erase a plain file.
func openNode(path string, flag int) (*os.File, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case info.Mode()&fs.ModeNamedPipe != 0:
		flag = flag&^os.O_TRUNC | syscall.O_NONBLOCK // or it would wait for a server
	case info.Mode()&fs.ModeCharDevice == 0:
		return nil, fmt.Errorf("%s is not a device of the XDMA driver: name the card by its prefix, such as xdma:/dev/xdma0", path)
	}
	return os.OpenFile(path, flag, 0)
}

// checkStreamMode reads the identifiers of both engines, where the control node can be read.
func checkStreamMode(path string) error {
	const streamBit, deadLink = 1 << 15, 0xffffffff
	registers, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
		return nil
	} else if err != nil {
		return err
	}
	defer registers.Close()
	for _, offset := range []int64{0x0000, 0x1000} {
		var word [4]byte
		if _, err := registers.ReadAt(word[:], offset); err != nil {
			return err
		}
		switch identifier := binary.LittleEndian.Uint32(word[:]); {
		case identifier == deadLink:
			return errors.New("the PCIe link is down, as after loading a bitstream: reboot, or rescan the bus and reload the xdma module")
		case identifier&streamBit == 0:
			return errors.New("the card's bitstream has XDMA in memory-mapped mode: load one from `pqbench board build`")
		}
	}
	return nil
}

func explain(err error) error {
	const oldTimeout = syscall.Errno(512) // ERESTARTSYS, from drivers before June 2026
	switch {
	case errors.Is(err, syscall.ETIMEDOUT), errors.Is(err, oldTimeout): // also what a signal causes
		return link.ErrAborted
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%w: load the bitstream and then the xdma kernel module, and name the card by its prefix, such as xdma:/dev/xdma0", err)
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("%w: give yourself access to the card's nodes with a udev rule", err)
	case errors.Is(err, syscall.EBUSY), errors.Is(err, syscall.EWOULDBLOCK):
		return errors.New("the card is in use by another program: wait for it, or close it")
	case errors.Is(err, syscall.EIO):
		return fmt.Errorf("a DMA engine failed (%w): the card was reset or removed; reload the xdma module", err)
	case errors.Is(err, io.EOF), errors.Is(err, syscall.EPIPE), errors.Is(err, syscall.ENXIO), errors.Is(err, syscall.ENODEV):
		return errors.New("the card is gone: it was removed, or `pqbench board serve` has stopped")
	}
	return err
}

func (p *port) Send(data []byte) error {
	for len(data) > 0 {
		n := copy(p.sending, data)
		if _, err := p.toCard.Write(p.sending[:n]); err != nil {
			return explain(err)
		}
		data = data[n:]
	}
	return nil
}

// Receive is always under way, since the card can send only while a read is posted.
func (p *port) Receive() ([]byte, error) {
	n, err := p.fromCard.Read(p.received)
	return p.received[:n], explain(err)
}

func (p *port) Close() error { return errors.Join(p.fromCard.Close(), p.toCard.Close()) }
