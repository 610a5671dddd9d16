package sweep

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/pqbench/pqbench/host/record"
)

// A Journal is a folder with a file for each finished point. Unlike the cache it also remembers
// failures, which may have taken the longest. A file that a kill cut short does not parse, and so
// counts as not finished.
type Journal struct{ Dir string }

// An Entry is how a point ended.
type Entry struct {
	Records       []record.Record
	TimedOutAfter time.Duration `json:",omitzero"`
}

func (e Entry) failed() bool {
	return slices.ContainsFunc(e.Records, func(r record.Record) bool { return r.Status != record.OK || r.FlowError != "" })
}

func (j Journal) path(key string) string { return filepath.Join(j.Dir, key+".done") }

func (j Journal) get(key string) (entry Entry, finished bool) {
	data, err := os.ReadFile(j.path(key))
	return entry, err == nil && json.Unmarshal(data, &entry) == nil && len(entry.Records) > 0
}

func (j Journal) put(key string, entry Entry) error { return writeJSON(j.path(key), entry) }

func (j Journal) forget(key string) error { return os.RemoveAll(j.path(key)) }

func writeJSON[T any](path string, value T) error {
	data, err := json.Marshal(value)
	if err == nil {
		err = os.WriteFile(path, data, 0o644)
	}
	if err != nil {
		return fmt.Errorf("cannot keep the sweep's progress (%w): choose another folder with --out", err)
	}
	return nil
}
