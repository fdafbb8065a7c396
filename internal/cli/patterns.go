package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/graphio"
	"github.com/leman-graph/leman/pattern"
)

// patternFlags are the flags of every command that takes patterns.
type patternFlags struct {
	texts   []string
	induced bool
}

func (f *patternFlags) register(cmd *cobra.Command) {
	f.registerPatterns(cmd)
	cmd.Flags().BoolVar(&f.induced, "induced", false, "take only the copies whose vertices have no further edge")
}

func (f *patternFlags) registerPatterns(cmd *cobra.Command) {
	cmd.Flags().StringArrayVarP(&f.texts, "pattern", "p", nil,
		"a `PATTERN`: a name (house), a family (cycle:3..8), an edge list ('a-b b-c'), or a graph file or a folder of them")
	addDirectedFlag(cmd)
}

// parse returns the patterns, in the order given.
func (f *patternFlags) parse(ctx context.Context, r *run) (patterns []pattern.Parsed, err error) {
	if len(f.texts) == 0 {
		return nil, usageErrorf("no pattern; give one with -p, such as -p triangle")
	}
	for _, text := range f.texts {
		some, err := pattern.Parse(text)
		if namesFile(text, err == nil) {
			if some, err = r.readPatterns(ctx, text); err != nil {
				return nil, err
			}
		} else if err != nil {
			return nil, usageError{err}
		}
		patterns = append(patterns, some...)
	}
	for _, p := range patterns {
		if p.Pattern.Directed() && r.cmd.Flags().Lookup("directed").Hidden {
			return nil, usageErrorf("the pattern %q has arcs, and this command takes no direction", p.Name)
		}
		if p.Pattern.Directed() && !r.input.Directed {
			return nil, usageErrorf("the pattern %q has arcs; add --directed", p.Name)
		}
		if r.input.Directed && !p.Pattern.Directed() && p.Pattern.NumEdges() > 0 {
			r.say("the pattern %q has no arcs, so direction is ignored for it", p.Name)
		}
	}
	return patterns, nil
}

var graphFileName = regexp.MustCompile(`(?i)^[^:\[]*(/|\.(txt|tsv|csv|edges|edgelist|el|in|graph|lg|[gsd]6|gml|graphml|mtx|net|sif|col|gw|gz|zst)$)`)

// namesFile decides between a file and a pattern, since my-graph.txt could be one edge.
func namesFile(text string, isPattern bool) bool {
	_, err := os.Stat(text)
	return graphFileName.MatchString(text) || err == nil && (!isPattern || filepath.Ext(text) != "")
}

// readPatterns returns a pattern for each graph in a file, or in the files of a folder.
func (r *run) readPatterns(ctx context.Context, path string) (patterns []pattern.Parsed, err error) {
	paths := []string{path}
	if entries, err := os.ReadDir(path); err == nil {
		paths = nil
		for _, entry := range entries {
			if !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
				paths = append(paths, filepath.Join(path, entry.Name()))
			}
		}
		if len(paths) == 0 {
			return nil, fmt.Errorf("the folder %s holds no pattern files", path)
		}
	}
	if err := r.app.protect(paths); err != nil {
		return nil, err
	}
	options := graphio.Options{Directed: r.input.Directed, Threads: 1}
	result, err := graphio.ReadFiles(ctx, paths, options)
	if err == nil && r.input.VertexLabel+r.input.EdgeLabel != "" && slices.ContainsFunc(result.Files, hasAttributes) {
		options.VertexLabel, options.EdgeLabel = r.input.VertexLabel, r.input.EdgeLabel
		result, err = graphio.ReadFiles(ctx, paths, options)
	}
	if err != nil {
		return nil, err
	}
	r.notify(result.Notices)
	for _, file := range result.Files {
		for i, g := range result.Graphs[file.First:][:file.Graphs] {
			name := cmp.Or(g.Name(), fmt.Sprintf("%s#%d", filepath.Base(file.Name), i+1))
			p, err := pattern.FromGraph(g)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			if file.Format == graphio.EdgeList && r.input.EdgeLabel != "" {
				r.say("the pattern %q is read without labels; write them in its text, as in 'a-[label]-b'", name)
			}
			parsed := pattern.Numbered(p, name)
			for v := range parsed.VertexNames {
				parsed.VertexNames[v] = g.ID(v)
			}
			patterns = append(patterns, parsed)
		}
	}
	return patterns, nil
}

// hasAttributes reports whether a pattern's file takes its labels from the attributes chosen for the graphs.
func hasAttributes(file graphio.File) bool {
	return slices.Contains([]graphio.Format{graphio.GraphML, graphio.GML, graphio.Pajek, graphio.LEDA}, file.Format)
}

// readHosts is [run.read], with a notice for each label of the patterns that no graph has.
func (r *run) readHosts(ctx context.Context, patterns []pattern.Parsed) (graph.Collection, error) {
	graphs, err := r.read(ctx)
	if err != nil {
		return nil, err
	}
	var vertexLabels, edgeLabels []string
	for _, parsed := range patterns {
		p := parsed.Pattern
		for v := range p.NumVertices() {
			vertexLabels = append(vertexLabels, p.VertexLabel(v))
		}
		for _, e := range p.Edges() {
			edgeLabels = append(edgeLabels, p.EdgeLabel(e.From, e.To))
		}
	}
	for _, label := range lacking(vertexLabels, graphs, (*graph.Graph).VertexLabels) {
		r.say("no vertex has the label %q, so a pattern that asks for it has no copies", label)
	}
	for _, label := range lacking(edgeLabels, graphs, (*graph.Graph).EdgeLabels) {
		r.say("no edge has the label %q, so a pattern that asks for it has no copies", label)
	}
	return graphs, nil
}

// lacking returns the labels that no graph uses, each once.
func lacking(labels []string, graphs graph.Collection, of func(*graph.Graph) graph.Labels) []string {
	unseen := map[string]bool{}
	for _, label := range labels {
		unseen[label] = true
	}
	delete(unseen, "")
	for _, g := range graphs {
		for used, i := of(g), 0; i < len(used.Of) && len(unseen) > 0; i++ {
			delete(unseen, used.At(i))
		}
	}
	slices.Sort(labels)
	return slices.DeleteFunc(slices.Compact(labels), func(label string) bool { return !unseen[label] })
}
