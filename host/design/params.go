package design

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Params are the top-level parameters of a design, by name.
type Params map[string]Value

// Names lists the parameters in sorted order.
func (p Params) Names() []string { return slices.Sorted(maps.Keys(p)) }

// String reads "Lanes=16 Width=64".
func (p Params) String() string {
	pairs := make([]string, 0, len(p))
	for _, name := range p.Names() {
		pairs = append(pairs, name+"="+string(p[name]))
	}
	return strings.Join(pairs, " ")
}

// A Value is a parameter's value as Verilog spells it: 16, 1.5, 8'hff or "text".
type Value string

var (
	decimal = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?$`)
	based   = regexp.MustCompile(`^\d*'[sS]?[bBoOdDhH][0-9a-fA-F_]+$`)
)

// ParseValue reads a value as typed on a command line: whatever is no number is text.
func ParseValue(typed string) Value {
	if number, err := strconv.ParseInt(typed, 10, 64); err == nil {
		// A number without a size has 32 bits.
		if number != int64(int32(number)) {
			return Value(fmt.Sprintf("64'sh%x", uint64(number)))
		}
		return Value(strconv.FormatInt(number, 10))
	}
	if decimal.MatchString(typed) {
		return Value(typed)
	}
	return textValue(typed)
}

// textValue quotes text, unless it is a based number, which TOML and JSON can only hold as text.
func textValue(text string) Value {
	if based.MatchString(text) {
		return Value(text)
	}
	return Value(strconv.Quote(text))
}

// Text gives the value without its quotes, and whether it had any.
func (v Value) Text() (string, bool) {
	if text, err := strconv.Unquote(string(v)); err == nil && v[0] == '"' {
		return text, true
	}
	return string(v), false
}

// Valid tells whether the value is a number, or text without control characters.
func (v Value) Valid() bool {
	if text, quoted := v.Text(); quoted {
		return !strings.ContainsFunc(text, func(char rune) bool { return !strconv.IsPrint(char) })
	}
	return decimal.MatchString(string(v)) || based.MatchString(string(v))
}

// MarshalJSON writes a decimal number as a number, and the rest as a string.
func (v Value) MarshalJSON() ([]byte, error) {
	if decimal.MatchString(string(v)) {
		return []byte(v), nil
	}
	text, _ := v.Text()
	return json.Marshal(text)
}

// UnmarshalJSON is the inverse of MarshalJSON.
func (v *Value) UnmarshalJSON(data []byte) error {
	if decimal.Match(data) {
		*v = Value(data)
		return nil
	}
	var text string
	err := json.Unmarshal(data, &text)
	*v = textValue(text)
	return err
}

// UnmarshalTOML takes a number, a boolean or a string.
func (v *Value) UnmarshalTOML(data any) error {
	switch value := data.(type) {
	case int64:
		*v = ParseValue(strconv.FormatInt(value, 10))
	case float64:
		*v = Value(strconv.FormatFloat(value, 'f', -1, 64))
	case bool:
		*v = map[bool]Value{false: "1'b0", true: "1'b1"}[value]
	case string:
		if decimal.MatchString(value) {
			return fmt.Errorf("write %s without quotes, or Verilog takes the codes of its characters", value)
		}
		*v = textValue(value)
	default:
		return fmt.Errorf("a parameter is a number, a boolean or a string, not %v", data)
	}
	return nil
}
