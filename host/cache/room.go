package cache

import (
	"errors"
	"fmt"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// leastRoom is the free space below which a disk counts as full.
const leastRoom = 8 << 20

var errUnwritable = errors.New("cannot write")

// CheckRoom fails if one of the folders is on a full disk. Call it after a tool has written there,
// since Verilator and Yosys then cut their files short without a word.
func (c *Cache) CheckRoom(dirs ...string) error {
	for _, dir := range dirs {
		var disk unix.Statfs_t
		// Some network file systems report no size at all.
		if unix.Statfs(dir, &disk) == nil && disk.Blocks > 0 && disk.Bavail*uint64(disk.Bsize) < leastRoom {
			return c.Unwritable(fmt.Errorf("%s: %w", dir, syscall.ENOSPC))
		}
	}
	return nil
}

// Unwritable explains a failure to write to the cache or to a temporary folder, and passes it to Abort.
func (c *Cache) Unwritable(cause error) error {
	err := fmt.Errorf("%w (%w): make room, or set PQBENCH_CACHE and TMPDIR to writable folders", errUnwritable, cause)
	if c.Abort != nil {
		c.Abort(err)
	}
	return err
}

// blameDisk passes a failure through Unwritable if a disk is full, or TMPDIR is of no use.
func (c *Cache) blameDisk(err error) error {
	if errors.Is(err, errUnwritable) {
		return err
	}
	if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) {
		return c.Unwritable(err)
	}
	if temp := unix.Access(os.TempDir(), unix.W_OK); temp != nil {
		return c.Unwritable(fmt.Errorf("%s: %w", os.TempDir(), temp))
	}
	return err
}
