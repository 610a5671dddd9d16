//go:build long

package main

import (
	"strings"
	"testing"
	"time"
)

func TestEveryLongCommandSurvivesKills(t *testing.T) {
	const core = " saber_mul:compact --scheme saber --out out"
	for _, line := range []string{
		"run" + core,
		"verify --op mul --netlist" + core,
		"codesign --flow none" + core,
		"board build --board icebreaker" + core + "/build",
		"export" + core,
		"handshake x25519+saber ml-kem-768 --out out",
		"kat --count 200 --out out",
	} {
		t.Run(strings.Fields(line)[0], func(t *testing.T) {
			last, litter := newDesk(t).killUntilDone("pqbench "+line, 1.4)
			if last.expect(t, 0); len(litter) > 0 {
				t.Errorf("left in TMPDIR: %v", litter)
			}
		})
	}
}

func TestKillingASimulatedBoardOrItsUserLeavesNothing(t *testing.T) {
	for _, signal := range fatalSignals {
		d := newDesk(t)
		board := d.start("pqbench board serve saber_mul:compact --scheme saber >target")
		d.sh("timeout 300 sh -c 'until test -s target; do sleep 0.1; done'").expect(t, 0)
		const run = `pqbench run --target "$(cat target)" --op mul --out out --vectors `
		user := d.start(run + "100000")
		time.Sleep(time.Second)
		user.kill(signal)
		d.sh(run+"4").expect(t, 0)

		user = d.start(run + "100000")
		time.Sleep(time.Second)
		board.kill(signal)
		user.wait().expect(t, exitFailure)
	}
}
