package kat

import (
	"bufio"
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"strings"
)

const maxLineBytes = 1 << 20

// parseText starts a record at each count, and wherever a field repeats, so blank lines mean nothing.
func parseText(text io.Reader, take func(Record) error) (err error) {
	var current Record
	finish := func() error {
		if current.Name == "" {
			return nil
		}
		if err := current.checkComplete(); err != nil {
			return err
		}
		return take(current)
	}
	lines := bufio.NewScanner(text)
	lines.Buffer(nil, maxLineBytes)
	lines.Split(atAnyLineEnd)
	number := 1
	for ; lines.Scan() && lines.Err() == nil; number++ {
		line, _, _ := strings.Cut(lines.Text(), "#")
		name, value := cutField(line)
		field, isCount := current.field(name), strings.EqualFold(name, "count")
		if field == nil && !isCount {
			if strings.TrimSpace(line) == "" || current.Name == "" { // a title may stand above the records
				continue
			}
			return fmt.Errorf("line %d: %.30q is not count, seed, pk, sk, ct, ss, d, z or m: "+
				"give one `name = hex` a line, and start a comment with #", number, strings.TrimSpace(line))
		}
		if isCount || current.Name == "" || *field != nil {
			if err := finish(); err != nil {
				return err
			}
			current = Record{Name: fmt.Sprint("the record at line ", number)}
		}
		if isCount {
			current.Name = fmt.Sprintf("record %.20s (line %d)", strings.Trim(fmt.Sprintf("%q", value), `"`), number)
		} else if *field, err = decodeHex(value); err != nil {
			return fmt.Errorf("line %d: %s %w", number, name, err)
		}
	}
	if err := lines.Err(); errors.Is(err, bufio.ErrTooLong) {
		return fmt.Errorf("line %d is longer than %d MiB: is this a known-answer file?", number, maxLineBytes>>20)
	} else if err != nil {
		return err
	}
	return finish()
}

// atAnyLineEnd is bufio.ScanLines that also takes a lone carriage return.
func atAnyLineEnd(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if i := bytes.IndexAny(data, "\r\n"); i >= 0 && i+1 < len(data) && data[i] == '\r' && data[i+1] != '\n' {
		return i + 1, data[:i], nil
	}
	return bufio.ScanLines(data, atEOF)
}

func cutField(line string) (name, value string) {
	if i := strings.IndexAny(line, "=:"); i >= 0 {
		return strings.TrimSpace(line[:i]), strings.TrimSpace(line[i+1:])
	}
	return "", ""
}

// decodeHex never returns nil for a good value, since an empty field is not an absent one.
func decodeHex(value string) ([]byte, error) {
	digits := strings.TrimPrefix(strings.ToLower(strings.Join(strings.Fields(value), "")), "0x")
	data, err := hex.AppendDecode([]byte{}, []byte(digits))
	if err != nil {
		return nil, fmt.Errorf("is not whole bytes in hexadecimal (%w): was the file cut short or edited?", err)
	}
	return data, nil
}
