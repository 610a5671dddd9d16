package uart

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"

	"github.com/pqbench/pqbench/driver/link"
)

// The tests of host/simboard run this driver against the shell.

func TestOpenNamesTheCause(t *testing.T) {
	plain := filepath.Join(t.TempDir(), "notes")
	if err := os.WriteFile(plain, nil, 0o644); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		path string
		baud int
		want string
	}{{plain + ".absent", DefaultBaud, "plug the board in"}, {plain, DefaultBaud, "not a serial port"}, {plain, 12345, "115200"}} {
		if _, err := Open(t.Context(), c.path, c.baud, link.Limits{}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s at %d: %v, want %q", c.path, c.baud, err, c.want)
		}
	}
	if err := explain(&os.PathError{Err: syscall.EACCES}); !strings.Contains(err.Error(), "dialout") {
		t.Errorf("no permission gives %v", err)
	}
}

func TestEveryListedRateOpensAndAHangUpIsNoTimeOut(t *testing.T) {
	master, slave, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer slave.Close()
	var p *port
	for _, baud := range Bauds {
		if p != nil {
			_ = p.Close()
		}
		if p, err = openPort(slave.Name(), baud); err != nil {
			t.Fatalf("%d baud: %v", baud, err)
		}
	}
	defer p.Close()
	if data, err := p.Receive(); len(data) != 0 || err != nil {
		t.Errorf("a quiet line gives %q, %v", data, err)
	}
	_ = master.Close()
	// A loaded machine may make one hang-up look slow.
	for i := 0; i < 10 && err == nil; i++ {
		_, err = p.Receive()
	}
	if !errors.Is(err, errUnplugged) {
		t.Errorf("a hang-up gives %v", err)
	}
}
