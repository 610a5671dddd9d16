package kat

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
)

// maxJSONValues bounds the memory of a file of empty tests. A real test has about ten values.
const maxJSONValues = 1_000_000

// suite is what ACVP's internal projections and Wycheproof's files have in common.
type suite struct {
	TestGroups []struct {
		ParameterSet string
		Function     string
		Tests        []struct {
			TcID                        int
			Seed, D, Z, M, EK, DK, C, K hexBytes
			Result                      string // Wycheproof's
			TestPassed                  *bool  // ACVP's
		}
	}
}

type hexBytes []byte

func (h *hexBytes) UnmarshalText(text []byte) (err error) {
	if *h, err = decodeHex(string(text)); err != nil {
		return fmt.Errorf("%.20q %w", text, err)
	}
	return nil
}

func parseJSON(text io.Reader, take func(Record) error) error {
	data, err := io.ReadAll(text)
	if err != nil {
		return err
	}
	if bytes.Count(data, []byte(",")) >= maxJSONValues {
		return fmt.Errorf("more than %d values: split it", maxJSONValues)
	}
	var file suite
	if err := json.Unmarshal(data, &file); err != nil {
		return fmt.Errorf("not the JSON of ACVP or Wycheproof: %w", err)
	}
	for _, group := range file.TestGroups {
		for _, t := range group.Tests {
			result := strings.ToLower(strings.TrimSpace(t.Result))
			if !slices.Contains([]string{"", "valid", "acceptable", "invalid"}, result) {
				return fmt.Errorf("test %d: the result %.20q is not valid, acceptable or invalid", t.TcID, t.Result)
			}
			r := Record{
				Name: fmt.Sprint("test ", t.TcID), Scheme: group.ParameterSet,
				Refused: result == "invalid" || t.TestPassed != nil && !*t.TestPassed,
			}
			switch group.Function {
			case "encapsulationKeyCheck":
				r.PK = t.EK
			case "decapsulationKeyCheck":
				r.SK = t.DK
			default:
				r.Seed, r.D, r.Z, r.M, r.PK, r.SK, r.CT, r.SS = t.Seed, t.D, t.Z, t.M, t.EK, t.DK, t.C, t.K
			}
			if !r.isKeyCheck() || t.TestPassed == nil {
				if err := r.checkComplete(); err != nil {
					return err
				}
			}
			if err := take(r); err != nil {
				return err
			}
		}
	}
	return nil
}
