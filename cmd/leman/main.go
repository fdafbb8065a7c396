// Leman counts subgraphs exactly. Run "leman --help" for its commands.
package main

import (
	"os"

	"github.com/leman-graph/leman/internal/cli"
)

func main() { os.Exit(cli.Main()) }
