package record

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/google/renameio/v2"
	"golang.org/x/sync/errgroup"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Format is the version of the file format.
const Format = 1

// MaxFileBytes bounds one file of records; a record takes about 1 kB.
const MaxFileBytes = 256 << 20

type file struct {
	Format  int      `json:"format"`
	Results []Record `json:"results"`
}

// Write prints records in the form that they are stored in.
func Write(w io.Writer, records []Record) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(file{Format: Format, Results: append([]Record{}, records...)})
}

// Read is the inverse of Write.
func Read(r io.Reader) ([]Record, error) {
	text := transform.NewReader(r, unicode.BOMOverride(transform.Nop))
	data, err := io.ReadAll(io.LimitReader(text, MaxFileBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > MaxFileBytes {
		return nil, fmt.Errorf("larger than %d MiB: split it", MaxFileBytes>>20)
	}
	var content file
	err = json.Unmarshal(data, &content)
	switch {
	case content.Format > Format:
		return nil, fmt.Errorf("format %d is newer than this pqbench reads: upgrade pqbench", content.Format)
	case err != nil:
		return nil, fmt.Errorf("not a file of records (%s): measure again, or delete it", explain(data, err))
	case content.Format < 1:
		return nil, errors.New(`not a file of records, which begins {"format": 1, "results": [: move it away`)
	}
	for i := range content.Results {
		if err := content.Results[i].check(); err != nil {
			return nil, fmt.Errorf("record %d %w: measure again, or delete it", i+1, err)
		}
	}
	return content.Results, nil
}

// explain puts an error of decoding in the file's terms, with its line.
func explain(data []byte, err error) string {
	line := func(offset int64) int { return 1 + bytes.Count(data[:min(int(offset), len(data))], []byte("\n")) }
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		key := wrong.Field[strings.LastIndexByte(wrong.Field, '.')+1:]
		return fmt.Sprintf("line %d: %s cannot be a JSON %s", line(wrong.Offset), key, wrong.Value)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Sprintf("line %d: %v", line(syntax.Offset), err)
	}
	return err.Error()
}

// ReadFile reads one file of records.
func ReadFile(path string) ([]Record, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	records, err := Read(f)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return records, nil
}

// Load reads the .json files of a folder, not recursively, or one file. Each damaged file gives
// one error in damaged, and the rest are still read.
func Load(path string) (records []Record, damaged []error, err error) {
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		records, err = ReadFile(path)
		return records, nil, err
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, nil, err
	}
	found, failures := make([][]Record, len(entries)), make([]error, len(entries))
	var readers errgroup.Group
	readers.SetLimit(runtime.GOMAXPROCS(0))
	for i, entry := range entries {
		if name := entry.Name(); !entry.IsDir() && !strings.HasPrefix(name, ".") && strings.EqualFold(filepath.Ext(name), ".json") {
			readers.Go(func() error {
				found[i], failures[i] = ReadFile(filepath.Join(path, name))
				return nil
			})
		}
	}
	_ = readers.Wait()
	for _, err := range failures {
		if err != nil {
			damaged = append(damaged, err)
		}
	}
	return slices.Concat(found...), damaged, nil
}

// Save stores a record in dir, atomically, in place of an earlier one of the same identity.
// A failure on a real board is kept beside that board's last good figure, since a lab may not be
// able to take it again; the next success clears it.
func Save(dir string, r Record) error {
	stem := filepath.Join(dir, r.FileStem())
	path, failedPath := stem+".json", stem+".failed.json"
	if r.Status != OK && r.OnRealBoard() {
		path = failedPath
	}
	var text bytes.Buffer
	if err := Write(&text, []Record{r}); err != nil {
		return err
	}
	if old, err := os.ReadFile(path); err != nil || !bytes.Equal(old, text.Bytes()) {
		err := os.MkdirAll(dir, 0o755)
		if err == nil {
			err = renameio.WriteFile(path, text.Bytes(), 0o644, renameio.WithTempDir(dir))
		}
		if err != nil {
			return fmt.Errorf("cannot save a record (%w): choose another folder with --out", err)
		}
	}
	if path != failedPath {
		_ = os.Remove(failedPath)
	}
	return nil
}

var unsafeInName = regexp.MustCompile(`[^A-Za-z0-9_]+`)

// FileStem names the record's file: readable, and unique to its identity.
func (r Record) FileStem() string {
	const longest = 120
	words := unsafeInName.ReplaceAllString(strings.Join([]string{string(r.Kind), r.Core, r.Preset, r.Scheme, r.Op, r.Flow}, " "), "-")
	digest := sha256.Sum256([]byte(r.Identity()))
	return fmt.Sprintf("%s-%x", strings.Trim(words[:min(len(words), longest)], "-"), digest[:5])
}

// OnRealBoard reports whether the record was taken on physical hardware.
func (r Record) OnRealBoard() bool {
	return r.Target != "" && r.Target != "sim" && !r.SimulatedBoard
}
