package pattern

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// parseUnnamed reads text as an edge list, unless it is more likely a misspelt name:
// "trangle" and "feed-forwrd" are well-formed lists that nobody means.
func parseUnnamed(text, name string) ([]Parsed, error) {
	unknown := func(word, advice string) error {
		offset := max(0, strings.Index(text, word))
		return &SyntaxError{text, offset, fmt.Errorf("%w %q; %s", errUnknownName, word, advice)}
	}
	trimmed := strings.TrimSpace(text)
	if nearest := nearestName(name); nearest != "" {
		return nil, unknown(trimmed, "did you mean "+nearest+"?")
	}
	parsed, err := parseEdgeList(text)
	if err != nil {
		return nil, err
	}
	if advice := doubt(parsed); advice != "" {
		return nil, unknown(trimmed, advice)
	}
	return []Parsed{parsed}, nil
}

// doubt returns advice if a list of no edge or one looks like an attempt at a name, or else "".
func doubt(parsed Parsed) string {
	const general = "give a name such as triangle, a family such as cycle:5, or edges such as 'a-b b-c'"
	p, words := parsed.Pattern, parsed.VertexNames
	named := slices.ContainsFunc(words, func(word string) bool {
		_, err := lookUp(strings.ToLower(word))
		return !errors.Is(err, errUnknownName)
	})
	_, numbered := number(words[0])
	switch {
	case p.Labelled() || p.Directed():
	case len(words) == 1 && !numbered && utf8.RuneCountInString(words[0]) > 1:
		return general
	case p.NumEdges() == 0 && named:
		return "give one pattern at a time, or join names with + for their union"
	case len(words) == 2 && p.NumEdges() == 1:
		if nearest := nearestName(strings.ToLower(words[1]) + ":" + words[0]); numbered && nearest != "" {
			return "did you mean " + nearest + "?"
		}
		if named && len(words[0])+len(words[1]) > len("p1p2") || numbered && len(strings.Trim(words[1], digits)) > 2 {
			return general
		}
	}
	return ""
}

// nearestName returns the name that a few slips would turn into the given one, or "".
func nearestName(name string) string {
	if terms := strings.Split(name, "+"); len(terms) > 1 {
		return nearestUnion(terms)
	}
	const longestName = 32
	if len(name) > longestName || strings.ContainsAny(name, `<>["'`) {
		return ""
	}
	// Compare "cycel:6" and "cycle6" with "cycle:6".
	head := strings.TrimRight(name, digits+".:")
	argument := strings.TrimPrefix(name[len(head):], ":")
	candidates := append(Names(), "2-star", "3-star")
	if argument != "" {
		for _, f := range families() {
			candidates = append(candidates, f.name+":"+argument)
		}
	}
	lettersPerSlip := 2
	if strings.ContainsAny(head, "-:") {
		lettersPerSlip = 5 // "a-c" and "in-out" are edges, not slips for "arc" and "fan-out"
	}
	nearest, limit := "", min(2, len(head)/lettersPerSlip)
	for _, candidate := range candidates {
		if distance := levenshtein.ComputeDistance(name, candidate); distance <= limit {
			nearest, limit = candidate, distance-1
		}
	}
	return nearest
}

func nearestUnion(terms []string) string {
	for i, term := range terms {
		if _, err := lookUpUnion(term); err != nil {
			if terms[i] = nearestName(term); terms[i] == "" {
				return ""
			}
		}
	}
	return strings.Join(terms, "+")
}
