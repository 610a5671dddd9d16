package diagnose

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/pqbench/pqbench/driver"
	"github.com/pqbench/pqbench/golden"
	"github.com/pqbench/pqbench/host/measure"
	"github.com/pqbench/pqbench/vectors"
)

// KEM reads a KEM's wrong response, given the vectors that led up to it and end with its own.
// It gives "" for any other fault, or none.
func KEM(subject measure.Subject, fault *measure.Fault, recent []vectors.Vector) string {
	if fault == nil || fault.Data == nil || !fault.Vector.Op.IsKEM() {
		return ""
	}
	findings := []string{leak(fault, recent, subject.Device.Info().Width)}
	if fault.Got != nil {
		findings = append(findings, wrongParts(fault), otherScheme(subject.Scheme, fault))
	}
	return strings.Join(slices.DeleteFunc(findings, func(finding string) bool { return finding == "" }), "; ")
}

func wrongParts(fault *measure.Fault) string {
	var wrong []string
	for i, field := range fault.Vector.Op.Results {
		for part, right := range field.Split(fault.Vector.Want[i]) {
			if !bytes.Equal(field.Part(fault.Got[i], part.Name), right) {
				wrong = append(wrong, field.Title(part))
			}
		}
	}
	switch len(wrong) {
	case 0:
		return ""
	case 1:
		return "the only field that differs is " + wrong[0]
	}
	return "the first field that differs is " + wrong[0] + ", then " + strings.Join(wrong[1:], ", ")
}

// otherScheme tells round-3 Kyber from ML-KEM, whose sizes are the same.
func otherScheme(own *golden.Scheme, fault *measure.Fault) string {
	for _, s := range golden.Schemes() {
		op, err := s.Op(fault.Vector.Op.Name)
		if err != nil || s == own {
			continue
		}
		results, err := op.Eval(fault.Vector.Operands)
		if err == nil && slices.EqualFunc(results, fault.Got, bytes.Equal) && !slices.EqualFunc(results, fault.Vector.Want, bytes.Equal) {
			return "this is the answer of " + s.Name
		}
	}
	return ""
}

// leak looks for a secret in the wrong bytes of a response. Where zeros belong, a short run tells.
// Elsewhere only a long one does, since two packed secrets of small coefficients have much in common.
func leak(fault *measure.Fault, recent []vectors.Vector, width int) string {
	const shortRun, longRun = 4, 24
	right := make([]byte, width/8)
	if !fault.Vector.Refused {
		right = driver.Pack(fault.Vector.Want, width)
	}
	for at := range fault.Data {
		length := longRun
		if at+shortRun <= len(right) && bytes.Equal(right[at:at+shortRun], make([]byte, shortRun)) {
			length = shortRun
		}
		if at+length > len(fault.Data) || at < len(right) && fault.Data[at] == right[at] {
			continue
		}
		run := fault.Data[at : at+length]
		if len(slices.Compact(slices.Sorted(slices.Values(run)))) <= length/2 || bytes.Contains(right, run) {
			continue
		}
		for age := range recent {
			if secret := secretWith(run, recent[len(recent)-1-age]); secret != "" {
				whose := "an earlier request"
				if age == 0 {
					whose = "this request"
				}
				return fmt.Sprintf("a secret leaks: from byte %d on, the response holds some of %s, of %s", at, secret, whose)
			}
		}
	}
	return ""
}

// secretWith names the secret among a vector's operands and results that holds a run of bytes.
func secretWith(run []byte, v vectors.Vector) string {
	fields := slices.Concat(v.Op.Operands, v.Op.Results)
	for i, value := range slices.Concat(v.Operands, v.Want) {
		for part, data := range fields[i].Split(value) {
			if part.Secret && bytes.Contains(data, run) {
				return fields[i].Title(part)
			}
		}
	}
	return ""
}
