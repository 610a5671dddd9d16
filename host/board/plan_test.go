package board

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pqbench/pqbench/driver/frame"
	"github.com/pqbench/pqbench/host/cache"
	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/manifest"
	"github.com/pqbench/pqbench/host/record"
	"github.com/pqbench/pqbench/host/toolchain/toolchaintest"
)

func saberPlan(t *testing.T, board string, width int, settings Settings, overrides design.Params) Plan {
	t.Helper()
	core, preset, err := manifest.Open("saber_mul:compact")
	if err != nil {
		t.Fatal(err)
	}
	build, err := core.Build(preset, "saber", overrides)
	if err != nil {
		t.Fatal(err)
	}
	build.Ops = []string{"mul", "dot"}
	plan, err := NewPlan(build, width, open(t, board), settings)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func TestBuffersHoldTheLargestOperation(t *testing.T) {
	for _, c := range []struct {
		board                    string
		width, request, response int
	}{{"icebreaker", 32, 14, 14}, {"icebreaker", 64, 14, 8}, {"hx8k-breakout", 32, 10, 9}, {"nexys-video", 16, 15, 14}} {
		if p := saberPlan(t, c.board, c.width, Settings{}, nil); p.RequestBits != c.request || p.ResponseBits != c.response {
			t.Errorf("%s at width %d: 2^%d and 2^%d beats", c.board, c.width, p.RequestBits, p.ResponseBits)
		}
	}
	p := saberPlan(t, "hx8k-breakout", 32, Settings{}, nil)
	p.Board.BufferBytes = 0
	// dot takes 768 beats; its 128 out and the one to spare need 256.
	if err := p.sizeBuffers(); err != nil || p.RequestBits != 10 || p.ResponseBits != 8 {
		t.Errorf("with nothing to spare: 2^%d and 2^%d beats, %v", p.RequestBits, p.ResponseBits, err)
	}
}

func TestEverySettingMakesAnotherBuild(t *testing.T) {
	ids := map[string]bool{}
	for _, p := range []Plan{
		saberPlan(t, "icebreaker", 32, Settings{}, nil), saberPlan(t, "hx8k-breakout", 32, Settings{}, nil),
		saberPlan(t, "icebreaker", 32, Settings{Baud: 115200}, nil), saberPlan(t, "icebreaker", 32, Settings{ClockMHz: 24}, nil),
		saberPlan(t, "icebreaker", 32, Settings{}, design.Params{"Width": "64"}), saberPlan(t, "icebreaker", 32, Settings{Baud: 1_000_000, ClockMHz: 12}, nil),
	} {
		ids[p.ID] = true
	}
	if len(ids) != 5 {
		t.Errorf("%d builds, want 5: only the last is a repeat", len(ids))
	}
}

func TestIdentify(t *testing.T) {
	plan := saberPlan(t, "icebreaker", 32, Settings{}, nil)
	text, err := plan.identity(false)
	if err != nil {
		t.Fatal(err)
	}
	id, err := frame.ParseIdentity(append([]byte{1, 2, 14, 14, 16, 0x00, 0x1b, 0xb7, 0x00}, text...))
	if err != nil {
		t.Fatal(err)
	}
	store, dir := &cache.Cache{Root: t.TempDir()}, t.TempDir()
	expect := func(claim Claim, mhz float64, source record.ClockSource) {
		t.Helper()
		core, synthesis, err := identify(store, id, claim)
		if err != nil || core.SourceHash != plan.Core.SourceHash || synthesis.ClockMHz != mhz || synthesis.ClockSource != source {
			t.Errorf("%+v: %s with %+v, %v", claim, core.Core, synthesis, err)
		}
	}
	refuse := func(id frame.Identity, claim Claim, phrase string) {
		t.Helper()
		_, _, err := identify(store, id, claim)
		expectError(t, err, phrase)
	}
	expect(Claim{}, 12, record.ClockBoard)

	routed := Build{Plan: plan, Synthesis: record.Synthesis{Flow: "ice40+shell", ClockMHz: 33, ClockSource: record.ClockRouted}}
	if err := routed.write(filepath.Join(dir, buildFile)); err != nil {
		t.Fatal(err)
	}
	expect(Claim{BuildDir: dir}, 33, record.ClockRouted)
	for _, b := range []Build{routed, {Plan: plan}} {
		if err := b.Remember(store); err != nil {
			t.Fatal(err)
		}
		expect(Claim{Core: "saber_mul"}, 33, record.ClockRouted)
	}
	refuse(id, Claim{Core: "saber_mul:fast"}, "holds saber_mul:compact for saber, not saber_mul:fast")
	refuse(id, Claim{Core: "ntru_mul"}, "not ntru_mul")
	refuse(id, Claim{BuildDir: t.TempDir()}, "has no build.json")

	id.BuildID = "another"
	refuse(id, Claim{BuildDir: dir}, "from another build")
	id.ParamsHash = "other"
	refuse(id, Claim{}, "other parameters")
	id.SourceHash = "older"
	refuse(id, Claim{}, "other sources")
	id.Core = "theirs"
	refuse(id, Claim{}, "not built here")
}

func TestTopLevelsAreLintClean(t *testing.T) {
	tools, _ := toolchaintest.Require(t, "verilator")
	for _, board := range []string{"icebreaker", "ac701"} {
		top, err := saberPlan(t, board, 32, Settings{}, design.Params{"Width": "32"}).Simulation()
		dir := t.TempDir()
		if err == nil {
			err = top.Stage(dir)
		}
		if err == nil {
			_, err = tools.Run(t.Context(), dir, "verilator", append([]string{"--lint-only", "-Wall", "--top-module", top.Top}, top.SourceNames()...)...)
		}
		if err != nil {
			t.Errorf("%s: %v", board, err)
		}
	}
}

// mockTool puts a shell script first on PATH.
func mockTool(t *testing.T, name, script string) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\n"+script+"\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
}

func expectInFile(t *testing.T, path string, phrases ...string) {
	t.Helper()
	text, err := os.ReadFile(path)
	for _, phrase := range phrases {
		if !strings.Contains(string(text), phrase) {
			t.Errorf("%s lacks %q (%v):\n%s", path, phrase, err, text)
		}
	}
}
