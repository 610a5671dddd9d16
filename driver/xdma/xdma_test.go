package xdma

import (
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"unsafe"

	"github.com/pqbench/pqbench/driver/link"
)

// The tests of host/simboard run this driver against the shell.

func expectError(t *testing.T, err error, phrase string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), phrase) {
		t.Errorf("got %v, want %q", err, phrase)
	}
}

func TestOpenNamesTheCauseAndErasesNothing(t *testing.T) {
	prefix := filepath.Join(t.TempDir(), "xdma0")
	_, err := openPort(prefix)
	expectError(t, err, "xdma kernel module")

	if err := errors.Join(syscall.Mkfifo(prefix+ToCard, 0o600), os.WriteFile(prefix+FromCard, []byte("kept"), 0o600)); err != nil {
		t.Fatal(err)
	}
	_, err = openPort(prefix)
	expectError(t, err, "has stopped")

	server, err := os.OpenFile(prefix+ToCard, os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	_, err = openPort(prefix)
	expectError(t, err, "not a device")
	if text, _ := os.ReadFile(prefix + FromCard); string(text) != "kept" {
		t.Errorf("the file now holds %q", text)
	}
}

func TestStreamModeIsChecked(t *testing.T) {
	check := func(toCard, fromCard uint32) error {
		path, registers := filepath.Join(t.TempDir(), control), make([]byte, 0x1004)
		binary.LittleEndian.PutUint32(registers, toCard)
		binary.LittleEndian.PutUint32(registers[0x1000:], fromCard)
		return errors.Join(os.WriteFile(path, registers, 0o600), checkStreamMode(path))
	}
	if err := check(0x1fc08006, 0x1fc18006); err != nil {
		t.Error(err)
	}
	expectError(t, check(0x1fc08006, 0x1fc10006), "memory-mapped")
	expectError(t, check(0xffffffff, 0xffffffff), "link is down")
}

func TestOnlyATimeOutLeavesThePortUsable(t *testing.T) {
	for errno, usable := range map[syscall.Errno]bool{syscall.ETIMEDOUT: true, 512: true, syscall.EIO: false} {
		if err := explain(&os.PathError{Err: errno}); errors.Is(err, link.ErrAborted) != usable {
			t.Errorf("errno %d gives %v", errno, err)
		}
	}
}

func TestBuffersStartOnAPage(t *testing.T) {
	if buffer := aligned(); uintptr(unsafe.Pointer(&buffer[0]))%4096 != 0 || len(buffer)%64 != 0 {
		t.Errorf("%d bytes at %p", len(buffer), buffer)
	}
}
