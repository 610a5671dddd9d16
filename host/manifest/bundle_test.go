package manifest

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/pqbench/pqbench/host/design"
)

func contents(files []design.File) map[string]string {
	byName := map[string]string{}
	for _, file := range files {
		byName[file.Name] = string(file.Content)
	}
	return byName
}

func TestSourcesKeepTheirOrderUnderSafeNames(t *testing.T) {
	sources := `["z.v", "*/*.v", "b/X.v", "-my $file.sv", "../up.v", "pqbench:common/stream_fifo.sv"]
sim_sources = "model.v"
synth_sources = "cell.v"`
	build := mustBuild(t, folder(t, map[string]string{
		FileName: strings.Replace(head, `["t.sv"]`, sources, 1),
		"z.v":    "", "b/X.v": "", "a/x.v": "", "a/._x.v": "", "-my $file.sv": "", "../up.v": "",
		"model.v": "", "cell.v": "",
	}), "saber", nil)
	common := []string{"z.v", "x.v", "X_2.v", "_my__file.sv", "up.v", "sdp_ram.sv", "stream_fifo.sv"}
	if got := build.Sim.SourceNames(); !slices.Equal(got, append(common, "model.v")) {
		t.Errorf("simulation reads %v", got)
	}
	if got := build.Synth.SourceNames(); !slices.Equal(got, append(common, "cell.v")) {
		t.Errorf("synthesis reads %v", got)
	}
}

func TestLiteralsThatNameFilesAreFollowed(t *testing.T) {
	files := map[string]string{
		FileName: strings.Replace(head, "t.sv", "rtl/top.v", 1) + `include_dirs = ["inc"]
data = ["mem/bank*.hex"]
defines = ['ROM="mem/defined.hex"']
[params]
File = "mem/my param.hex"`,
		"rtl/top.v": "`include \"defs.vh\"\r\n" + `$readmemh("../mem/rom.hex", a); $readmemh("mem/rom.hex", b);
$readmemh("C:/Users/me/bank0.hex", c); $display("say \"t.sv\""); // "t.sv"
/* "t.sv" */ f = $fopen("t.sv", "w"); $readmemh("absent.hex", d); $readmemh({"../mem/bank", i, ".hex"}, e);`,
		"inc/defs.vh": "`include \"deep/defs.vh\"", "inc/deep/defs.vh": "`include \"../defs.vh\"",
		"mem/rom.hex": "1", "mem/bank0.hex": "2", "mem/my param.hex": "3", "mem/defined.hex": "4",
	}
	build := mustBuild(t, folder(t, files), "saber", nil)
	wantSource := "`include \"defs.vh\"\n" + `$readmemh("rom.hex", a); $readmemh("rom.hex", b);
$readmemh("bank0.hex", c); $display("say \"t.sv\""); // "t.sv"
/* "t.sv" */ f = $fopen("t.sv", "w"); $readmemh("absent.hex", d); $readmemh({"./bank", i, ".hex"}, e);` + "\n"
	if got := string(build.Sim.Sources[0].Content); got != wantSource {
		t.Errorf("got the source\n%s", got)
	}
	wantData := map[string]string{
		"defs.vh": "`include \"defs_2.vh\"\n", "defs_2.vh": "`include \"defs.vh\"\n", "rom.hex": "1\n",
		"bank0.hex": "2\n", "mem/bank0.hex": "2\n", "my_param.hex": "3\n", "defined.hex": "4\n",
	}
	if got := contents(build.Sim.Data); !maps.Equal(got, wantData) {
		t.Errorf("got the data %q", got)
	}
	if build.Sim.Params["File"] != `"my_param.hex"` || build.Sim.Defines[0] != `ROM="defined.hex"` {
		t.Errorf("got the parameters %v and the defines %v", build.Sim.Params, build.Sim.Defines)
	}

	if moved := mustBuild(t, folder(t, files), "saber", nil); moved.SourceHash != build.SourceHash {
		t.Error("the hash depends on where the folder lies")
	}
	for name := range files {
		edited := maps.Clone(files)
		edited[name] += "\n\n"
		if mustBuild(t, folder(t, edited), "saber", nil).SourceHash == build.SourceHash {
			t.Errorf("the hash misses %s", name)
		}
	}

	files["other.hex"] = "5"
	other := mustBuild(t, folder(t, files), "lightsaber", design.Params{"File": `"./other.hex"`})
	if contents(other.Sim.Data)["other.hex"] != "5\n" || other.SourceHash != build.SourceHash {
		t.Errorf("an override gave the data %q and the hash %s", contents(other.Sim.Data), other.SourceHash)
	}
}
