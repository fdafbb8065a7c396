package cli

import (
	"errors"
	"os"
	"slices"

	"github.com/spf13/pflag"

	"github.com/leman-graph/leman/graphio"
)

// A fileValue is the value of a flag that names a file. It cannot be set to nothing, which is
// what a shell makes of an unset variable, so an empty path means that the flag was not given.
type fileValue struct {
	path *string
	read bool
}

func inputFile(path *string) fileValue  { return fileValue{path, true} }
func outputFile(path *string) fileValue { return fileValue{path, false} }

func (v fileValue) String() string { return *v.path }
func (fileValue) Type() string     { return "string" }

func (v fileValue) Set(path string) error {
	if path == "" {
		return errors.New("name a file, or leave out the flag")
	}
	*v.path = path
	return nil
}

// claimInputs protects the files that the arguments and flags name, and lets only one of them
// have standard input.
func (r *run) claimInputs() error {
	paths := slices.Clone(r.paths)
	var piped []string
	if slices.Contains(paths, "-") {
		piped = append(piped, "the graphs")
	}
	r.cmd.Flags().Visit(func(flag *pflag.Flag) {
		if file, ok := flag.Value.(fileValue); ok && file.read {
			if paths = append(paths, *file.path); *file.path == "-" {
				piped = append(piped, "--"+flag.Name)
			}
		}
	})
	if len(piped) > 1 {
		return usageErrorf("standard input cannot hold both %s and %s", piped[0], piped[1])
	}
	return r.app.protect(paths)
}

// protect keeps every output, open or yet to be, from replacing a file of these inputs.
// One that cannot be found is left for its reader to report.
func (a *app) protect(inputs []string) error {
	for _, input := range inputs {
		for _, name := range graphio.Sources(input) {
			info, err := os.Stat(name)
			if name == "-" {
				stdin, ok := a.stdin.(*os.File)
				if !ok {
					continue
				}
				info, err = stdin.Stat()
			}
			if err != nil {
				continue
			}
			if err := a.files.Protect(name, info); err != nil {
				return err
			}
		}
	}
	return nil
}
