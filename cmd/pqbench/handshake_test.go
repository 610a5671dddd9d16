package main

import "testing"

func TestHandshakeSavesAndPrintsItsLineup(t *testing.T) {
	out := t.TempDir()
	pqbench(t, "handshake", "x448+saber", "tls:x25519+ml-kem-768", "--trials", "6", "--rtt", "30ms", "--out", out).
		expect(t, 0, "penalty", "Wilcoxon", "TLS 1.3", "modelled (30 ms)", "2,192")
	records := savedRecords(t, out)
	for _, r := range records {
		const command = "pqbench handshake x448+saber tls:x25519+ml-kem-768 --rtt=30ms --trials=6"
		if h := r.Handshake; h.Trials != 6 || h.MedianUS.Low <= 0 || h.Network.TotalUS <= 30_000 || r.Command != command {
			t.Errorf("got %+v with %+v", r, h)
		}
	}
	if len(records) != 5 {
		t.Errorf("saved %d records, want the two, their baselines and saber", len(records))
	}
}

func TestHandshakeRefusesBadOptions(t *testing.T) {
	for arg, want := range map[string]string{
		"rsa": "choose from", "--baseline=saber": "classical curve", "--bandwidth=-1": "positive", "--trials=0": "--trials takes",
		"--core=saber_mul": "one of pqbench's schemes",
	} {
		pqbench(t, "handshake", "x448", arg).expect(t, exitFailure, want)
	}
	pqbench(t, "handshake", "saber", "--core", "saber_mul", "--flow", "none").expect(t, exitFailure, "needs a clock")
}
