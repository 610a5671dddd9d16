package kat

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxFileBytes bounds a file once unzipped. NIST's hundred records take about 1 MB.
const MaxFileBytes = 256 << 20

// ReadFile is Read on a file, which is unzipped if its name ends in .gz. An error of the file names
// it; one from take is returned as it is.
func ReadFile(path string, take func(Record) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	var content io.Reader = file
	if strings.EqualFold(filepath.Ext(path), ".gz") {
		content, err = gzip.NewReader(file)
	}
	var refusal error
	if err == nil {
		err = Read(content, func(r Record) error {
			refusal = take(r)
			return refusal
		})
	}
	if err != nil && refusal == nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return err
}

// Read hands each record to take, and stops at its first error. It reads lines of the form
// "name = hex" as they come, and the JSON of ACVP or Wycheproof as a whole.
func Read(r io.Reader, take func(Record) error) error {
	text := bufio.NewReader(&bounded{Reader: transform.NewReader(r, unicode.BOMOverride(transform.Nop))})
	start, err := text.Peek(text.Size())
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	parse := parseText
	if bytes.HasPrefix(bytes.TrimSpace(start), []byte("{")) {
		parse = parseJSON
	}
	count := 0
	err = parse(text, func(r Record) error {
		count++
		return take(r)
	})
	if err == nil && count == 0 {
		err = errors.New("no records: a known-answer file has lines such as `pk = 0A1B…`, as `pqbench kat` writes, or is JSON and starts with {")
	}
	return err
}

// A bounded reader fails past MaxFileBytes.
type bounded struct {
	io.Reader
	read int
}

func (b *bounded) Read(data []byte) (int, error) {
	n, err := b.Reader.Read(data)
	if b.read += n; b.read > MaxFileBytes {
		return 0, fmt.Errorf("larger than %d MiB: split it", MaxFileBytes>>20)
	}
	return n, err
}
