package vhdl

import (
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"github.com/pqbench/pqbench/host/design"
)

// An entity is the outline of a VHDL entity: what a Verilog module in its place must declare.
type entity struct {
	name            string
	generics, ports []member
}

// A member is a generic or a port.
type member struct {
	name string
	mode string // of a port: in, out, inout or buffer
	kind string // its type's name, in lower case
}

var (
	vhdlNoise   = regexp.MustCompile(`--.*|(?s:/\*.*?\*/)|'[";()]'|"[^"\n]*"`)
	entityStart = regexp.MustCompile(`(?i)\bentity\s+(\w+)\s+is\b`)
	genericList = regexp.MustCompile(`(?i)^\s*generic\s*\(`)
	portList    = regexp.MustCompile(`(?i)^[\s;]*port\s*\(`)
	memberForm  = regexp.MustCompile(
		`(?is)^\s*(?:(?:constant|signal)\s+)?([\w\s,]+):\s*(?:(in|out|inout|buffer)\s+)?(?:\w+\.)*(\w+)`)
)

func readEntities(source []byte) []entity {
	code := vhdlNoise.ReplaceAllString(string(source), " ")
	var entities []entity
	starts := entityStart.FindAllStringSubmatchIndex(code, -1)
	for i, at := range starts {
		e, rest := entity{name: code[at[2]:at[3]]}, code[at[1]:]
		if i+1 < len(starts) {
			rest = code[at[1]:starts[i+1][0]]
		}
		e.generics, rest = readMembers(genericList, rest)
		e.ports, _ = readMembers(portList, rest)
		entities = append(entities, e)
	}
	return entities
}

// readMembers reads the list that opens text, if one does, and gives what follows it.
func readMembers(opening *regexp.Regexp, text string) (members []member, rest string) {
	start := len(opening.FindString(text))
	depth, end := min(start, 1), start
	for ; depth > 0 && end < len(text); end++ {
		switch text[end] {
		case '(':
			depth++
		case ')':
			depth--
		}
	}
	for declaration := range strings.SplitSeq(text[start:end], ";") {
		if match := memberForm.FindStringSubmatch(declaration); match != nil {
			for name := range strings.FieldsSeq(strings.ReplaceAll(match[1], ",", " ")) {
				members = append(members, member{name, strings.ToLower(match[2]), strings.ToLower(match[3])})
			}
		}
	}
	return members, text[end:]
}

func (e entity) generic(name string) (member, error) {
	names := make([]string, len(e.generics))
	for i, g := range e.generics {
		if names[i] = g.name; strings.EqualFold(g.name, name) {
			return g, nil
		}
	}
	return member{}, fmt.Errorf("the entity %s has no generic %s; its generics are (%s)", e.name, name, strings.Join(names, ", "))
}

func (m member) isVector() bool {
	return strings.HasSuffix(m.kind, "_vector") || m.kind == "signed" || m.kind == "unsigned"
}

var basedNumber = regexp.MustCompile(`^(\d{0,5})'s?([bodh])(\w+)$`)

// spell writes a value as GHDL takes it for a generic of this type.
func (m member) spell(value design.Value) string {
	text, quoted := value.Text()
	if quoted {
		return text
	}
	number, width := new(big.Int), 0
	if match := basedNumber.FindStringSubmatch(strings.ToLower(text)); match != nil {
		width, _ = strconv.Atoi(match[1])
		number.SetString(strings.ReplaceAll(match[3], "_", ""), map[string]int{"b": 2, "o": 8, "d": 10, "h": 16}[match[2]])
	} else if _, ok := number.SetString(text, 10); !ok {
		return text
	}
	switch {
	case m.kind == "boolean":
		return strconv.FormatBool(number.Sign() != 0)
	case m.kind == "std_logic" || m.kind == "std_ulogic" || m.kind == "bit":
		return fmt.Sprintf("'%d'", number)
	case m.isVector():
		return fmt.Sprintf("%0*b", width, number)
	default:
		return number.String()
	}
}
