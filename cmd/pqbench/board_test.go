package main

import (
	"bufio"
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pqbench/pqbench/driver/uart"
	"github.com/pqbench/pqbench/host/board"
	"github.com/pqbench/pqbench/host/netlist"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/simboard"
	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
)

// serveBoard runs `board serve` until the test ends, and gives its target.
func serveBoard(t *testing.T, args ...string) string {
	t.Helper()
	toolchaintest.Require(t, "verilator")
	ctx, stop := context.WithCancel(context.Background())
	printed, stdout := io.Pipe()
	var stderr strings.Builder
	status := make(chan int, 1)
	go func() {
		status <- execute(ctx, append([]string{"board", "serve"}, args...), stdout, &stderr)
		_ = stdout.Close()
	}()
	t.Cleanup(func() {
		if stop(); <-status != 0 {
			t.Errorf("board serve failed: %s", &stderr)
		}
	})
	target, err := bufio.NewReader(printed).ReadString('\n')
	if err != nil {
		t.FailNow()
	}
	return strings.TrimSpace(target)
}

// measuredMul runs mul on a few vectors, and gives its record.
func measuredMul(t *testing.T, vectors string, args ...string) record.Record {
	t.Helper()
	dir := t.TempDir()
	pqbench(t, slices.Concat([]string{"run", "--op", "mul", "--vectors", vectors, "--out", dir}, args)...).expect(t, 0)
	return savedRecords(t, dir)[0]
}

var compactSaber = []string{"saber_mul:compact", "--scheme", "saber"}

func expectCyclesOfSimulation(t *testing.T, got record.Record, vectors string) {
	t.Helper()
	want := measuredMul(t, vectors, append(compactSaber, "--flow", "none")...)
	if got.LatencyCycles != want.LatencyCycles || *got.LoadCycles != *want.LoadCycles || got.IntervalCycles != want.IntervalCycles || got.Verified != want.Verified {
		t.Errorf("the board gave %+v, and the simulator %+v", got, want)
	}
}

func TestRunAndVerifyOnASimulatedCard(t *testing.T) {
	target := serveBoard(t, append(compactSaber, "--link", "xdma")...)
	got := measuredMul(t, "16", "--target", target)
	expectCyclesOfSimulation(t, got, "16")
	if got.Target != "xdma" || !got.SimulatedBoard || got.Name() != "saber_mul:compact" || got.IntervalCycles == 0 || got.HostOpsPerS == 0 || got.Retries == nil {
		t.Errorf("got %+v", got)
	}
	pqbench(t, "verify", "saber_mul", "--target", target, "--op", "mul", "--vectors", "4").expect(t, 0, "not run")
	pqbench(t, "run", "ntru_mul", "--target", target).expect(t, exitFailure, "holds saber_mul:compact for saber, not ntru_mul")
	pqbench(t, "run", "--target", target, "--scheme", "firesaber").expect(t, exitFailure, "for saber")
}

// The netlist that was placed and routed answers on a serial line, bit by bit.
func TestBitstreamOfTheICEBreakerAndItsNetlist(t *testing.T) {
	tools, store := toolchaintest.Require(t, "verilator", "yosys", "nextpnr-ice40", "icepack")
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	dir := t.TempDir()
	pqbench(t, append([]string{"board", "build", "--board", "icebreaker", "--baud", "3000000", "--out", dir}, compactSaber...)...).
		expect(t, 0, "with the shell", "(routed)", "uart:PORT@3000000")
	bitstream, err := os.ReadFile(filepath.Join(dir, "pqbench.bin"))
	check(err)
	if !strings.Contains(string(bitstream[:16]), "\x7e\xaa\x99\x7e") {
		t.Error("the bitstream lacks the iCE40's preamble")
	}

	build, err := board.Load(dir)
	check(err)
	top, err := build.Design()
	check(err)
	pinout, err := build.Pinout()
	check(err)
	top, err = netlist.ICE40(t.Context(), tools, store, top, pinout)
	check(err)
	model, err := simboard.Compile(t.Context(), tools, store, top, build.Board.Link)
	check(err)
	socket, err := simboard.Listen(build.Board.Link, uart.DefaultBaud)
	check(err)
	running, err := simboard.PowerOn(model, build.Clock.Hz, io.Discard)
	check(err)
	served := make(chan error)
	go func() { served <- simboard.Serve(t.Context(), running, socket) }()
	t.Cleanup(func() { check(<-served) })

	got := measuredMul(t, "4", "--target", build.Target(socket.Path))
	expectCyclesOfSimulation(t, got, "4")
	if got.Flow != "ice40+shell" || *got.LUT != *build.Synthesis.LUT || got.RunningMHz != 12 || got.ClockMHz != build.Synthesis.ClockMHz || got.ClockMHz <= 12 {
		t.Errorf("the record has %+v and %+v", got.Synthesis, got.Link)
	}
}

func TestBoardCommandsRefuseWithARemedy(t *testing.T) {
	build := []string{"board", "build", "saber_mul:compact", "--out", t.TempDir(), "--board"}
	for _, c := range []struct {
		args []string
		want string
	}{
		{append(build, "icebreaker"), "give --scheme, one of lightsaber"},
		{append(build, "icebreaker", "--scheme", "saber", "--baud", "4000000"), "at most 3000000 baud"},
		{append(build, "icebreaker", "--scheme", "saber", "--baud", "1234"), "115200"},
		{append(build, "icebreaker", "--scheme", "saber", "--clock", "500"), "from 16 to 275 MHz"},
		{append(build, "ac701", "--scheme", "saber", "--baud", "9600"), "no baud rate"},
		{[]string{"board", "serve", "saber_mul", "--link", "usb"}, "uart, xdma"},
		{[]string{"board", "serve", "saber_mul", "--link", "uart", "--board", "ac701"}, "leave out --link"},
		{[]string{"board", "flash", t.TempDir()}, "has no build.json"},
		{[]string{"board", "flsh"}, "unknown command"},
		{[]string{"run", "--target", "usb:0"}, "uart:PORT"},
		{[]string{"run", "--target", "uart:port@fast"}, "no baud rate"},
	} {
		pqbench(t, c.args...).expect(t, exitFailure, c.want)
	}
}
