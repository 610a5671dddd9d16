package report

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/kballard/go-shellquote"
)

const closingMarker = "<!-- /pqbench report -->"

var (
	openingMarker = regexp.MustCompile(`^<!--\s*pqbench report(\s.*)?-->$`)
	closingLine   = regexp.MustCompile(`^<!--\s*/pqbench( report)?\s*-->$`)
	codeFence     = regexp.MustCompile("^(```+|~~~+)")
)

// Refresh replaces what stands between each pair of markers in a Markdown page with the text that
// render makes of the first marker's arguments. Markers in code blocks are left as they are.
func Refresh(page string, render func(args []string) (string, error)) (string, error) {
	var out strings.Builder
	var fence string
	number, openedAt, blocks := 0, 0, 0
	for line := range strings.Lines(page) {
		number++
		text := strings.TrimSpace(strings.TrimPrefix(line, "\ufeff"))
		marker := openingMarker.FindStringSubmatch(text)
		if openedAt > 0 && marker != nil {
			break
		} else if openedAt > 0 && !closingLine.MatchString(text) {
			continue
		}
		openedAt = 0
		out.WriteString(line)
		switch {
		case fence != "" && strings.HasPrefix(text, fence):
			fence = ""
		case fence == "" && marker == nil:
			fence = codeFence.FindString(text)
		case fence == "":
			block, err := renderBlock(marker[1], render)
			if err != nil {
				return "", fmt.Errorf("line %d: %w", number, err)
			}
			if strings.HasSuffix(line, "\r\n") {
				block = strings.ReplaceAll(block, "\n", "\r\n")
			}
			out.WriteString(block)
			openedAt, blocks = number, blocks+1
		}
	}
	switch {
	case openedAt > 0:
		return "", fmt.Errorf("line %d: the marker is not closed: add a line %s", openedAt, closingMarker)
	case blocks == 0:
		return "", fmt.Errorf("no table is marked: add the lines <!-- pqbench report --op mul --> and %s", closingMarker)
	}
	return out.String(), nil
}

func renderBlock(arguments string, render func(args []string) (string, error)) (string, error) {
	args, err := shellquote.Split(arguments)
	if err != nil {
		return "", err
	}
	text, err := render(args)
	return "\n" + text + "\n", err
}
