package kat

import (
	"bytes"
	"compress/gzip"
	"encoding/hex"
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

// A Record is one known answer. A field that the file does not give is nil.
type Record struct {
	Name           string // how the file numbers it
	Scheme         string // if the file says
	Seed           []byte // for NIST's random source, or else key generation's random bytes
	D, Z, M        []byte // ML-KEM's random bytes
	PK, SK, CT, SS []byte
	Refused        bool // an operation must refuse its input
}

// field finds a field by any of its usual names.
func (r *Record) field(name string) *[]byte {
	switch strings.ToLower(name) {
	case "seed":
		return &r.Seed
	case "d":
		return &r.D
	case "z":
		return &r.Z
	case "m":
		return &r.M
	case "pk", "ek":
		return &r.PK
	case "sk", "dk":
		return &r.SK
	case "ct", "c":
		return &r.CT
	case "ss", "k":
		return &r.SS
	}
	return nil
}

// ReadFile reads a known-answer file, which is unzipped if its name ends in .gz.
func ReadFile(path string) ([]Record, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var content io.Reader = file
	if strings.EqualFold(filepath.Ext(path), ".gz") {
		if content, err = gzip.NewReader(file); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	records, err := Read(content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return records, nil
}

// Read reads lines of the form "name = hex", or the JSON of ACVP or Wycheproof.
func Read(r io.Reader) (records []Record, err error) {
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), MaxFileBytes+1))
	switch {
	case err != nil:
	case len(data) > MaxFileBytes:
		err = fmt.Errorf("larger than %d MiB: split it", MaxFileBytes>>20)
	case bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")):
		records, err = parseJSON(data)
	default:
		records, err = parseText(string(data))
	}
	if err == nil && len(records) == 0 {
		err = errors.New("no records: a known-answer file has lines such as `pk = 0A1B…`, as `pqbench kat` writes, or is JSON and starts with {")
	}
	return records, err
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// parseText starts a record at each count, and wherever a field repeats, so blank lines mean nothing.
func parseText(text string) (records []Record, err error) {
	var current Record
	finish := func() error {
		if current.Name == "" {
			return nil
		}
		records = append(records, current)
		return current.checkComplete()
	}
	number := 0
	for line := range strings.Lines(lineEnds.Replace(text)) {
		number++
		line, _, _ = strings.Cut(line, "#")
		name, value := cutField(line)
		field, isCount := current.field(name), strings.EqualFold(name, "count")
		if field == nil && !isCount {
			if strings.TrimSpace(line) == "" || current.Name == "" { // a title may stand above the records
				continue
			}
			return nil, fmt.Errorf("line %d: %.30q is not count, seed, pk, sk, ct, ss, d, z or m: "+
				"give one `name = hex` a line, and start a comment with #", number, strings.TrimSpace(line))
		}
		if isCount || current.Name == "" || *field != nil {
			if err := finish(); err != nil {
				return nil, err
			}
			current = Record{Name: fmt.Sprint("the record at line ", number)}
		}
		if isCount {
			current.Name = fmt.Sprintf("record %.20s (line %d)", strings.Trim(fmt.Sprintf("%q", value), `"`), number)
		} else if *field, err = decodeHex(value); err != nil {
			return nil, fmt.Errorf("line %d: %s %w", number, name, err)
		}
	}
	if err := finish(); err != nil {
		return nil, err
	}
	return records, nil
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

// checkComplete refuses a record that would pass only because its answers are missing.
func (r *Record) checkComplete() error {
	var needs []string
	switch {
	case r.Refused:
		return nil
	case len(r.Seed) == seedBytes:
		needs = []string{"pk", "sk", "ct", "ss"}
	case r.D != nil || r.Z != nil:
		needs = []string{"d", "z", "pk"}
	case r.Seed != nil:
		needs = []string{"pk"}
	case r.M == nil:
		needs = []string{"sk", "ct", "ss"}
	}
	if r.M != nil || r.CT != nil || r.SS != nil {
		needs = append(needs, "ct", "ss")
	}
	if r.M != nil {
		needs = append(needs, "pk")
	}
	for _, name := range needs {
		if len(*r.field(name)) == 0 {
			return fmt.Errorf("%s has no %s: give a whole file with its answers (.rsp, not .req)", r.Name, name)
		}
	}
	return nil
}
