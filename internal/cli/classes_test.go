package cli

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func TestClassesComeFromTheFlagOrTheInput(t *testing.T) {
	const toy = "../../graphio/testdata/ordinary/tu_TOY"
	file := tempFile(t, "classes.csv", "graph,class\n3,c\n1,a\n2,b\n")
	for _, c := range []struct {
		args, want []string
		message    string
	}{
		{[]string{toy}, []string{"1", "-1", "1"}, ""},
		{[]string{toy, "--classes", file}, []string{"a", "b", "c"}, ""},
		{[]string{"-"}, nil, "--classes"},
		{[]string{"-", "--classes", file}, nil, "3 rows for 1 graph"},
		{[]string{"-", "--classes", "-"}, nil, "cannot hold both"},
		{[]string{toy, "--classes", file, "-o", file}, nil, "would overwrite"},
	} {
		var got []string
		var printed strings.Builder
		cmd := newApp(strings.NewReader("a b\n"), &printed, &printed).tableCommand(&cobra.Command{}, tablesAnd(), func(ctx context.Context, r *run) error {
			result, err := r.readInputs(ctx)
			if err == nil {
				got, err = r.classes(result)
			}
			return err
		})
		addClassesFlag(cmd)
		cmd.SetArgs(c.args)
		cmd.SilenceErrors, cmd.SilenceUsage = true, true
		err := cmd.ExecuteContext(t.Context())
		if !slices.Equal(got, c.want) || (err == nil) != (c.message == "") || err != nil && !strings.Contains(err.Error(), c.message) {
			t.Errorf("%v: got %v and error %v", c.args, got, err)
		}
	}
}
