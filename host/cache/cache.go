// Package cache keeps the products of slow work by the content of their inputs.
// Any number of processes may share one cache: an entry appears whole or not at all.
package cache

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// A Cache is a folder of entries.
type Cache struct {
	Root string
	// Abort, if set, is told when the disk is full or read-only. That is no fault of the core at
	// hand, so a command stops there, and puts no failure in the place of a good record.
	Abort func(error)
}

// Open finds the cache: PQBENCH_CACHE, else pqbench in the user's cache folder.
func Open() (*Cache, error) {
	root := os.Getenv("PQBENCH_CACHE")
	if root == "" {
		base, err := os.UserCacheDir()
		if err != nil {
			return nil, fmt.Errorf("no cache folder (%w): set PQBENCH_CACHE", err)
		}
		root = filepath.Join(base, "pqbench")
	}
	root, err := filepath.Abs(root)
	return &Cache{Root: root}, err
}

// Key digests an entry's inputs, which must be plain data with exported fields.
func Key(inputs ...any) string {
	digest := sha256.New()
	if err := json.NewEncoder(digest).Encode(inputs); err != nil {
		panic(err) // only a type that is not plain data fails
	}
	return hex.EncodeToString(digest.Sum(nil)[:16])
}

// Dir returns the folder of an entry. If there is none, fill makes it in an empty folder, which
// is then renamed, so fill must not record that folder's path. Callers of one entry take turns.
func (c *Cache) Dir(ctx context.Context, kind, key string, fill func(dir string) error) (string, error) {
	entry := filepath.Join(c.Root, kind, key)
	if exists(entry) {
		return entry, nil
	}
	unlock, err := c.Lock(ctx, entry)
	if err != nil {
		return "", err
	}
	defer unlock()
	if exists(entry) {
		return entry, nil
	}
	draft, err := freshDraft(entry)
	if err != nil {
		return "", c.Unwritable(err)
	}
	defer os.RemoveAll(draft)
	if err := fill(draft); err != nil {
		return "", c.blameDisk(err)
	}
	if err := commit(draft, entry); err != nil {
		return "", c.Unwritable(err)
	}
	return entry, nil
}

// commit has the files reach the disk first, or a power cut could leave the entry with empty ones.
func commit(draft, entry string) error {
	err := filepath.WalkDir(draft, func(path string, found fs.DirEntry, err error) error {
		if err != nil || !found.Type().IsRegular() {
			return err
		}
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		return file.Sync()
	})
	if err != nil {
		return err
	}
	return os.Rename(draft, entry)
}

// freshDraft clears what a killed run left. The name is new, since its tools may still be writing.
func freshDraft(entry string) (string, error) {
	parent, prefix := filepath.Dir(entry), filepath.Base(entry)+".draft"
	if root, err := os.OpenRoot(parent); err == nil {
		defer root.Close()
		stale, _ := fs.Glob(root.FS(), prefix+"*")
		for _, name := range stale {
			_ = root.RemoveAll(name)
		}
	}
	draft, err := os.MkdirTemp(parent, prefix)
	if err != nil {
		return "", err
	}
	return draft, os.Chmod(draft, 0o755)
}

// Value is Dir for an entry that is one value of plain data.
func Value[T any](ctx context.Context, c *Cache, kind, key string, compute func() (T, error)) (T, error) {
	const name = "value.json"
	var value T
	dir, err := c.Dir(ctx, kind, key, func(dir string) error {
		computed, err := compute()
		if err != nil {
			return err
		}
		data, err := json.Marshal(computed)
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(dir, name), data, 0o644)
	})
	if err != nil {
		return value, err
	}
	data, err := os.ReadFile(filepath.Join(dir, name))
	if err == nil {
		err = json.Unmarshal(data, &value)
	}
	if err != nil {
		return value, fmt.Errorf("damaged cache entry (%w): delete %s", err, dir)
	}
	return value, nil
}

// Lock waits until no other goroutine or process holds the lock on a path in the cache.
func (c *Cache) Lock(ctx context.Context, path string) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, c.Unwritable(err)
	}
	lock := flock.New(path+".lock", flock.SetPermissions(0o644))
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return nil, c.Unwritable(err)
	}
	return func() { _ = lock.Close() }, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
