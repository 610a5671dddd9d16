package child

import "syscall"

// The death signal covers a parent that is killed before it can cancel.
func groupAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
