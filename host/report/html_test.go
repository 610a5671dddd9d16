package report

import (
	"encoding/json"
	"html"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/pqbench/pqbench/host/table"
)

func TestPageInChromium(t *testing.T) {
	visitor, err := os.ReadFile("testdata/visitor.js")
	if err != nil {
		t.Fatal(err)
	}
	page := strings.Replace(render(t, fullReport(t), "html")["report.html"], "</body>", "<script>{"+string(visitor)+"}</script></body>", 1)
	dom := runOn(t, "report.html", page, []string{
		"chromium", "--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking",
		"--host-resolver-rules=MAP * ~NOTFOUND", "--user-data-dir=profile", "--dump-dom", "report.html",
	})
	var seen map[string][]string
	if parts := strings.Split(dom, "SEEN"); len(parts) != 3 || json.Unmarshal([]byte(html.UnescapeString(parts[1])), &seen) != nil {
		t.Fatalf("the visitor did not get through the page:\n%.2000s", dom)
	}
	var awkward []string
	for _, name := range awkwardNames {
		awkward = append(awkward, table.OneLine(name))
	}
	for step, want := range map[string][]string{
		"smallest":  {"faulty", "kyber_ntt:compact", "saber_mul:compact"},
		"largest":   {"huge", "ntru_mul:fast§"},
		"firesaber": slices.Sorted(slices.Values(awkward)),
		"searched":  {"kyber_ntt:fast"},
		"folded":    {},
		"unfolded":  {"pqbench run kyber_ntt:fast"},
		"empty":     {"nothing"},
		"plots": {
			headlineTitle, "Whole hardware: each operation's share of an exchange",
			"Whole KEMs with a fresh key, NIST category 1", "Whole KEMs with a fresh key, NIST category 3",
			"mul, NIST category 3", "mul, NIST category 5", "keygen, NIST category 3", "encaps, NIST category 3",
			"decaps, NIST category 3", "Where the time goes: whole KEMs, NIST category 3",
		},
		"category": {"ntruhrss701", "ntruhrss701", "ntruhrss701", "ntruhrss701"},
		"foreign":  {},
	} {
		if got, taken := seen[step]; !taken || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", step, got, want)
		}
	}
}
