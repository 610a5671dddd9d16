package vhdl

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// netlists are one synthesised design in three of GHDL's formats, which share the names of nets.
//
// The Verilog of GHDL 2.0 is not faithful (see its netlists-disp_verilog.adb): it drops `when others`,
// treats signed shifts and divisions as unsigned, selects downwards, and leaves some VHDL in.
// A right core would seem wrong, so each such form is mended. Where a later GHDL writes it
// rightly, the pattern finds nothing.
type netlists struct{ verilog, vhdl, raw string }

// operand matches a net or a constant, with or without a cast.
const operand = `(?:\$(?:un)?signed\()?([\w']+)\)?`

var rewrites = []struct {
	pattern *regexp.Regexp
	with    string
}{
	{line(`assign (\w+) = \$signed\(([\w']+)\) >> ([\w']+);`), `assign $1 = $$signed($2) >>> $3;`},
	{line(`assign (\w+) = @ ([/%]) @; // s(?:div|rem)`), `assign $1 = $$signed($2) $3 $$signed($4);`},
	{line(`assign (\w+) = @ % @; // smod`), `assign $1 = $$signed($2) % $$signed($3) + ` +
		`($$signed($2) % $$signed($3) != 0 && ($$signed($2) < 0) != ($$signed($3) < 0) ? $$signed($3) : 0);`},
	{line(`(\w+) <= std_logic_vector\(abs @\);`), `assign $1 = $$signed($2) < 0 ? -$2 : $2;`},
	{line(`(\w+) <= @ when (.*) else @;`), `assign $1 = $3 ? $2 : $4;`},
	{line(`(\w+) <= std_logic_vector \((?:resize ?\()?@(?:, \d+\))? \+ (?:resize ?\()?@(?:, \d+\))?\);`), `assign $1 = $2 + $3;`},
	{line(`(\w+) <= @; -- \((?:port|nop|enable)\)`), `assign $1 = $2;`},
	{line(`(assign .*) -: (\d+\]; //\(dyn_extract\))`), `$1 +: $2`},
	{line(`(\w+ \[[\w']+ \+ \d+) -: (\d+)(\] <= .*)`), `$1 +: $2 + 1$3`},
	{line(`always @\*\n +(\w+ = [\w']+;) // \(isignal\)\n +initial\n.*`), `always @* $1`},
}

// line compiles a pattern for whole lines, in which a lone @ stands for an operand.
func line(pattern string) *regexp.Regexp {
	pattern = regexp.MustCompile(`@([^\\]|\\[^*])`).ReplaceAllString(pattern, strings.ReplaceAll(operand, "$", "$$")+"$1")
	return regexp.MustCompile(`(?m)^ +` + pattern + `$`)
}

var (
	bitString     = regexp.MustCompile(`"[01XZ]+"`)
	selection     = regexp.MustCompile(`with \w+ select (\w+) <=\n(?:.*,\n)+ +(.*) when others;`)
	lastCase      = regexp.MustCompile(`(?m)^( +)\d+'b[01]+: (\w+) <= .*;\n +endcase`)
	filledBits    = regexp.MustCompile(`^\((\d+) downto 0 => '(.)'\)$`)
	signedInteger = regexp.MustCompile(`w(\d{1,6})\} := \$const_SB32\{\w+\} #\(\$val=(\d+)\)`)
	emptyModule   = regexp.MustCompile(`(?m)^module \w+\n(?:  #\([^)]*\)\n)?  \([^)]*\);\nendmodule\n`)
)

func (n netlists) mend() string {
	text := n.withDefaults(n.verilog)
	text = bitString.ReplaceAllStringFunc(text, func(quoted string) string {
		return fmt.Sprintf("%d'b%s", len(quoted)-2, strings.Trim(quoted, `"`))
	})
	text = n.withSigns(text)
	for _, rewrite := range rewrites {
		text = rewrite.pattern.ReplaceAllString(text, "  "+rewrite.with)
	}
	// An unbound component is a Verilog module, or else missing, which the simulator should say.
	return escapeNames(emptyModule.ReplaceAllString(text, ""))
}

// withDefaults gives each case statement the `when others` that the VHDL netlist kept.
func (n netlists) withDefaults(text string) string {
	defaults := map[string]string{}
	for _, match := range selection.FindAllStringSubmatch(n.vhdl, -1) {
		value := match[2]
		if filled := filledBits.FindStringSubmatch(value); filled != nil {
			value = fmt.Sprintf("{%s + 1{1'b%s}}", filled[1], filled[2])
		}
		defaults[match[1]] = strings.Replace(value, "'", `"`, 2*strings.Count(value[:1], "'"))
	}
	return lastCase.ReplaceAllStringFunc(text, func(last string) string {
		match := lastCase.FindStringSubmatch(last)
		value, ok := defaults[match[2]]
		if !ok {
			return last
		}
		return strings.Replace(last, "\n", fmt.Sprintf("\n%sdefault: %s <= %s;\n", match[1], match[2], value), 1)
	})
}

// withSigns extends the negative integers that were widened past 32 bits with zeros.
func (n netlists) withSigns(text string) string {
	var pairs []string
	for _, match := range signedInteger.FindAllStringSubmatch(n.raw, -1) {
		width, _ := strconv.Atoi(match[1])
		low, _ := strconv.ParseUint(match[2], 10, 32)
		widened := func(bit string) string {
			return fmt.Sprintf("%d'b%s%032b", width, strings.Repeat(bit, max(0, width-32)), low)
		}
		if int32(low) < 0 {
			pairs = append(pairs, widened("0"), widened("1"))
		}
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

var (
	declaredName = regexp.MustCompile(`(?m)^[ (]+(?:input|output|inout|wire|reg|localparam) *(?:\[\d+:0\] )?([a-z]\w*)`)
	madeUpName   = regexp.MustCompile(`^n\d+(_|$)`)
	// The words that GHDL means as keywords open a line and are not assigned to, or name an edge.
	openingKeyword = regexp.MustCompile(`^([ (]*\w+)(?:\n| +[^ <=])`)
	token          = regexp.MustCompile(`/\*.*\*/|//.*|(?:pos|neg)edge |[$']?\w+`)
)

// escapeNames keeps a signal named, say, reg or input from reading as a Verilog keyword.
func escapeNames(text string) string {
	declared := map[string]bool{}
	for _, match := range declaredName.FindAllStringSubmatch(text, -1) {
		declared[match[1]] = !madeUpName.MatchString(match[1])
	}
	var escaped strings.Builder
	for line := range strings.Lines(text) {
		if opening := openingKeyword.FindStringSubmatch(line); opening != nil {
			escaped.WriteString(opening[1])
			line = line[len(opening[1]):]
		}
		escaped.WriteString(token.ReplaceAllStringFunc(line, func(word string) string {
			if declared[word] {
				return escape(word)
			}
			return word
		}))
	}
	return escaped.String()
}

func escape(name string) string { return `\` + name + " " }

// inside joins the name of a translation to that of a module within it.
const inside = "_has_"

var (
	declaration = regexp.MustCompile(`\bmodule\s+(\w+)`)
	moduleUse   = regexp.MustCompile(`(?m)^(module |  )\\?(\w+) ?($| #\($| \\?\w+  ?\($)`)
)

// rename calls the top module name, and keeps the others apart from those of other translations.
func rename(text, top, name string) string {
	renamed := map[string]string{}
	for _, match := range declaration.FindAllStringSubmatch(strings.ReplaceAll(text, `\`, ""), -1) {
		if renamed[match[1]] = name + inside + match[1]; strings.EqualFold(match[1], top) {
			renamed[match[1]] = name
		}
	}
	return moduleUse.ReplaceAllStringFunc(text, func(use string) string {
		match := moduleUse.FindStringSubmatch(use)
		if to, ok := renamed[match[2]]; ok {
			return match[1] + to + match[3]
		}
		return use
	})
}
