module github.com/leman-graph/leman

go 1.26.0
