package graphio

import (
	"bytes"
	"path/filepath"
	"strings"
)

// A Format is a kind of graph file.
type Format string

// The formats that can be read.
const (
	// EdgeList is any table with a row for each edge.
	EdgeList Format = "edges"
	// METIS lists the neighbours of each vertex on a line.
	METIS Format = "metis"
	// TVE has t, v and e lines for graphs, vertices and edges, with labels.
	TVE Format = "tve"
	// Graph6 is nauty's encoding of one graph a line.
	Graph6 Format = "graph6"
	// TU is a folder or a zip archive with a collection's edges, labels and classes in a file each.
	TU Format = "tu"
)

// Formats returns the formats that can be read.
func Formats() []Format { return []Format{EdgeList, METIS, TVE, Graph6, TU} }

var compressorExtensions = []string{".gz", ".zst", ".zstd"}

func uncompressedName(name string) string {
	for _, suffix := range compressorExtensions {
		name = strings.TrimSuffix(name, suffix)
	}
	return name
}

// plainName returns a file's base name in lower case, without the extension of a compressor.
func plainName(path string) string { return uncompressedName(strings.ToLower(filepath.Base(path))) }

func (in *input) extension() string { return filepath.Ext(plainName(in.name)) }

// detectFormat goes by the content, and by the name where that does not tell.
func (in *input) detectFormat() (Format, error) {
	head := in.lines.block()
	if what := binaryKind(head); what != "" {
		return "", unsupported(what)
	}
	if in.options.Format != "" {
		return in.options.Format, nil
	}
	if bytes.HasPrefix(head, []byte(namedBanner)) { // its names may look like anything
		return EdgeList, nil
	}
	words := leadingWords(head)
	if what := foreignKind(in.name, head, words); what != "" {
		err := unsupported(what)
		err.Remedy += ", or give --input-format if it is one of those"
		return "", err
	}
	switch extension := in.extension(); {
	case looksLikeTVE(words):
		return TVE, nil
	case extension == ".g6" || extension == ".graph6" || len(words) > 0 && looksLikeGraph6(words[0]):
		return Graph6, nil
	case extension == ".graph" || extension == ".metis":
		return METIS, nil
	}
	return EdgeList, nil
}

// leadingWords returns the first few words of the first lines that are not comments.
func leadingWords(head []byte) (rows [][]string) {
	const mostRows, mostWords = 100, 6
	for line := range bytes.Lines(head) {
		if line = bytes.TrimSpace(line); len(line) == 0 || isComment(line) {
			continue
		}
		words := make([]string, 0, mostWords)
		for word, rest := cutWord(line); len(word) > 0 && len(words) < mostWords; word, rest = cutWord(rest) {
			words = append(words, string(word))
		}
		if rows = append(rows, words); len(rows) == mostRows {
			break
		}
	}
	return rows
}
