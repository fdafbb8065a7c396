package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
	"time"
)

// gramFile is where every program writes its kernel matrix.
const gramFile = "K.npy"

// A gramTask is a kernel matrix to compute.
type gramTask struct{ base, rounds string }

func (t gramTask) leman() program {
	return leman(dataSetFolder, 1, readGram, "kernel", "--base", t.base, "--rounds", t.rounds, "-o", gramFile)
}

// peer writes the matrix to out, or nowhere if that is "-".
func (t gramTask) peer(name, out string) program {
	return program{name: name, steps: [][]string{{strings.ToLower(name), t.base, dataSetPrefix, t.rounds, out}}, read: readGram}
}

// unwritten is timed by those steps, and takes its answer from p.
func unwritten(p program, steps ...[]string) program {
	p.steps, p.answerSteps = steps, p.steps
	return p
}

func kernelJobs() []job {
	subtree, assignment, paths := gramTask{"vertex", "5"}, gramTask{"assignment", "5"}, gramTask{"shortest-path", "3"}
	tuDataset := assignment.peer("TUDataset", gramFile)
	tuDataset.read = readUnchecked
	return []job{
		oneTarget("subtree", "Subtree kernel, 5 rounds", 6, "NCI1", subtree.leman(), subtree.peer("graphkernels", gramFile), subtree.peer("GraKeL", gramFile)),
		oneTarget("subtree-unwritten", "Subtree kernel, 5 rounds, not written", 10, "NCI1",
			unwritten(subtree.leman(), []string{self, libraryArgument, "subtree", dataSetFolder}),
			unwritten(subtree.peer("graphkernels", gramFile), subtree.peer("graphkernels", "-").steps...)),
		oneTarget("assignment", "Assignment kernel, 5 rounds", 30, "NCI1", assignment.leman(), tuDataset),
		oneTarget("shortest-path", "Shortest-path kernel, 3 rounds", 50, "ENZYMES", paths.leman(), paths.peer("GraKeL", gramFile)),
		oneTarget("evaluate", "Cross-validation, one repeat", 5, "NCI1", leman(dataSetFolder, 1, readLemanAccuracy, "evaluate", "--seed", "1"), scikitLearn()),
	}
}

var kernelStudies = []study{
	{
		id: "shortest-path-memory", title: "Shortest-path kernel of PROTEINS and NCI1", megabytes: 2000,
		commands: []string{"kernel --base shortest-path --rounds 3 -o " + gramFile}, inputs: []string{"PROTEINS", "NCI1"},
	},
	{
		id: "subtree-memory", title: "Subtree kernel of large graphs", megabytes: 1000,
		commands: []string{"kernel --rounds 5 -o " + gramFile}, inputs: []string{"DD", "REDDIT-BINARY"},
	},
	{
		id: "kernel-threads", title: "Kernels on two threads", threads: true,
		commands: []string{"evaluate --seed 1", "kernel --base shortest-path --rounds 3 -o " + gramFile}, inputs: []string{"NCI1"},
	},
	{
		id: "insig-train", title: "InSig's training, for each pattern", limit: 30 * time.Second,
		commands: insigTrainings(), inputs: []string{"counting5000"},
	},
	{
		// The 4-cycle's model is the slowest of the seven. The limit is 100 microseconds a graph.
		id: "insig-predict", title: "InSig's inference on 5,000 graphs", limit: 500 * time.Millisecond, model: "insig train -p cycle:4",
		commands: []string{"insig predict " + modelFile}, inputs: []string{"counting5000"},
	},
}

func insigTrainings() (commands []string) {
	for name := range strings.FieldsSeq("triangle star:3 star:2 diamond clique:4 cycle:4 paw") {
		commands = append(commands, "insig train -o model -p "+name)
	}
	return commands
}

// readGram digests the cells of a float64 array. They are whole numbers, so they must be equal,
// and symmetric, so their order in the file does not matter.
func readGram(folder fs.FS) (answer, error) {
	array, err := fs.ReadFile(folder, gramFile)
	if err != nil {
		return answer{}, err
	}
	_, header, _ := bytes.Cut(array, []byte("'<f8'"))
	_, cells, found := bytes.Cut(header, []byte("\n"))
	if !found {
		return answer{}, errors.New("no array of float64")
	}
	return answer{cells: fmt.Sprintf("%x", sha256.Sum256(cells))}, nil
}

func readUnchecked(folder fs.FS) (answer, error) {
	_, err := readGram(folder)
	return answer{unchecked: true}, err
}

func scikitLearn() program {
	read := func(folder fs.FS) (answer, error) {
		accuracy, err := findNumber(folder, "accuracy")
		return answer{accuracy: accuracy}, err
	}
	return program{name: "scikit-learn", steps: [][]string{{"sklearn", dataSetPrefix, "5", "1"}}, reportsTime: true, timeout: longTimeout, read: read}
}

func readLemanAccuracy(folder fs.FS) (answer, error) {
	rows, err := readColumns(folder, "accuracy")
	if err != nil {
		return answer{}, err
	}
	mean, err := strconv.ParseFloat(rows[len(rows)-1][0], 64)
	return answer{accuracy: mean}, err
}
