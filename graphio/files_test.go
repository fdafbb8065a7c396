package graphio_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/graphio"
	"github.com/leman-graph/leman/internal/reference"
)

func readFile(t *testing.T, path string) (*graphio.Result, error) {
	return graphio.ReadFiles(t.Context(), []string{path}, graphio.Options{})
}

// sizes returns the numbers of vertices, edges and triangles.
func sizes(g *graph.Graph) string {
	corners := 0
	for _, e := range g.Edges() {
		for _, w := range g.Neighbors(int(e.From)) {
			if g.HasEdge(int(e.To), int(w)) {
				corners++
			}
		}
	}
	return fmt.Sprint(g.NumVertices(), g.NumEdges(), corners/3)
}

// wantSizes checks the last graph of a file.
func wantSizes(t *testing.T, path, want string) {
	t.Helper()
	if result, err := readFile(t, path); err != nil {
		t.Error(err)
	} else if got := sizes(result.Graphs[len(result.Graphs)-1]); got != want {
		t.Errorf("%s: got %s, want %s", path, got, want)
	}
}

func TestOrdinaryFiles(t *testing.T) {
	for file, want := range map[string]string{
		"biogrid.tab3.txt":                 "12 26 10",
		"collection.g6":                    "11 18 7",
		"connectome_connections.csv":       "12 25 12",
		"excel_bom_semicolon.csv":          "10 17 9",
		"excel_utf16le.txt":                "12 22 5",
		"first_edge_looks_like_header.txt": "11 20 9",
		"gephi_quoted_names.csv":           "10 15 5",
		"ids_leading_zeros.txt":            "10 20 6",
		"metis_weighted_blank_line.graph":  "13 23 7",
		"names_with_hash.txt":              "13 27 13",
		"orca_header_isolated.in":          "14 27 12",
		"out.konect_bip":                   "13 19 0",
		"out.konect_sym":                   "13 18 2",
		"snap_both_directions.txt.gz":      "12 21 6",
		"snap_directed_crlf.txt":           "10 15 3",
		"string_links.txt":                 "9 20 13",
		"temporal_no_final_newline.txt":    "10 19 8",
		"title_above_header.csv":           "11 18 6",
		"tu_TOY":                           "8 13 3",
		"tve_gspan_collection.txt":         "10 20 10",
		"tve_single.graph":                 "12 24 9",
	} {
		wantSizes(t, filepath.Join("testdata", "ordinary", file), want)
	}
}

func TestBrokenFiles(t *testing.T) {
	for _, c := range []struct {
		file    string
		line    int
		message string
	}{
		{"ambiguous_header_or_edge.txt", 1, "--header or --no-header"},
		{"cut_download.txt.gz", 0, "gzip stream ends early"},
		{"excel_rounded_ids.csv", 2, "7.20576E+17 is a number rounded"},
		{"one_field.txt", 8, "2 fields expected, 1 found"},
		{"orca_count_mismatch.in", 1, "declares 20 edges, 17 found"},
		{"short_line.g6", 2, "12 vertices need 11 data bytes, 8 found"},
		{"unclosed_quote.csv", 6, "never closed"},
		{"unquoted_space_in_name.txt", 5, "quote it or use tabs"},
	} {
		_, err := readFile(t, filepath.Join("testdata", "broken", c.file))
		wantError(t, err, c.line, c.message)
	}
}

func TestPublicGraphs(t *testing.T) {
	for file, want := range map[string]string{
		"HPRD.graph":                "9460 34998 20212",
		"ca-AstroPh.edges":          "18771 198050 1351441",
		"ca-HepPh.txt":              "12008 118489 3358499",
		"coliInterNoAutoRegVec.txt": "418 519 42",
		"email-Enron.txt.gz":        "36692 183831 727044",
		"email-Eu-core.txt":         "1005 16064 105461",
		"facebook_combined.txt":     "4039 88234 1612010",
		"jazz.graph":                "198 2742 17899",
		"wiki-Vote.txt":             "7115 100762 608389",
	} {
		wantSizes(t, reference.Path(t, "data/graphs/"+file), want)
	}
}

func TestReferenceInputsAreReadRightOrRefused(t *testing.T) {
	for _, folder := range []string{"inputs/ordinary/", "inputs/public/"} {
		for _, row := range reference.Rows(t, folder+"expected.tsv") {
			file, number, _ := strings.Cut(row["file"], "#")
			position, _ := strconv.Atoi(number)
			result, err := readFile(t, reference.Path(t, folder+file))
			if refusal, ok := errors.AsType[*graphio.Error](err); ok && strings.Contains(refusal.Cause, "leman does not read") {
				continue
			}
			if err != nil {
				t.Error(err)
			} else if got := sizes(result.Graphs[max(position, 1)-1]); got != row["vertices"]+" "+row["edges"]+" "+row["triangles"] {
				t.Errorf("got %s, want %v", got, row)
			}
		}
	}
}
