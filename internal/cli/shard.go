package cli

import (
	"errors"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/leman-graph/leman/shard"
)

const shardFlag = "shard"

// A shardValue is the value of --shard. It is zero if the flag was not given.
type shardValue shard.Position

func (*shardValue) Type() string { return "string" }

func (v *shardValue) String() string {
	if v.Count == 0 {
		return ""
	}
	return shard.Position(*v).String()
}

func (v *shardValue) Set(text string) error {
	before, after, _ := strings.Cut(text, "/")
	index, badIndex := strconv.Atoi(before)
	count, badCount := strconv.Atoi(after)
	if badIndex != nil || badCount != nil {
		return errors.New("give the shard's number, from 1, and the number of shards, as in 3/8")
	}
	*v = shardValue{Index: index, Count: count}
	return shard.Position(*v).Check()
}

// addShardFlag gives a table command the flag that [run.shard] reads.
func addShardFlag(cmd *cobra.Command) {
	cmd.Flags().Var(new(shardValue), shardFlag, "do only shard `I/N` of the work, and write a part for 'leman merge'; I runs from 1")
}

// shard returns the run's position, if it is to write a part to its output's text.
func (r *run) shard() (at shard.Position, sharded bool) {
	if flag := r.cmd.Flags().Lookup(shardFlag); flag != nil {
		at = shard.Position(*flag.Value.(*shardValue))
	}
	return at, at.Count > 0
}

// openPart is [output.open] for a part, whose file may have any extension.
func (o *output) openPart(a *app) (err error) {
	switch {
	case o.format != "":
		return usageErrorf("--shard writes a part, not a table; give --format to 'leman merge'")
	case o.onTerminal(a):
		return usageErrorf("--shard writes a part, which is not text; add -o FILE")
	}
	o.text, err = a.create(o.path)
	return err
}
