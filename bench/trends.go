package main

import (
	"github.com/leman-graph/leman/count"
	"github.com/leman-graph/leman/kernel"
	"github.com/leman-graph/leman/motif"
	"github.com/leman-graph/leman/wl"
)

// A trend is one job, to be timed at two sizes of some shapes, through each interface that has it.
type trend struct {
	// command gets the input as its last argument, and also in place of the word GRAPH. One that
	// has the word SIZE or names partFile takes no input.
	command, shapes string
	// python is an expression for call.py, in which the input is named graphs.
	python string
	inGo   call
	// model, if any, is the command that writes modelFile from the smaller input of the shape "classes".
	model string
	// part, if any, is the command that writes partFile from the same input.
	part string
	// pairwise says that the job compares all pairs of graphs, whatever it writes.
	pairwise bool
}

const (
	modelFile    = "../../model"
	partFile     = "../part"
	singleShapes = "hubs wheel roads core bipartite path"
)

var growthStudies = []study{
	{id: "growth-counting", title: "Growth of counting", trends: []trend{
		{command: "generate barabasi-albert --attach 10 --vertices SIZE", shapes: "hubs"},
		{command: "info", shapes: "hubs path text-ids tiny", python: "info(graphs)", inGo: summarize},
		{command: "census --size 4", shapes: singleShapes + " text-ids tiny", python: "census(graphs, 4)", inGo: with(count.Census, count.CensusOptions{Size: 4})},
		{command: "census --size 5", shapes: singleShapes + " tiny", python: "census(graphs, 5)", inGo: with(count.Census, count.CensusOptions{Size: 5})},
		{command: "census --directed", shapes: "hubs wheel core bipartite", python: "census(graphs, directed=True)", inGo: with(count.Census, count.CensusOptions{Directed: true})},
		{command: "census --size 5 --shard 1/4 -o part", shapes: "hubs wheel", inGo: firstOfFourShards},
		{command: "merge " + partFile, shapes: "hubs", part: "orbits --shard 1/1"},
		{command: "cliques", shapes: "hubs wheel core tiny", python: "cliques(graphs)", inGo: with(count.AllCliques, count.Options{})},
		{command: "orbits --size 5", shapes: "hubs wheel grid core bipartite", python: "orbits(graphs, 5)", inGo: with(count.Orbits, count.OrbitOptions{Size: 5})},
		{command: "orbits --per edge", shapes: "hubs wheel core bipartite text-ids", python: "orbits(graphs, per='edge')", inGo: with(count.Orbits, count.OrbitOptions{Edges: true})},
		{command: "count -p house -p prism", shapes: singleShapes + " tiny", python: "count(graphs, ['house', 'prism'])", inGo: total("house", "prism")},
		{command: "count -p cycle:6", shapes: "hubs star wheel grid core bipartite", python: "count(graphs, 'cycle:6')", inGo: total("cycle:6")},
		{command: "count -p path:7 -p cycle:7", shapes: "star wheel grid path", python: "count(graphs, ['path:7', 'cycle:7'])", inGo: total("path:7", "cycle:7")},
		{command: "count -p path:9", shapes: "wheel"},
		{command: "count -p cycle:10", shapes: "wheel"},
		{command: "census --size 6", shapes: "wheel grid"},
		{command: "find -p cycle:4", shapes: "hubs star wheel grid bipartite", python: "find(graphs, 'cycle:4')", inGo: find("cycle:4")},
		{command: "find -p clique:4", shapes: "wheel core tiny", python: "find(graphs, 'clique:4')", inGo: find("clique:4")},
		{command: "explain -p house", shapes: "hubs wheel tiny", python: "explain('house', graphs)", inGo: explainHouse},
	}},
	{id: "growth-findings", title: "Growth of motifs, distances and reports", trends: []trend{
		{command: "motifs --samples 3", shapes: "hubs star wheel grid core classes", python: "motifs(graphs, samples=3)", inGo: with(motif.Significance, motif.Options{Samples: 3})},
		{command: "distance GRAPH", shapes: "hubs wheel grid", python: "distance([graphs, graphs])", inGo: twice(distances)},
		{command: "distance --method gdda GRAPH", shapes: "hubs wheel"},
		{command: "distance", shapes: "classes", python: "distance(graphs)", inGo: distances},
		{command: "report --samples 3 -o report.html", shapes: "wheel grid", python: "report(graphs, 'report.html', samples=3)", inGo: writeReport},
	}},
	{id: "growth-refinement", title: "Growth of refinement and isomorphism", trends: []trend{
		{command: "hash", shapes: singleShapes + " tiny", python: "hash(graphs)", inGo: with(wl.Hashes, wl.Options{})},
		{command: "hash --method local -r 1", shapes: "hubs wheel core tiny", python: "hash(graphs, method='local', r=1)", inGo: with(wl.Hashes, wl.Options{Method: wl.Local, Radius: 1})},
		{command: "hash --method local -r 2", shapes: "star grid path"},
		{command: "colors", shapes: "hubs path text-ids", python: "colors(graphs)", inGo: with(wl.Colors, wl.Options{})},
		{command: "compare GRAPH", shapes: singleShapes + " star", python: "compare(graphs, graphs)", inGo: twice(compareFirstTwo)},
		{command: "unique", shapes: "tiny", python: "unique(graphs)", inGo: unique},
	}},
	{id: "growth-kernels", title: "Growth of kernels and models", trends: []trend{
		{command: "kernel", shapes: "hubs wheel path classes", python: "kernel(graphs)", inGo: with(kernel.Gram, kernel.Options{})},
		{command: "kernel --base assignment", shapes: "hubs classes"},
		{command: "kernel --base shortest-path", shapes: "classes"},
		{command: "kernel --base graphlet --rounds 1", shapes: "grid classes"},
		{command: "features --rounds 2", shapes: "hubs wheel tiny", python: "kernel_features(graphs, rounds=2)", inGo: with(kernel.Features, twoRounds)},
		{
			command: "evaluate --rounds 2 -C 1 --classes " + classFile, shapes: "classes", pairwise: true,
			python: "evaluate(graphs, '" + classFile + "', rounds=2, cost=1)", inGo: evaluate,
		},
		{
			command: "train --rounds 2 -C 1 -o model --classes " + classFile, shapes: "classes", pairwise: true,
			python: "classify.train(graphs, '" + classFile + "', rounds=2, cost=1)", inGo: train,
		},
		{
			command: "predict " + modelFile, shapes: "hubs tiny", model: "train --classes " + classFile,
			python: "classify.load('" + modelFile + "').predict(graphs)", inGo: predictClasses,
		},
		{command: "insig train -p triangle -o model", shapes: "classes", python: "insig.train(graphs, 'triangle')", inGo: trainInSig},
		{
			command: "insig predict " + modelFile, shapes: "star wheel grid classes", model: "insig train -p triangle",
			python: "insig.load('" + modelFile + "').predict(graphs)", inGo: predictCounts,
		},
	}},
}
