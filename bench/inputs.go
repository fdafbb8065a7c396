package main

import (
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// An input is a public graph from the data folder, or one that leman generates.
type input struct {
	file     string
	counted  bool   // the file's first line gives the numbers of vertices and edges
	generate string // the arguments of leman generate, which writes the file
	// lemanOnly spares the conversion for peers.
	lemanOnly bool
}

var inputs = map[string]input{
	"ca-AstroPh":    {file: "ca-AstroPh.edges", counted: true},
	"email-Enron":   {file: "email-Enron.txt.gz"},
	"wiki-Vote":     {file: "wiki-Vote.txt"},
	"facebook":      {file: "facebook_combined.txt"},
	"ca-HepPh":      {file: "ca-HepPh.txt"},
	"HPRD":          {file: "HPRD.graph"},
	"email-Eu-core": {file: "email-Eu-core.txt"},

	"hubs": {file: "hubs.txt", generate: "HUBS"},
	"grid": {file: "grid.txt", generate: "GRID"},
	"core": {file: "core.txt", generate: "CORE"},

	"star-100k":    {file: "star.txt", generate: "STAR1", lemanOnly: true},
	"star-1M":      {file: "star.txt", generate: "STAR2", lemanOnly: true},
	"wheel-100k":   {file: "wheel.txt", generate: "WHEEL1", lemanOnly: true},
	"wheel-1M":     {file: "wheel.txt", generate: "WHEEL2", lemanOnly: true},
	"small-graphs": {file: "small.g6", generate: "SMALL", lemanOnly: true},
	"edges-1M":     {file: "edges.txt", generate: "EDGES1", lemanOnly: true},
	"edges-10M":    {file: "edges.txt", generate: "EDGES2", lemanOnly: true},
	"edges-100M":   {file: "edges.txt", generate: "EDGES3", lemanOnly: true},
}

func (in input) public() bool { return in.generate == "" }

// lemanPath returns the file that leman reads, from the folder in which it runs.
func (in input) lemanPath() string {
	if in.lemanOnly {
		return "../" + in.file
	}
	return plainList
}

// chosen returns those of the named inputs that the user asked for.
func (s *session) chosen(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return !selects(s.graphs, name) || inputs[name].public() && s.data == ""
	})
}

// prepare writes the named input, in every form, into a folder of that name.
func (s *session) prepare(ctx context.Context, name string) error {
	if s.prepared[name] {
		return nil
	}
	s.prepared[name] = true
	in, folder := inputs[name], filepath.Join(s.work, name)
	if err := os.Mkdir(folder, 0o700); err != nil {
		return err
	}
	source := filepath.Join(s.data, in.file)
	if !in.public() {
		source = filepath.Join(folder, in.file)
		args := slices.Concat([]string{"generate"}, strings.Fields(in.generate), []string{"-o", source})
		if output, err := exec.CommandContext(ctx, s.paths["leman"], args...).CombinedOutput(); err != nil {
			return fmt.Errorf("generating %s: %w: %s", name, err, output)
		}
	}
	if in.lemanOnly {
		return nil
	}
	g, err := readGraphFile(source, in.counted)
	if err != nil {
		return fmt.Errorf("reading %s: %w", name, err)
	}
	for path, contents := range g.forms() {
		if err := os.WriteFile(filepath.Join(folder, filepath.Base(path)), contents, 0o600); err != nil {
			return err
		}
	}
	return nil
}

func readGraphFile(path string, counted bool) (g simpleGraph, err error) {
	file, err := os.Open(path)
	if err != nil {
		return g, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	var text io.Reader = file
	if filepath.Ext(path) == ".gz" {
		if text, err = gzip.NewReader(file); err != nil {
			return g, err
		}
	}
	return readGraph(text, counted)
}
