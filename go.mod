module github.com/leman-graph/leman

go 1.26.0

require (
	github.com/agnivade/levenshtein v1.2.2
	github.com/klauspost/compress v1.21.0
	github.com/klauspost/readahead v1.4.0
	github.com/pbnjay/memory v0.0.0-20210728143218-7b4eea64cf58
	github.com/rivo/uniseg v0.4.7
	github.com/spf13/cobra v1.10.2
	github.com/spf13/pflag v1.0.9
	github.com/zeebo/xxh3 v1.2.1
	golang.org/x/sys v0.51.0
	golang.org/x/term v0.49.0
	golang.org/x/text v0.45.0
	gonum.org/v1/gonum v0.18.0
)

require github.com/inconshreveable/mousetrap v1.1.0 // indirect
