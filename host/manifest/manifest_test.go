package manifest

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/pqbench/pqbench/host/design"
	"github.com/pqbench/pqbench/host/encoding"
)

const head = `top = "t"
sources = ["t.sv"]
schemes = ["lightsaber", "saber", "ML_KEM_768"]
ops = ["mul", "dot", "ntt"]
`

const layered = head + `
[params]
A = 1
B = 1
C = 1
D = 1
[scheme.lightsaber]
B = 2
C = 2
D = 2
[preset.zippy]
C = 3
D = 3
ops = ["mul"]
[preset.zippy.scheme.lightsaber]
D = 4
[preset.alone]
ops = ["ntt"]
[encoding.ntt]
output = { factor = 65536, order = "bit-reversed" }
`

// folder writes files under a path that a glob or a shell would trip over, and gives the core's folder.
func folder(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "my [core] dir")
	all := []design.File{{Name: "t.sv"}}
	for name, content := range files {
		all = append(all, design.File{Name: name, Content: []byte(content)})
	}
	if err := design.WriteFiles(dir, all); err != nil {
		t.Fatal(err)
	}
	return dir
}

func mustBuild(t *testing.T, spec, scheme string, overrides design.Params) Build {
	t.Helper()
	core, preset, err := Open(spec)
	if err != nil {
		t.Fatal(err)
	}
	build, err := core.Build(preset, scheme, overrides)
	if err != nil {
		t.Fatal(err)
	}
	return build
}

func TestEachTableOverridesTheOneBefore(t *testing.T) {
	dir := folder(t, map[string]string{FileName: layered})
	for _, c := range []struct{ preset, scheme, params, ops string }{
		{"", "lightsaber", "A=1 B=2 C=3 D=4 E=5", "mul"},
		{":ZIPPY", "Saber", "A=1 B=1 C=3 D=3 E=5", "mul"},
		{":alone", "mlkem768", "A=1 B=1 C=1 D=1 E=5", "ntt"},
	} {
		build := mustBuild(t, dir+c.preset, c.scheme, design.Params{"E": "5"})
		if got := build.Sim.Params.String(); got != c.params || strings.Join(build.Ops, " ") != c.ops {
			t.Errorf("%s %s: got %s and %v, want %s and %s", c.preset, c.scheme, got, build.Ops, c.params, c.ops)
		}
	}
}

func TestPresetsKeepTheirOrderAndNarrowSchemes(t *testing.T) {
	core, preset, err := Open(folder(t, map[string]string{FileName: layered + "[preset.balanced]\n"}))
	if err != nil {
		t.Fatal(err)
	}
	if preset != "balanced" || !slices.Equal(core.Presets, []string{"zippy", "alone", "balanced"}) {
		t.Errorf("got the default %q of %v", preset, core.Presets)
	}
	if got := core.Schemes("alone"); !slices.Equal(got, []string{"ml-kem-768"}) {
		t.Errorf("only ml-kem-768 has ntt, but got %v", got)
	}
	if _, err := core.Build("alone", "saber", nil); err == nil || !strings.Contains(err.Error(), "it serves ml-kem-768") {
		t.Errorf("got %v", err)
	}
}

func TestBuildIsPlainData(t *testing.T) {
	dir := folder(t, map[string]string{FileName: layered})
	build := mustBuild(t, dir, "saber", design.Params{"S": `"16"`, "H": "8'hff"})
	want := encoding.Encoding{Output: encoding.Form{Factor: 65536, Order: encoding.BitReversed}}
	if build.Encodings["ntt"] != want {
		t.Errorf("got the encodings %v", build.Encodings)
	}
	data, err := json.Marshal(build)
	if err != nil {
		t.Fatal(err)
	}
	var again Build
	if err := json.Unmarshal(data, &again); err != nil {
		t.Fatal(err)
	}
	if len(again.Sim.Data) == 0 {
		again.Sim.Data, again.Synth.Data = build.Sim.Data, build.Synth.Data
	}
	if !reflect.DeepEqual(again, build) {
		t.Errorf("got %+v back from %+v", again, build)
	}
}

func TestManifestAsEditorsSaveIt(t *testing.T) {
	want := mustBuild(t, folder(t, map[string]string{FileName: layered}), "saber", nil)
	utf16 := "\xff\xfe" + strings.Join(strings.Split(layered, ""), "\x00") + "\x00"
	for name, text := range map[string]string{
		"CRLF":   strings.ReplaceAll(layered, "\n", "\r\n"),
		"CR":     strings.ReplaceAll(layered, "\n", "\r"),
		"spaces": strings.ReplaceAll(layered, " ", "\u00a0"),
		"BOM":    "\ufeff" + layered,
		"UTF-16": utf16,
		"case":   strings.NewReplacer("top", "Top", "[preset", "[Preset", `"mul"`, `" MUL"`).Replace(layered),
		"single": strings.Replace(layered, `["t.sv"]`, `'.\t.sv'`, 1),
	} {
		got := mustBuild(t, folder(t, map[string]string{FileName: text}), "saber", nil)
		if name == "case" || name == "single" {
			got.SourceHash = want.SourceHash
		}
		if got.Path = want.Path; !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

var mistakes = map[string]string{
	"":                                               `top: name the top module`,
	head + `source = "x"`:                            `source: unknown key; the choices are top, sources,`,
	head + `Top = "u"`:                               `top: the key is given twice`,
	head + `kernel = my_kernel`:                      "line 5: ",
	head + `kernel = "k"`:                            "kernel: no source declares a module or entity k",
	head + `kernel = “k”`:                            "use straight quotes",
	head + `data = ["mem\rom\x.hex"]`:                "write paths with /",
	head + `data = [1]`:                              `data: write it like`,
	head + `data = ["*.hex"]`:                        `no data file matches "*.hex"`,
	head + `data = ["**/*.hex"]`:                     `** is not supported`,
	head + `data = ["."]`:                            `"." is a folder`,
	head + `include_dirs = ["inc"]`:                  `there is no folder "inc"`,
	head + `defines = ["A B"]`:                       `neither NAME nor NAME=VALUE`,
	head + "[param]\nA = 1":                          `param: unknown key`,
	head + "[params]\nkernel = \"k\"":                `params.kernel: this is no parameter`,
	head + "[params]\n\"A;B\" = 1":                   `is no parameter's name`,
	head + "[params]\nA = '8'":                       `write 8 without quotes`,
	head + "[params]\nA = nan":                       `a finite number`,
	head + "[params]\nA = \"x\\ny\"":                 `one line of text`,
	head + "[params]\nA = 8'hff":                     `need quotes`,
	head + "[scheme.firesaber]":                      `unknown scheme "firesaber"; the choices are lightsaber,`,
	head + "[preset]\nA = 1":                         `preset.A: write it like a table`,
	head + "[preset.\"a/b\"]":                        `a preset's name holds only`,
	head + "[preset.p]\nop = [\"mul\"]":              `preset.p.op: a parameter is a number`,
	head + "[preset.p]\nops = []":                    `name at least one operation`,
	head + "[preset.p]\nops='ntt'\nschemes='saber'":  `none of its schemes`,
	head + "[encoding.intt]":                         `unknown operation "intt"`,
	head + "[encoding.mul]\nsigned = true":           `encoding.mul.signed: unknown key; the choices are input, output`,
	head + "[encoding.mul]\ninput.factor = 2":        `2 has no inverse modulo 8192`,
	head + "[encoding.ntt]\ninput.factor = 0":        `it cannot be 0`,
	head + "[encoding.ntt]\ninput.order = 'up'":      `unknown order "up"`,
	head + "a = " + strings.Repeat("[", 100):         `limit of 16 levels`,
	head + strings.Repeat("a.", 100) + "a = 1":       `limit of 16 levels`,
	head + strings.Repeat("# filler\n", 10_000):      `past the limit of 65536`,
	strings.Replace(head, `"saber"`, `"sabre"`, 1):   `unknown scheme "sabre"`,
	strings.Replace(head, `"dot"`, `"mulq"`, 1):      `mulq is no operation of lightsaber,`,
	strings.Replace(head, `"mul", "dot", `, "", 1):   `lightsaber has none of these operations`,
	strings.Replace(head, `t.sv`, `missing.sv`, 1):   `no source file matches "missing.sv"`,
	strings.Replace(head, `top = "t"`, `top = 1`, 1): `top: write it like`,
}

func TestMistakesAreNamed(t *testing.T) {
	for text, want := range mistakes {
		core, preset, err := Open(folder(t, map[string]string{FileName: text}))
		if err == nil {
			_, err = core.Build(preset, "saber", nil)
		}
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), FileName) {
			t.Errorf("%.200q:\ngot %v\nwant %s", strings.TrimPrefix(text, head), err, want)
		}
	}
}

func TestOpenTakesEverySpellingOfAFolder(t *testing.T) {
	dir := folder(t, map[string]string{FileName: layered})
	t.Chdir(dir)
	for _, spec := range []string{".", "./", "./core.toml", dir + "/", "../my [core] dir"} {
		core, preset, err := Open(spec + ":alone")
		if err != nil || core.Name != "my [core] dir" || core.Path == "" || preset != "alone" {
			t.Errorf("%s: got %+v, %q, %v", spec, core, preset, err)
		}
	}
	t.Chdir("..")
	for spec, want := range map[string]string{
		"my [core] dir": "write ./my [core] dir",
		"nothing":       `unknown core "nothing"`,
		"./nothing":     "`pqbench new` starts a core",
		dir + ":slow":   `unknown preset "slow"; the choices are zippy, alone`,
	} {
		if _, _, err := Open(spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", spec, err, want)
		}
	}
}

func TestBuiltinCoresHashLikeTheirFolders(t *testing.T) {
	cores, err := Builtin()
	if err != nil {
		t.Fatal(err)
	}
	onDisk, _ := filepath.Glob("../../hw/rtl/*/" + FileName)
	if len(cores) != len(onDisk) {
		t.Fatalf("got %d built-in cores for the manifests %v", len(cores), onDisk)
	}
	for _, core := range cores {
		scheme := core.Schemes("")[0]
		builtin, named := mustBuild(t, core.Name, scheme, nil), mustBuild(t, "../../hw/rtl/"+core.Name, scheme, nil)
		if builtin.SourceHash != named.SourceHash || builtin.Path != "" {
			t.Errorf("%s: got the hashes %s and %s", core.Name, builtin.SourceHash, named.SourceHash)
		}
	}
}

// Whatever the manifest, Open and Build give an error or a build that can be staged.
func FuzzManifest(f *testing.F) {
	f.Add(layered)
	for text := range mistakes {
		if len(text) < 1000 {
			f.Add(text)
		}
	}
	dir := folder(f, nil)
	f.Fuzz(func(t *testing.T, text string) {
		if err := os.WriteFile(filepath.Join(dir, FileName), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		core, preset, err := Open(dir)
		if err != nil || !slices.Equal(core.sources, []string{"t.sv"}) {
			return
		}
		core.simSources, core.synthSources, core.data = nil, nil, nil // a wildcard could roam the disk
		build, err := core.Build(preset, core.Schemes(preset)[0], nil)
		if err != nil {
			return
		}
		for _, file := range slices.Concat(build.Sim.Sources, build.Sim.Data) {
			if !filepath.IsLocal(file.Name) || len(build.Ops) == 0 {
				t.Errorf("got the file %q and the operations %v", file.Name, build.Ops)
			}
		}
	})
}
