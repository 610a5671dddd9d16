package table

import (
	"strings"
	"testing"
	"unicode"

	"github.com/olekukonko/tablewriter/pkg/twwidth"
	"pgregory.net/rapid"
)

func TestNumbers(t *testing.T) {
	for want, cell := range map[string]Cell{
		"0": Exact(0), "0.5": Exact(0.5), "1,234,567": Exact(1234567), "-123": Exact(-123), "-1,234.5": Exact(-1234.5),
		"0.0800": Number(0.08), "17.2": Number(17.24), "100": Number(99.96), "10.0": Number(9.996), "15,912": Number(15912.3),
		"59.5k": Scaled(59524), "1.00M": Scaled(999_600), "92.5": Scaled(92.5), "2.50×": Number(2.5).WithUnit("×"),
		"": Number(0).WithUnit("×"),
	} {
		if cell.Text != want {
			t.Errorf("%v is shown as %q, want %q", cell.Value, cell.Text, want)
		}
	}
}

func TestEscapes(t *testing.T) {
	for _, c := range []struct{ text, markdown, latex string }{
		{"a_b%", `a\_b%`, `a\_b\%`},
		{"<b>&", "&lt;b&gt;&amp;", `\textless{}b\textgreater{}\&`},
		{`\x{$}`, `\\x{\$}`, `\textbackslash{}x\{\$\}`},
		{"[a|b]\n*", `\[a\|b\] \*`, `{[}a\textbar{}b{]} {*}`},
		{"--µ", "--µ", `-{}-$\mu$`},
	} {
		if got := EscapeMarkdown(c.text); got != c.markdown {
			t.Errorf("%q in Markdown is %q, want %q", c.text, got, c.markdown)
		}
		if got := EscapeLaTeX(c.text); got != c.latex {
			t.Errorf("%q in LaTeX is %q, want %q", c.text, got, c.latex)
		}
	}
}

func TestTerminalFitsAndLosesNoText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOfN(rapid.RuneFrom([]rune("xxxxxxxx核 :/\n\t\x1b")), 1, 150, -1)
		rows := rapid.SliceOfN(rapid.SliceOfN(text, 3, 3), 1, 4).Draw(t, "rows")
		table := Of("title", rows,
			Label("a", func(row []string) string { return row[0] }),
			Figure("n", func(row []string) Cell { return Exact(len(row[0]) * 1000).Ranked(len(row[1]) % 12) }),
			Label("b", func(row []string) string { return row[1] }),
			Label("c", func(row []string) string { return row[2] }),
		)
		table.Notes = []string{text.Draw(t, "note")}
		var out strings.Builder
		if err := Terminal(&out, table); err != nil {
			t.Fatal(err)
		}
		for line := range strings.SplitSeq(out.String(), "\n") {
			if twwidth.Width(line) > Width || strings.ContainsFunc(line, unicode.IsControl) {
				t.Fatalf("%q does not fit a terminal", line)
			}
		}
		all := table.Notes[0]
		for _, row := range rows {
			all += strings.Join(row, "")
		}
		for _, letter := range []string{"x", "核"} {
			if got, want := strings.Count(out.String(), letter), strings.Count(all, letter); got != want {
				t.Fatalf("%d of %d %s are shown:\n%s", got, want, letter, &out)
			}
		}
	})
}
