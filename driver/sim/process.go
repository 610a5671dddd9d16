package sim

import (
	"bufio"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"strings"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/driver/child"
)

const (
	pipeBuffer         = 1 << 16
	defaultLongestIdle = 4096 // as in a board's shell, so that both count the same latency
)

// A process is one life of the simulated core, from power-up.
type process struct {
	cmd  *exec.Cmd
	kill context.CancelFunc
	ends [2]*os.File // ours of the two pipes
	buffers
	printed tail
}

// buffers serve one life after another, as a deep verification has hundreds.
type buffers struct {
	commands *bufio.Writer
	replies  *bufio.Reader
}

func newBuffers() buffers {
	return buffers{bufio.NewWriterSize(nil, pipeBuffer), bufio.NewReaderSize(nil, pipeBuffer)}
}

func start(program, dir string, c driver.Conditions, b buffers) (*process, error) {
	theirCommands, commands, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirCommands.Close()
	replies, theirReplies, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, commands.Close())
	}
	defer theirReplies.Close()

	startState := "+verilator+rand+reset+" + map[driver.StartState]string{driver.StartZeros: "0", driver.StartOnes: "1", driver.StartRandom: "2"}[c.Start]
	ctx, kill := context.WithCancel(context.Background())
	p := &process{
		cmd:     child.Command(ctx, program, c.Waveform, startState, fmt.Sprint("+verilator+seed+", 1+c.Seed%math.MaxInt32)),
		kill:    kill,
		ends:    [2]*os.File{commands, replies},
		buffers: b,
	}
	b.commands.Reset(commands)
	b.replies.Reset(replies)
	p.cmd.Dir = dir
	p.cmd.Stdout, p.cmd.Stderr = &p.printed, &p.printed
	p.cmd.ExtraFiles = []*os.File{theirCommands, theirReplies}
	if err := p.cmd.Start(); err != nil {
		p.stop()
		return nil, err
	}
	s := settings{
		Seed: c.Seed, GapPercent: uint64(c.GapPercent), StallPercent: uint64(c.StallPercent),
		LongestPause: uint64(max(1, c.LongestPause)), Timeout: uint64(c.TimeoutCycles), ResetCycles: driver.ResetCycles,
		LongestIdle: uint64(cmp.Or(c.LongestIdle, defaultLongestIdle)),
	}
	if c.WaitForValid {
		s.WaitForValid = 1
	}
	return p, binary.Write(p.commands, binary.LittleEndian, s)
}

func (p *process) send(a action, r driver.Request, cycles int) error {
	header := command{a, uint32(r.Op), uint32(len(r.Data)), uint32(r.ResponseBytes), uint32(cycles)}
	if err := binary.Write(p.commands, binary.LittleEndian, header); err != nil {
		return err
	}
	_, err := p.commands.Write(r.Data)
	return err
}

// receive reads one reply, and its data if it is a response.
func (p *process) receive() (reply, []byte, error) {
	var r reply
	if err := binary.Read(p.replies, binary.LittleEndian, &r); err != nil || r.Event != eventResponse {
		return r, nil, err
	}
	data := make([]byte, r.Bytes)
	_, err := io.ReadFull(p.replies, data)
	return r, data, err
}

// causeOfDeath is for a process that closed its pipe without a word.
func (p *process) causeOfDeath() error {
	err := p.cmd.Wait()
	printed := strings.TrimSpace(string(p.printed))
	if p.cmd.ProcessState.ExitCode() == exitMissingFile {
		return fmt.Errorf("a memory file is missing: put it in the core's folder, and list it under `data` in core.toml if its name is computed\n%s", printed)
	}
	return fmt.Errorf("%w (%v); its last words:\n%s", driver.ErrCrashed, fmt.Sprint(err), printed)
}

func (p *process) stop() {
	p.kill()
	for _, end := range p.ends {
		_ = end.Close()
	}
	_ = p.cmd.Wait()
}

// A tail keeps the end of what a core prints, however much that is.
type tail []byte

func (t *tail) Write(text []byte) (int, error) {
	const kept = 600
	*t = append(*t, text...)
	if extra := len(*t) - kept; extra > 0 {
		*t = append((*t)[:0], (*t)[extra:]...)
	}
	return len(text), nil
}
