package simboard

import (
	"os"

	"golang.org/x/sys/unix"
)

// lineRate gives the baud rate of a terminal, or else the fallback.
func lineRate(fd, fallback int) int {
	if settings, err := unix.IoctlGetTermios(fd, unix.TCGETS2); err == nil && settings.Ospeed > 0 {
		return int(settings.Ospeed)
	}
	return fallback
}

// shorten makes a pipe hold one page, so that a host which has left leaves little to simulate.
func shorten(pipe *os.File) { _, _ = unix.FcntlInt(pipe.Fd(), unix.F_SETPIPE_SZ, 4096) }
