package export

import (
	"bufio"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/host/encoding"
)

const statusRefused = 1

// The flags of a beat, as the testbench reads them.
const (
	flagLast = 1 << iota
	flagSigned
	flagUnreduced
)

// leeway gives the flags that let a coefficient take more than one form.
func leeway(form encoding.Form) (flags int) {
	if form.Signed {
		flags |= flagSigned
	}
	if form.Unreduced {
		flags |= flagUnreduced
	}
	return flags
}

// A beatFile holds one beat a line, for $readmemh. Its errors wait for close.
type beatFile struct {
	file         *os.File
	err          error
	text         *bufio.Writer
	width, beats int
}

func createBeats(path string, width int) *beatFile {
	file, err := os.Create(path)
	return &beatFile{file: file, err: err, text: bufio.NewWriter(file), width: width}
}

func (f *beatFile) packet(title string, user uint8, flags int, fields [][]byte) {
	fmt.Fprintf(f.text, "// %s\n", title)
	for rest := driver.Pack(fields, f.width); len(rest) > 0; f.beats++ {
		beat := rest[:f.width/8]
		if rest = rest[len(beat):]; len(rest) == 0 {
			flags |= flagLast
		}
		slices.Reverse(beat)
		// Package fmt would take nine tenths of an export's time.
		line := append(hex.AppendEncode(f.text.AvailableBuffer(), []byte{user}), '_', '0'+byte(flags), '_')
		_, _ = f.text.Write(append(hex.AppendEncode(line, beat), '\n'))
	}
}

func (f *beatFile) close() error {
	if f.err != nil {
		return f.err
	}
	return errors.Join(f.text.Flush(), f.file.Close())
}
