package graphio

import (
	"bytes"
	"cmp"
	"strings"
)

func isGraphML(o *opening) bool {
	return o.opens("<") && (bytes.Contains(o.text, []byte("<graphml")) || bytes.Contains(o.text, []byte(":graphml")))
}

// A graphMLReader reads GraphML. Each graph below the root is one of the collection, and the
// graphs nested in its nodes and edges are part of it.
type graphMLReader struct {
	in  *input
	xml *xmlScanner
	// keys holds the name of each key's attribute, by its id.
	keys      map[string][]byte
	key, text []byte
	graph     roster
}

func readGraphML(in *input) error {
	scanner, err := newXMLScanner(in.lines)
	if err != nil {
		return err
	}
	r := graphMLReader{in: in, xml: scanner, keys: map[string][]byte{}}
	return r.eachChild(func(name []byte) error {
		if string(name) != "graphml" {
			return errorAt(scanner.line, "export it as GraphML", "this is XML with the root %s, not graphml", excerpt(name))
		}
		return r.eachChild(r.readTopLevel)
	})
}

// eachChild calls read at the start of each element within the current one. It must read to its end.
func (r *graphMLReader) eachChild(read func(name []byte) error) error {
	for {
		started, err := r.xml.nextChild()
		if started {
			err = read(r.xml.local())
		}
		if !started || err != nil {
			return err
		}
	}
}

func (r *graphMLReader) readTopLevel(name []byte) error {
	switch string(name) {
	case "key":
		return r.readKey()
	case "graph":
		r.graph = roster{draft: draft{in: r.in}}
		// The id G is what most programs write for a graph without a name.
		if id, _ := r.xml.attribute("id"); string(id) != "G" {
			r.graph.name = string(id)
		}
		if err := r.readGraph(true); err != nil {
			return err
		}
		return r.graph.finish()
	}
	return r.passOver(name)
}

// passOver skips an element that says nothing of vertices and edges, and refuses one that might.
func (r *graphMLReader) passOver(name []byte) error {
	switch string(name) {
	case "hyperedge":
		return errorAt(r.xml.line, "replace each by edges, or by a vertex joined to its ends", "this is a hyperedge, which leman does not read")
	case "locator":
		return errorAt(r.xml.line, "put the graph itself in its place", "a locator refers to a graph elsewhere, which leman does not fetch")
	case "node", "edge", "graph":
		return errorAt(r.xml.line, "check the tags above it", "the element %s is out of place", name)
	case "data", "desc", "port", "default":
	default:
		if isExtension := len(name) < len(r.xml.name); !isExtension {
			if _, ownNamespace := r.xml.attribute("xmlns"); !ownNamespace {
				return errorAt(r.xml.line, "correct it, or move it into a data element", "GraphML has no element %s here", excerpt(name))
			}
		}
	}
	return r.xml.skipElement()
}

func (r *graphMLReader) readKey() error {
	id, _ := r.xml.attribute("id")
	name, named := r.xml.attribute("attr.name")
	if !named {
		name = id
	}
	name = bytes.Clone(name)
	r.keys[string(id)] = name
	domain, _ := r.xml.attribute("for")
	var owners []*attributes
	if kind := cmp.Or(string(domain), "all"); kind == "all" {
		owners = []*attributes{&r.in.vertex.attributes, &r.in.edge.attributes}
	} else if kind == "node" {
		owners = []*attributes{&r.in.vertex.attributes}
	} else if kind == "edge" {
		owners = []*attributes{&r.in.edge.attributes}
	}
	return r.eachChild(func(child []byte) error {
		if string(child) != "default" {
			return r.xml.skipElement()
		}
		value, _, err := r.readValue()
		for _, a := range owners {
			a.setDefault(name, value)
			for _, kept := range a.defaults {
				err = cmp.Or(err, checkShared(r.xml.line, kept))
			}
		}
		return err
	})
}

func (r *graphMLReader) readGraph(outermost bool) error {
	way, err := r.direction("edgedefault", "directed", "undirected", undeclared)
	if err != nil {
		return err
	}
	return r.eachChild(func(name []byte) error {
		switch string(name) {
		case "edge":
			return r.readEdge(way)
		case "node":
			return r.readNode()
		case "data":
			key := string(r.keyName())
			value, _, err := r.readValue()
			if outermost && key == "name" && len(value) > 0 {
				r.graph.name = string(value)
			}
			return err
		}
		return r.passOver(name)
	})
}

// direction reads an XML attribute that has one word for directed and another for undirected.
func (r *graphMLReader) direction(attribute, yes, no string, otherwise direction) (direction, error) {
	switch value, given := r.xml.attribute(attribute); {
	case !given:
		return otherwise, nil
	case strings.EqualFold(string(value), yes) || string(value) == "1":
		return directed, nil
	case strings.EqualFold(string(value), no) || string(value) == "0":
		return undirected, nil
	default:
		return 0, errorAt(r.xml.line, "make it "+yes+" or "+no, "%s is %s", attribute, excerpt(value))
	}
}

func (r *graphMLReader) readNode() error {
	id, given := r.xml.attribute("id")
	if !given {
		return errorAt(r.xml.line, "give it one", "the node has no id")
	}
	r.in.vertex.setQuietly([]byte(ownID), id)
	v, err := r.graph.declare(id, r.xml.line)
	if err == nil {
		err = r.readContents(&r.in.vertex.attributes)
	}
	r.graph.describeVertex(v)
	return err
}

func (r *graphMLReader) readEdge(usual direction) error {
	var ends [2]uint32
	for side, name := range [...]string{"source", "target"} {
		id, given := r.xml.attribute(name)
		if !given {
			return errorAt(r.xml.line, "give it one", "the edge has no %s", name)
		}
		ends[side] = r.graph.end(id, r.xml.line)
	}
	way, err := r.direction("directed", "true", "false", usual)
	if err == nil {
		err = r.readContents(&r.in.edge.attributes)
	}
	if err != nil {
		return err
	}
	return r.graph.add(ends[0], ends[1], way)
}

// readContents reads what is within a node or an edge.
func (r *graphMLReader) readContents(a *attributes) error {
	return r.eachChild(func(name []byte) error {
		switch string(name) {
		case "data":
			key := r.keyName()
			value, drawn, err := r.readValue()
			if drawn {
				key = labelName
			}
			if len(value) > 0 {
				a.set(key, value)
			}
			return err
		case "graph":
			r.in.noticeOnce("read nested graphs as part of the outer one; a node that holds a graph is a vertex too")
			defer a.suspend()()
			return r.readGraph(false)
		}
		return r.passOver(name)
	})
}

// keyName returns the attribute that a data element gives. Gephi does not declare all its keys.
func (r *graphMLReader) keyName() []byte {
	id, _ := r.xml.attribute("key")
	if name, declared := r.keys[string(id)]; declared {
		return name
	}
	r.key = append(r.key[:0], id...)
	return r.key
}

// readValue returns the text of the element that has just started. If that holds yEd's drawing
// of a node or an edge, it is the first text that is drawn there.
func (r *graphMLReader) readValue() (value []byte, drawn bool, err error) {
	r.text = r.text[:0]
	textDepth := 1
	for depth := 1; depth > 0; {
		if err := r.xml.next(); err != nil {
			return nil, false, err
		}
		switch r.xml.kind {
		case xmlStart:
			depth++
			if name := string(r.xml.local()); (name == "NodeLabel" || name == "EdgeLabel") && len(bytes.TrimSpace(r.text)) == 0 {
				textDepth, drawn = depth, true
			}
		case xmlEnd:
			if depth == textDepth {
				textDepth = 0
			}
			depth--
		case xmlText:
			if depth == textDepth && len(r.text) < maxXMLTextBytes {
				r.text = append(r.text, r.xml.text...)
			}
		}
	}
	if value = bytes.TrimSpace(r.text); bytes.IndexByte(value, '\r') >= 0 {
		value = bytes.ReplaceAll(bytes.ReplaceAll(value, []byte("\r\n"), []byte{'\n'}), []byte{'\r'}, []byte{'\n'})
	}
	return value, drawn, nil
}
