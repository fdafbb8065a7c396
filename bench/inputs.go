package main

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// An input is a public graph from the data folder, or one that leman generates.
type input struct {
	file     string
	counted  bool   // the file's first line gives the numbers of vertices and edges
	generate string // the arguments of leman generate, which writes the file
	roads    int    // or else the vertices of the shape of that name
	// lemanOnly leaves the file as it is, with no conversion for peers.
	lemanOnly bool
	// directed keeps the direction of a public graph, and gives one to a generated graph.
	directed bool
	// patterns matches files of the data folder, which are joined into patternFile.
	patterns string
}

// patternFile is an input's collection of patterns, from the folder in which leman runs.
const patternFile = "../patterns.graph"

// A TU data set is unpacked under one name, whatever its own.
const (
	dataSetFolder = "../set"
	dataSetPrefix = dataSetFolder + "/set"
)

var inputs = map[string]input{
	"ca-AstroPh":    {file: "graphs/ca-AstroPh.edges", counted: true},
	"email-Enron":   {file: "graphs/email-Enron.txt.gz"},
	"wiki-Vote":     {file: "graphs/wiki-Vote.txt"},
	"facebook":      {file: "graphs/facebook_combined.txt"},
	"ca-HepPh":      {file: "graphs/ca-HepPh.txt"},
	"HPRD":          {file: "graphs/HPRD.graph"},
	"email-Eu-core": {file: "graphs/email-Eu-core.txt"},
	"HPRD-labelled": {file: "graphs/HPRD.graph", patterns: "queries/*.graph", lemanOnly: true},
	"counting5000":  {file: "wl/counting5000.g6", lemanOnly: true},

	"hubs":        {file: "hubs.txt", generate: "power-law --vertices 100000 --mean-degree 10 --exponent 2.2"},
	"grid":        {file: "grid.txt", generate: "grid --rows 500 --columns 500"},
	"roads":       {file: "roads.txt", roads: 250_000},
	"core":        {file: "core.txt", generate: "gnp --vertices 400 --probability 0.5"},
	"small-hubs":  {file: "hubs.txt", generate: "power-law --vertices 5000 --mean-degree 6 --exponent 2.2"},
	"small-grid":  {file: "grid.txt", generate: "grid --rows 200 --columns 200"},
	"small-roads": {file: "roads.txt", roads: 40_000},
	"small-core":  {file: "core.txt", generate: "gnp --vertices 100 --probability 0.5"},

	"star-100k":    {file: "star.txt", generate: "star --leaves 100000", lemanOnly: true},
	"star-1M":      {file: "star.txt", generate: "star --leaves 1000000", lemanOnly: true},
	"wheel-100k":   {file: "wheel.txt", generate: "wheel --spokes 100000", lemanOnly: true},
	"wheel-1M":     {file: "wheel.txt", generate: "wheel --spokes 1000000", lemanOnly: true},
	"small-graphs": {file: "small.g6", generate: "gnp --vertices 20 --probability 0.3 --count 100000", lemanOnly: true},
	"dense":        {file: "dense.txt", generate: "gnp --vertices 200 --probability 0.72", lemanOnly: true},
	"many":         {file: "many.g6", generate: "gnp --vertices 100 --probability 0.08 --count 800", lemanOnly: true},
	"edges-1M":     {file: "edges.txt", generate: "barabasi-albert --vertices 100000 --attach 10", lemanOnly: true},
	"edges-10M":    {file: "edges.txt", generate: "barabasi-albert --vertices 1000000 --attach 10", lemanOnly: true},
	"edges-100M":   {file: "edges.txt", generate: "barabasi-albert --vertices 10000000 --attach 10", lemanOnly: true},

	"BREC":         {file: "wl/brec.g6", lemanOnly: true},
	"sr351668":     {file: "wl/sr351668.g6", lemanOnly: true},
	"random-1M":    {file: "random.txt", generate: "gnm --vertices 1000000 --edges 5000000"},
	"cubic-500":    {file: "cubic.txt", generate: "regular --vertices 500 --degree 3"},
	"grid-500":     {file: "grid.txt", generate: "grid --rows 20 --columns 25"},
	"path-1M":      {file: "path.txt", generate: "path --vertices 1000000", lemanOnly: true},
	"lattice-10k":  {file: "grid.txt", generate: "grid --rows 100 --columns 100", lemanOnly: true},
	"lattice-100k": {file: "grid.txt", generate: "grid --rows 250 --columns 400", lemanOnly: true},
	"lattice-1M":   {file: "grid.txt", generate: "grid --rows 1000 --columns 1000", lemanOnly: true},
	"ring-200":     {file: "ring.txt", generate: "watts-strogatz --vertices 200 --degree 16 --probability 0", lemanOnly: true},
	"cubic-10k":    {file: "cubic.txt", generate: "regular --vertices 10000 --degree 3", lemanOnly: true},
	"cubic-100k":   {file: "cubic.txt", generate: "regular --vertices 100000 --degree 3", lemanOnly: true},
	"cubic-1M":     {file: "cubic.txt", generate: "regular --vertices 1000000 --degree 3", lemanOnly: true},
	"quartic-500":  {file: "quartic.txt", generate: "regular --vertices 500 --degree 4", lemanOnly: true},

	"E-coli":          {file: "graphs/coliInterNoAutoRegVec.txt", directed: true},
	"email-arcs":      {file: "graphs/email-Eu-core.txt", directed: true},
	"hubs-arcs":       {file: "hubs.txt", generate: "power-law --vertices 100000 --mean-degree 10 --exponent 2.2", directed: true},
	"small-hubs-arcs": {file: "hubs.txt", generate: "power-law --vertices 5000 --mean-degree 6 --exponent 2.2", directed: true},
	"grid-arcs":       {file: "grid.txt", generate: "grid --rows 500 --columns 500", directed: true},
	"core-arcs":       {file: "core.txt", generate: "gnp --vertices 400 --probability 0.5", directed: true},
	"small-core-arcs": {file: "core.txt", generate: "gnp --vertices 100 --probability 0.5", directed: true},
	"dense-arcs":      {file: "dense.txt", generate: "gnp --vertices 2000 --probability 0.3", directed: true},
	"arcs-1M":         {file: "edges.txt", generate: "barabasi-albert --vertices 75000 --attach 10", directed: true},

	"NCI1":          {file: "tu/NCI1.zip"},
	"ENZYMES":       {file: "tu/ENZYMES.zip"},
	"PROTEINS":      {file: "tu/PROTEINS.zip"},
	"DD":            {file: "tu/DD.zip"},
	"REDDIT-BINARY": {file: "tu/REDDIT-BINARY.zip"},
}

func (in input) public() bool { return in.generate == "" && in.roads == 0 }

func (in input) isDataSet() bool { return filepath.Ext(in.file) == ".zip" }

// lemanPath returns the file that leman reads, from the folder in which it runs.
func (in input) lemanPath() string {
	if in.isDataSet() {
		return dataSetFolder
	}
	if in.lemanOnly {
		return "../" + filepath.Base(in.file)
	}
	if in.directed {
		return arcList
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
	if in.isDataSet() {
		return unpack(source, name, filepath.Join(folder, "run", dataSetPrefix))
	}
	if !in.public() {
		source = filepath.Join(folder, in.file)
		if err := s.write(ctx, in, source); err != nil {
			return err
		}
	}
	if in.patterns != "" {
		if err := s.join(in.patterns, filepath.Join(folder, filepath.Base(patternFile))); err != nil {
			return err
		}
	}
	if in.lemanOnly {
		if in.public() {
			return s.join(in.file, filepath.Join(folder, filepath.Base(in.file)))
		}
		return nil
	}
	if in.directed {
		return writeArcs(source, filepath.Join(folder, filepath.Base(arcList)), !in.public())
	}
	g, err := readGraphFile(source, in.counted)
	if err != nil {
		return fmt.Errorf("reading %s: %w", name, err)
	}
	for form, contents := range g.forms() {
		if err := os.WriteFile(filepath.Join(folder, filepath.Base(form)), contents, 0o600); err != nil {
			return err
		}
	}
	return nil
}

// write makes an input that is not public.
func (s *session) write(ctx context.Context, in input, file string) error {
	if in.roads > 0 {
		return os.WriteFile(file, shapes["roads"].edgeList(in.roads), 0o600)
	}
	return s.generate(ctx, in.generate, file)
}

// generate has leman write a file.
func (s *session) generate(ctx context.Context, arguments, file string) error {
	args := slices.Concat([]string{"generate"}, strings.Fields(arguments), []string{"-o", file})
	if output, err := exec.CommandContext(ctx, s.paths["leman"], args...).CombinedOutput(); err != nil {
		return fmt.Errorf("generating %s: %w: %s", arguments, err, output)
	}
	return nil
}

// unpack copies the files name_*.txt of an archive to prefix_*.txt.
func unpack(source, name, prefix string) (err error) {
	archive, err := zip.OpenReader(source)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, archive.Close()) }()
	files, err := fs.Glob(archive, "*/"+name+"_*.txt")
	if err := errors.Join(err, os.Mkdir(filepath.Dir(prefix), 0o700)); err != nil {
		return err
	}
	for _, file := range files {
		text, err := fs.ReadFile(archive, file)
		if err != nil {
			return err
		}
		if err := os.WriteFile(prefix+strings.TrimPrefix(path.Base(file), name), text, 0o600); err != nil {
			return err
		}
	}
	return nil
}

// join copies the data files that match glob, one after another, into one file.
func (s *session) join(glob, destination string) error {
	data := os.DirFS(s.data)
	files, err := fs.Glob(data, glob)
	if len(files) == 0 {
		return errors.Join(err, fmt.Errorf("%s holds no %s", s.data, glob))
	}
	var joined []byte
	for _, file := range files {
		text, err := fs.ReadFile(data, file)
		if err != nil {
			return err
		}
		joined = append(append(joined, bytes.TrimSpace(text)...), '\n')
	}
	return os.WriteFile(destination, joined, 0o600)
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
