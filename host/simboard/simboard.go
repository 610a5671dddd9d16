// Package simboard runs a board's top level in Verilator, and serves it where the drivers look for
// a real one: behind a pseudo-terminal, or a pair of FIFOs.
package simboard

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/driver/child"
	"github.com/pqbench/pqbench/driver/sim"
	"github.com/pqbench/pqbench/host/cache"
	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/toolchain"
	"github.com/pqbench/pqbench/host/verilate"
	"github.com/pqbench/pqbench/hw"
)

// Compile builds the model of a top level with the given link.
func Compile(ctx context.Context, tools *toolchain.Toolchain, store *cache.Cache, top design.Design, link string) (sim.Model, error) {
	main, err := hw.FS.ReadFile("sim/board.cpp")
	if err != nil {
		return sim.Model{}, err
	}
	if link == driver.LinkXDMA {
		main = append([]byte("#define LINK_XDMA\n"), main...)
	}
	return verilate.Program(ctx, tools, store, top, verilate.Options{}, main, func([]verilate.Port) (int, error) { return 0, nil })
}

// A Board is a running model, from power-on with every register at a random value.
// Reading it gives the bytes that it sends.
type Board struct {
	io.Reader
	input, output *os.File
	cmd           *exec.Cmd
	kill          context.CancelFunc
}

// PowerOn starts a model. What the core prints goes to log.
func PowerOn(model sim.Model, clockHz int, log io.Writer) (*Board, error) {
	theirInput, input, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirInput.Close()
	output, theirOutput, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, input.Close())
	}
	defer theirOutput.Close()
	shorten(theirInput)
	ctx, kill := context.WithCancel(context.Background())
	b := &Board{Reader: output, input: input, output: output, kill: kill}
	b.cmd = child.Command(ctx, model.Program, fmt.Sprint(clockHz), "+verilator+rand+reset+2", fmt.Sprint("+verilator+seed+", 1+rand.IntN(1<<30)))
	b.cmd.Stdout, b.cmd.Stderr, b.cmd.ExtraFiles = log, log, []*os.File{theirInput, theirOutput}
	// A core may write files, so it gets a folder of its own.
	if b.cmd.Dir, err = os.MkdirTemp("", "pqbench-board"); err == nil && model.DataDir != "" {
		err = os.CopyFS(b.cmd.Dir, os.DirFS(model.DataDir))
	}
	if err == nil {
		err = b.cmd.Start()
	}
	if err != nil {
		return nil, errors.Join(err, b.Close())
	}
	return b, nil
}

// Send gives the board bytes from a host whose serial line runs at baud, in both directions.
func (b *Board) Send(data []byte, baud int) error {
	piece := binary.LittleEndian.AppendUint32(nil, uint32(baud))
	piece = binary.LittleEndian.AppendUint32(piece, uint32(len(data)))
	_, err := b.input.Write(append(piece, data...))
	return err
}

// Close switches the board off.
func (b *Board) Close() error {
	b.kill()
	_ = b.cmd.Wait() // it was killed
	return errors.Join(b.input.Close(), b.output.Close(), os.RemoveAll(b.cmd.Dir))
}

// Serve joins a board to a socket until ctx ends, or the core stops the simulation. It closes both.
func Serve(ctx context.Context, b *Board, socket *Socket) error {
	ended := make(chan error, 2)
	go func() {
		_, err := io.Copy(socket, b)
		ended <- err
	}()
	go func() {
		piece := make([]byte, 4096)
		for {
			n, err := socket.Read(piece)
			if err == nil {
				err = b.Send(piece[:n], socket.Baud())
			}
			if err != nil {
				ended <- err
				return
			}
		}
	}()
	var err error
	select {
	case <-ctx.Done():
	case err = <-ended:
		err = errors.Join(errors.New("the simulated board stopped: `pqbench verify` tells whether its core crashes or calls $finish"), err)
	}
	return errors.Join(err, b.Close(), socket.Close())
}
