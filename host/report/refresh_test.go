package report

import (
	"strings"
	"testing"
)

func echo(args []string) (string, error) { return "[" + strings.Join(args, "|") + "]\n", nil }

const markedPage = "# Title\n```\n<!-- pqbench report --op example -->\n```\n" +
	"<!-- pqbench report --core 'my core' -->\n```\nold\n<!-- /pqbench report -->\nend"

func TestRefresh(t *testing.T) {
	want := strings.Replace(markedPage, "```\nold\n", "\n[--core|my core]\n\n", 1)
	for _, ending := range []string{"\n", "\r\n"} {
		got, err := Refresh(strings.ReplaceAll(markedPage, "\n", ending), echo)
		if err != nil || got != strings.ReplaceAll(want, "\n", ending) {
			t.Errorf("got %q, %v", got, err)
		}
	}
	for page, want := range map[string]string{
		"text":                               "no table is marked",
		"\n<!-- pqbench report -->\nmy text": "line 2: the marker is not closed",
		"<!-- pqbench report -->\nmy text\n<!-- pqbench report -->\n" + closingMarker: "line 1: the marker is not closed",
		"<!-- pqbench report ' -->\n" + closingMarker:                                 "line 1: Unterminated",
	} {
		if _, err := Refresh(page, echo); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", page, err, want)
		}
	}
}

func FuzzRefreshIsIdempotent(f *testing.F) {
	f.Add(markedPage)
	f.Fuzz(func(t *testing.T, page string) {
		once, err := Refresh(page, echo)
		if err != nil {
			return
		}
		if twice, err := Refresh(once, echo); err != nil || twice != once {
			t.Errorf("%q became %q, then %q (%v)", page, once, twice, err)
		}
	})
}
