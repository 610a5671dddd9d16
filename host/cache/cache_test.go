package cache

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

func TestAnEntryIsMadeOnceHoweverManyAsk(t *testing.T) {
	c := &Cache{Root: filepath.Join(t.TempDir(), "a [cache]")}
	var computed atomic.Int32
	var askers sync.WaitGroup
	for range 8 {
		askers.Go(func() {
			value, err := Value(t.Context(), c, "kind", Key("x"), func() (int32, error) { return computed.Add(1), nil })
			if value != 1 || err != nil {
				t.Errorf("got %d, %v", value, err)
			}
		})
	}
	askers.Wait()
}

func TestAHalfMadeEntryIsNeverUsed(t *testing.T) {
	c := &Cache{Root: t.TempDir()}
	killed := filepath.Join(c.Root, "kind", "key.draft123")
	if err := os.MkdirAll(killed, 0o755); err != nil {
		t.Fatal(err)
	}
	failure := errors.New("failed")
	_, err := c.Dir(t.Context(), "kind", "key", func(dir string) error {
		return errors.Join(failure, os.WriteFile(filepath.Join(dir, "half"), nil, 0o644))
	})
	if !errors.Is(err, failure) {
		t.Fatal(err)
	}
	dir, err := c.Dir(t.Context(), "kind", "key", func(string) error { return nil })
	if entries, _ := os.ReadDir(dir); err != nil || len(entries) != 0 || exists(killed) {
		t.Errorf("entry holds %v, error %v, old draft kept: %v", entries, err, exists(killed))
	}
}

func TestAnUnwritableCacheNamesTheRemedy(t *testing.T) {
	c := &Cache{Root: filepath.Join(os.DevNull, "cache")}
	if _, err := c.Dir(t.Context(), "kind", "key", nil); err == nil || !strings.Contains(err.Error(), "PQBENCH_CACHE") {
		t.Error(err)
	}
}

func TestKeysTellInputsApart(t *testing.T) {
	if Key("ab", "c") == Key("a", "bc") || Key(map[string]int{"a": 1, "b": 2}) != Key(map[string]int{"b": 2, "a": 1}) {
		t.Error("keys confuse their inputs")
	}
}
