package toolchain

import (
	"bytes"
	"fmt"
	"os/exec"
	"syscall"
	"time"
)

// guardScript reads a process group, and kills it when its input ends, which is when pqbench does.
const guardScript = `read group && { read never; kill -s KILL -- "-$group"; }; rm -rf "$1"`

// runGuarded is cmd.CombinedOutput for the leader of a process group. If pqbench is killed outright,
// the compilers and mappers that the tool has started end too, and the folder temp is removed.
func runGuarded(cmd *exec.Cmd, temp string) ([]byte, error) {
	guard := exec.Command("/bin/sh", "-c", guardScript, "pqbench-guard", temp)
	guard.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // out of reach of a signal to our own group
	lifeline, err := guard.StdinPipe()
	if err == nil {
		err = guard.Start()
	}
	if err != nil {
		return nil, err
	}
	defer func() {
		_ = guard.Process.Kill()
		_ = guard.Wait()
	}()
	var output bytes.Buffer
	cmd.Stdout, cmd.Stderr = &output, &output
	cmd.WaitDelay = time.Minute // on a busy machine, the last of the output may be slow to arrive
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	fmt.Fprintln(lifeline, cmd.Process.Pid)
	err = cmd.Wait()
	return output.Bytes(), err
}
