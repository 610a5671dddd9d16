package board

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func open(t testing.TB, spec string) Board {
	t.Helper()
	b, err := Open(spec)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func expectError(t *testing.T, err error, phrase string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), phrase) {
		t.Errorf("got %v, want %q", err, phrase)
	}
}

const usersBoard = `family = "ice40"
device = "up5k"
package = "sg48"
clock_mhz = 12
[pins]
clock = 35
rx = "b6"
tx = "9"
`

func writeBoard(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "my board.toml")
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestBoardFileAsUsersSaveIt(t *testing.T) {
	want := Board{
		Name: "my board", Link: "uart", Family: ICE40, Device: "up5k", Package: "sg48", ClockMHz: 12,
		IOStandard: "LVCMOS33", Pins: Pins{Clock: "35", RX: "B6", TX: "9"},
	}
	typed := strings.NewReplacer("\n", "\r\n", "ice40", "iCE40", "up5k", "UP5K", "sg48", "SG48", "family", "Family").Replace(usersBoard)
	for _, text := range []string{usersBoard, "\ufeff" + typed, strings.NewReplacer("\n", "\r", " ", "\u00a0").Replace(usersBoard)} {
		if got := open(t, writeBoard(t, text)); got != want {
			t.Errorf("got %+v", got)
		}
	}
}

func TestFaultsOfABoardFileAreNamed(t *testing.T) {
	for _, c := range [][3]string{
		{"clock_mhz", "clock", "unknown key clock"},
		{`tx = "9"`, "", "pins.tx is missing"},
		{`"9"`, `"9]; exit ["`, "pins.tx is"},
		{"= 12", "= 12000000", "in MHz"},
		{"= 12", "= nan", "in MHz"},
		{"ice40", "gowin", "choose from ice40, ecp5, xc7"},
		{"[pins]", "link = 'xdma'\n[pins]", "choose uart"},
		{"[pins]", strings.Repeat("#", maxFileBytes), "at most"},
	} {
		_, err := Open(writeBoard(t, strings.Replace(usersBoard, c[0], c[1], 1)))
		expectError(t, err, c[2])
	}
	_, err := Open("icebraker")
	expectError(t, err, "hx8k-breakout, icebreaker")
}

func TestClockSettings(t *testing.T) {
	for _, c := range []struct {
		board string
		mhz   float64
		hz    int
		pll   PLL
	}{
		{"iCEBreaker", 48, 48_000_000, PLL{1, 64, 16}},
		{"icebreaker", 50, 49_500_000, PLL{1, 66, 16}},
		{"ulx3s", 100, 100_000_000, PLL{1, 32, 8}},
		{"arty_a7", 250, 250_000_000, PLL{1, 10, 4}},
	} {
		if got, err := open(t, c.board).Clock(c.mhz); err != nil || got.Hz != c.hz || *got.PLL != c.pll {
			t.Errorf("%s at %v: %d Hz by %+v, %v", c.board, c.mhz, got.Hz, got.PLL, err)
		}
	}
	_, err := open(t, "icebreaker").Clock(10)
	expectError(t, err, "from 16 to 275 MHz")
}

func TestClockIsJustBelowTheOneAskedFor(t *testing.T) {
	boards, err := Builtin()
	if err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		b, mhz := rapid.SampledFrom(boards).Draw(t, "board"), float64(rapid.IntRange(17, 275).Draw(t, "MHz"))
		// The ECP5's clocks are multiples of its phase detector's, which is at least 3.125 MHz.
		if clock, err := b.Clock(mhz); err != nil || clock.MHz() > mhz || clock.MHz() < min(0.9*mhz, mhz-3.125) {
			t.Fatalf("%v MHz, %v", clock.MHz(), err)
		}
	})
}
